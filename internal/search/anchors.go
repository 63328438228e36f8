package search

import (
	"context"
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// What one page's link counts for. A menu is written once however many pages show it, and a link to a fragment
// describes only a part of its target.
const (
	mainVotes       = 16
	menuDivisor     = 4
	fragmentDivisor = 4
)

const (
	// maxAnchorBytes leaves out links around whole teasers, which are text of their own page.
	maxAnchorBytes = 200
	// maxMenuTargets is how many pages one text in menus can lead to and still describe them, as "next" does not.
	maxMenuTargets = 8
	// maxMenuTexts bounds the texts that are watched for that. Those that repeat are met early.
	maxMenuTexts = 1 << 16
	// maxTallied bounds the pairs of page and text that are counted in memory, to about 20 MB.
	maxTallied = 1 << 18
)

// anchor is a text that links lead to a page with, and how many links in main text would count as much.
type anchor struct {
	text  string
	links float64
}

type anchorKey struct {
	document uint32
	menu     bool
	text     string
}

// anchors gathers link texts by the document that they lead to.
type anchors struct {
	tally       map[anchorKey]uint32
	sorter      *sorter
	menuTargets map[string][]uint32
}

// read takes the followed links between indexed pages. No text of any other page gets into the index.
func (a *anchors) read(ctx context.Context, links *store.Links, s *selection) error {
	a.tally, a.menuTargets = map[anchorKey]uint32{}, map[string][]uint32{}
	onPage := map[anchorKey]uint32{}
	err := links.Each(ctx, func(from page.ID, links []page.Link) error {
		if s.numbers[from] == 0 {
			return nil
		}
		clear(onPage)
		for _, link := range links {
			if link.Type != page.LinkA || !link.Follow() || link.Anchor == "" || len(link.Anchor) > maxAnchorBytes {
				continue
			}
			if to, ok := s.documentAt(link.Target); ok && to != s.numbers[from]-1 {
				key := anchorKey{to, link.Position != page.InMain, link.Anchor}
				onPage[key] = max(onPage[key], votesOf(link))
			}
		}
		for key, votes := range onPage {
			if _, known := a.tally[key]; !known {
				key.text = strings.Clone(key.text)
				a.watch(key)
				a.tally[key] = votes
			} else {
				a.tally[key] += votes
			}
		}
		if len(a.tally) < maxTallied {
			return nil
		}
		return a.flush(ctx)
	})
	if err != nil {
		return err
	}
	return a.flush(ctx)
}

func votesOf(link page.Link) uint32 {
	votes := uint32(mainVotes)
	if link.Position != page.InMain {
		votes /= menuDivisor
	}
	if link.Fragment != "" {
		votes /= fragmentDivisor
	}
	return votes
}

func (a *anchors) watch(key anchorKey) {
	targets, watched := a.menuTargets[key.text]
	if key.menu && (watched || len(a.menuTargets) < maxMenuTexts) && len(targets) <= maxMenuTargets && !slices.Contains(targets, key.document) {
		a.menuTargets[key.text] = append(targets, key.document)
	}
}

// flush hands the tally to the sorter. A record is the votes, a byte for a menu, the text's length and the text.
func (a *anchors) flush(ctx context.Context) error {
	var record []byte
	for key, votes := range a.tally {
		record = append(binary.BigEndian.AppendUint32(record[:0], votes), 0, byte(len(key.text)))
		if key.menu {
			record[4] = 1
		}
		record = append(record, key.text...)
		a.sorter.add(string(binary.BigEndian.AppendUint32(nil, key.document)), record)
	}
	clear(a.tally)
	return a.sorter.relieve(ctx)
}

// each calls visit with the anchors of each of the documents in turn, by text.
func (a *anchors) each(ctx context.Context, documents int, visit func(number int, list []anchor) error) error {
	next := 0
	unlinkedUpTo := func(end int) (err error) {
		for ; next < end && err == nil; next++ {
			err = visit(next, nil)
		}
		return err
	}
	err := a.sorter.drain(ctx, func(key string, records []byte) error {
		if err := unlinkedUpTo(int(binary.BigEndian.Uint32([]byte(key)))); err != nil {
			return err
		}
		next++
		return visit(next-1, a.decode(records))
	})
	if err != nil {
		return err
	}
	return unlinkedUpTo(documents)
}

func (a *anchors) decode(records []byte) (list []anchor) {
	votes := map[string]uint32{}
	for len(records) > 0 {
		end := 6 + int(records[5])
		if text := string(records[6:end]); records[4] == 0 || len(a.menuTargets[text]) <= maxMenuTargets {
			votes[text] += binary.BigEndian.Uint32(records)
		}
		records = records[end:]
	}
	for _, text := range slices.Sorted(maps.Keys(votes)) {
		list = append(list, anchor{text, float64(votes[text]) / mainVotes})
	}
	return list
}
