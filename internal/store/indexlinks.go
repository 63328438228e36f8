package store

import (
	"context"
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// Links are too many for a code each. The index has two things of them:
//
//   - each URL's profile: how many links it has of each class. That counts, sorts and pages by all that a class knows.
//   - the different pairs of a text and a target. With the targets' sources, they say whose links are worth reading.

// linkClass is what a link has in common with many: all but its ends and the wording of its texts.
type linkClass uint64

// The low 32 bits of a class are the ID of some URL that answered as the target did.
const (
	classFollows linkClass = 1 << (32 + iota)
	classRenderedOnly
	classToItself
	classAnchor
	classRel
	classFragment

	classTypeShift, classPositionShift = 40, 48
)

func classOf(source page.ID, l *page.Link, alike []uint32) linkClass {
	c := linkClass(alike[l.Target]) | linkClass(l.Type)<<classTypeShift | linkClass(l.Position)<<classPositionShift
	return c | classFollows.when(l.Follow()) | classRenderedOnly.when(l.Marks.Has(page.RenderedOnly)) | classToItself.when(l.Target == source) |
		classAnchor.when(l.Anchor != "") | classRel.when(l.Rel != "") | classFragment.when(l.Fragment != "")
}

func (c linkClass) when(yes bool) linkClass {
	if yes {
		return c
	}
	return 0
}

// classCount is an entry of a profile. Packed, it is 8 and 4 bytes.
type classCount struct {
	class linkClass
	links uint32
}

const classCountBytes = 12

func (r *Reader) indexLinks(ctx context.Context, w *partWriter) error {
	urls, err := r.sheet(ctx, "all_urls")
	if errors.Is(err, errUnindexed) {
		return nil
	} else if err != nil {
		return err
	}
	alike, err := urls.alike(ctx)
	if err != nil {
		return err
	}
	links, err := r.links()
	if err != nil {
		return err
	}
	profiles, byID, pairs := newCoder(0), make([]uint32, len(alike)), newTextPairs(w, len(alike))
	var classes []linkClass
	var profile []byte
	err = links.Each(ctx, func(source page.ID, all []page.Link) error {
		classes = classes[:0]
		for i := range all {
			classes = append(classes, classOf(source, &all[i], alike))
		}
		profile = appendProfile(profile[:0], classes)
		byID[source] = profiles.codeOf(profile)
		return pairs.add(ctx, all)
	})
	if err != nil || profiles.overflowed() {
		return err
	}
	for _, id := range urls.ids {
		profiles.codes = append(profiles.codes, byID[id])
	}
	if err := errors.Join(pairs.finish(ctx), w.writeNumbers(ctx, "links/alike", alike)); err != nil {
		return err
	}
	return profiles.write(ctx, w, "links.profile", false)
}

func appendProfile(profile []byte, classes []linkClass) []byte {
	slices.Sort(classes)
	first := 0
	for i, class := range classes {
		if i+1 == len(classes) || classes[i+1] != class {
			profile = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(profile, uint64(class)), uint32(i+1-first))
			first = i + 1
		}
	}
	return profile
}

// alike returns by ID the first URL of the same kind, status and answer.
func (s *sheet) alike(ctx context.Context) ([]uint32, error) {
	var columns [3][]uint32
	for i, name := range []string{"kind", "status", "answer"} {
		v, err := s.vector(ctx, name)
		if err != nil {
			return nil, err
		}
		columns[i] = v.codes
	}
	alike, firsts := make([]uint32, s.lastID+1), map[[3]uint32]uint32{}
	for row, id := range s.ids {
		key := [3]uint32{columns[0][row], columns[1][row], columns[2][row]}
		if firsts[key] == 0 {
			firsts[key] = id
		}
		alike[id] = firsts[key]
	}
	return alike, nil
}

// textPairs writes the texts of links in lower case, each followed by the four bytes of its target. A pair may repeat.
type textPairs struct {
	writer *partWriter
	// seen is a hash table of pairs that forgets some when it is crowded.
	seen   []uint64
	blocks [3]textBlock
	parts  [3]int
}

// maxPairBlocks is as much as can be searched at once. A text with more has no pairs.
const maxPairBlocks = maxColumnBytes / blockBytes

func newTextPairs(w *partWriter, urls int) *textPairs {
	return &textPairs{writer: w, seen: make([]uint64, 6*urls+1<<16)}
}

func (t *textPairs) add(ctx context.Context, links []page.Link) error {
	for i := range links {
		l := &links[i]
		for n, text := range [...]string{l.Anchor, l.Rel, l.Fragment} {
			if text == "" || t.parts[n] > maxPairBlocks || t.repeats(xxh3.HashString(text)^(uint64(l.Target)<<2|uint64(n))*0x9e3779b97f4a7c15) {
				continue
			}
			if t.blocks[n].add(strings.ToLower(text) + string(binary.LittleEndian.AppendUint32(nil, uint32(l.Target)))); !t.blocks[n].full() {
				continue
			}
			if err := t.flush(ctx, n); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *textPairs) repeats(hash uint64) bool {
	const tries = 8
	at, _ := bits.Mul64(hash, uint64(len(t.seen)-tries))
	for i, known := range t.seen[at : at+tries] {
		if known == hash {
			return true
		} else if known == 0 || i == tries-1 {
			t.seen[int(at)+i] = hash
			break
		}
	}
	return false
}

func (t *textPairs) flush(ctx context.Context, n int) error {
	return t.writer.write(ctx, func(add func(string, int, []byte)) error {
		t.parts[n]++
		add("links."+linkTexts()[n]+"/pairs", t.parts[n], t.blocks[n].drain())
		return nil
	})
}

// finish marks the texts whose pairs are all there.
func (t *textPairs) finish(ctx context.Context) (err error) {
	for n, name := range linkTexts() {
		if err == nil && t.parts[n] <= maxPairBlocks {
			err = errors.Join(t.flush(ctx, n), t.writer.writeNumbers(ctx, "links."+name+"/whole", nil))
		}
	}
	return err
}
