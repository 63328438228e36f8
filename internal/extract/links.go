package extract

import (
	"bytes"
	"errors"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/extract/keyset"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// linkList collects a document's links without allocating for each.
type linkList struct {
	base    *weburl.Base
	drafts  []draft
	lent    []page.Link // what finish made of them
	texts   []byte      // anchors, rels and fragments
	targets keyset.Set  // resolved URLs
	refs    keyset.Set  // references up to their "#", so that a repeated one is resolved once
	results []target    // for each of refs
	url     []byte      // scratch
	spent   int         // bytes of URL resolved
	guesses int

	baseBytes int
}

// draft is a page.Link whose strings are not made yet.
type draft struct {
	target                target
	kind                  page.LinkType
	position              page.Position
	marks                 page.Marks
	anchor, rel, fragment span
}

// span is a part of linkList.texts.
type span struct{ start, end uint32 }

// target is an index into Document.Targets, or the reason why a reference has none.
type target int32

const (
	unusable  target = -1 // not http or https, or past a limit
	malformed target = -2
)

func (l *linkList) reset(base *weburl.Base) {
	l.drafts, l.texts, l.spent, l.guesses = l.drafts[:0], l.texts[:0], 0, 0
	l.targets.Reset()
	l.rebase(base)
}

func (l *linkList) rebase(base *weburl.Base) {
	l.base, l.results = base, l.results[:0]
	l.refs.Reset()
	l.url, _, _ = base.Append(l.url[:0], nil) // empty when the base is not http or https
	l.baseBytes = len(l.url)
}

func (l *linkList) keep(text []byte) span {
	start := len(l.texts)
	l.texts = append(l.texts, text...)
	return span{uint32(start), uint32(len(l.texts))}
}

func (l *linkList) text(s span) []byte { return l.texts[s.start:s.end] }

func (l *linkList) finish() ([]weburl.URL, []page.Link) {
	if len(l.drafts) == 0 {
		return nil, nil
	}
	texts, n := string(l.texts), len(l.drafts)
	clear(l.lent[min(n, len(l.lent)):]) // or they would keep an earlier page's texts alive
	l.lent = slices.Grow(l.lent[:0], n)[:n]
	for i := range l.drafts {
		d := &l.drafts[i]
		l.lent[i] = page.Link{
			Target: page.ID(d.target), Type: d.kind, Position: d.position, Marks: d.marks,
			Anchor:   texts[d.anchor.start:d.anchor.end],
			Rel:      texts[d.rel.start:d.rel.end],
			Fragment: texts[d.fragment.start:d.fragment.end],
		}
	}
	return keyset.Strings[weburl.URL](&l.targets), slices.Clip(l.lent)
}

// link adds a link and returns it to be filled in, or returns nil and why there is none.
func (e *Extractor) link(kind page.LinkType, ref []byte) (*draft, target) {
	l := &e.links
	if !e.fits(len(l.drafts)+1, MaxLinks) {
		return nil, unusable
	}
	var fragment []byte
	if i := bytes.IndexByte(ref, '#'); i >= 0 {
		ref, fragment = ref[:i+1], ref[i+1:] // the "#" stays, or spaces before it would be trimmed
	}
	number, added := l.refs.Add(ref)
	if added {
		url, t := e.resolve(ref)
		if url != nil {
			index, _ := l.targets.Add(url)
			t = target(index)
		}
		l.results = append(l.results, t)
	}
	t := l.results[number]
	if t < 0 {
		return nil, t
	}
	for len(fragment) > 0 && isSpace(fragment[len(fragment)-1]) {
		fragment = fragment[:len(fragment)-1]
	}
	if len(l.drafts) == cap(l.drafts) {
		l.drafts = slices.Grow(l.drafts, len(l.drafts)+1) // doubling leaves less garbage than append's steps
	}
	l.drafts = append(l.drafts, draft{})
	d := &l.drafts[len(l.drafts)-1]
	d.target, d.kind, d.position, d.fragment = t, kind, e.position(), l.keep(e.clip(fragment, MaxValueBytes))
	return d, t
}

// resolve returns the URL of a reference, valid until the next call, or nil and why there is none.
func (e *Extractor) resolve(ref []byte) ([]byte, target) {
	l := &e.links
	if !e.fits(l.spent, MaxTargetBytes) {
		return nil, unusable
	}
	var err error
	l.url, _, err = l.base.Append(l.url[:0], ref)
	if err == nil {
		l.spent += max(len(l.url), l.baseBytes) // "../" gives a short URL only after copying the base
	}
	switch {
	case err != nil && !errors.Is(err, weburl.ErrScheme):
		return nil, malformed
	case err != nil || !e.fits(len(l.url), MaxURLBytes) || !e.fits(l.spent, MaxTargetBytes):
		return nil, unusable
	default:
		return l.url, 0
	}
}

// resolveURL returns the URL of a reference, or "" when it has none.
func (e *Extractor) resolveURL(ref []byte) weburl.URL {
	url, _ := e.resolve(ref)
	return weburl.URL(url)
}

// resource adds a link to something that the page loads. An empty or fragment-only reference loads nothing.
func (e *Extractor) resource(kind page.LinkType, ref []byte) *draft {
	if ref = trim(ref); len(ref) == 0 || ref[0] == '#' {
		return nil
	}
	d, _ := e.link(kind, ref)
	return d
}

// setRel gives a link its rel, which is in lower case with single spaces.
func (e *Extractor) setRel(d *draft, rel []byte) {
	d.rel = e.links.keep(rel)
	// Search engines accept commas between these.
	for word := range bytes.FieldsFuncSeq(rel, func(r rune) bool { return r == ' ' || r == ',' }) {
		switch string(word) {
		case "nofollow", "ugc", "sponsored":
			d.marks |= page.RelNofollow
		}
	}
}
