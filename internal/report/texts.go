package report

import (
	"cmp"
	"context"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Texts describes the titles or descriptions of the pages whose content counts.
type Texts struct {
	Unique int `json:"unique"`
	// Duplicate counts the pages that share theirs with another.
	Duplicate int `json:"duplicate"`
	Missing   int `json:"missing"`
	// MostRepeated lists the texts that most pages share.
	MostRepeated []Repeat `json:"most_repeated"`
}

// Repeat is a text on several pages.
type Repeat struct {
	Text    string     `json:"text"`
	Pages   int        `json:"pages"`
	Example weburl.URL `json:"example"`
}

// textCounter takes two passes over the same texts, so that it need hold none but those that it lists.
type textCounter struct {
	Texts
	// hashes holds one for each text of the first pass, and repeats counts those that came more than once.
	hashes  []uint64
	repeats map[uint64]int
	most    *top[Repeat]
}

func newTextCounter(listed int) *textCounter {
	return &textCounter{repeats: map[uint64]int{}, most: newTop(listed, func(a, b Repeat) int {
		return cmp.Or(cmp.Compare(b.Pages, a.Pages), cmp.Compare(a.Text, b.Text))
	})}
}

func (c *textCounter) add(text string) {
	if text == "" {
		c.Missing++
	} else {
		c.hashes = append(c.hashes, xxh3.HashString(text))
	}
}

// count ends the first pass, and reports whether a second is needed.
func (c *textCounter) count() bool {
	slices.Sort(c.hashes)
	for rest := c.hashes; len(rest) > 0; {
		pages := 1
		for pages < len(rest) && rest[pages] == rest[0] {
			pages++
		}
		if pages == 1 {
			c.Unique++
		} else {
			c.Duplicate, c.repeats[rest[0]] = c.Duplicate+pages, pages
		}
		rest = rest[pages:]
	}
	c.hashes = nil
	return len(c.repeats) > 0 && c.most.size > 0
}

// list takes the second pass.
func (c *textCounter) list(text string, u weburl.URL) {
	repeat := Repeat{text, c.repeats[xxh3.HashString(text)], u}
	if repeat.Pages == 0 {
		return
	}
	if at, listed := slices.BinarySearchFunc(c.most.items, repeat, c.most.compare); listed {
		c.most.items[at].Example = min(c.most.items[at].Example, u)
	} else {
		c.most.add(repeat)
	}
}

func (c *textCounter) result() Texts {
	c.MostRepeated = c.most.items
	return c.Texts
}

func (s *Summary) countTexts(ctx context.Context, c *analyze.Crawl, listed int) error {
	eachContent := func(visit func(*store.Row)) error {
		return c.EachRow(ctx, func(r *store.Row) {
			if c.Lens.Shows(r.ID) && c.IsContent(r) {
				visit(r)
			}
		})
	}
	titles, descriptions := newTextCounter(listed), newTextCounter(listed)
	err := eachContent(func(r *store.Row) {
		titles.add(r.Title)
		descriptions.add(r.Description)
	})
	if ofTitles, ofDescriptions := titles.count(), descriptions.count(); err == nil && (ofTitles || ofDescriptions) {
		err = eachContent(func(r *store.Row) {
			titles.list(r.Title, r.URL)
			descriptions.list(r.Description, r.URL)
		})
	}
	s.Titles, s.Descriptions = titles.result(), descriptions.result()
	return err
}
