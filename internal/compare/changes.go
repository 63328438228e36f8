package compare

import (
	"cmp"
	"context"
	"maps"
	"math/bits"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Changed is a URL that differs between the crawls.
type Changed struct {
	URL weburl.URL `json:"url"`
	// OldURL is set when the old crawl had it on another origin.
	OldURL  weburl.URL `json:"old_url,omitempty"`
	Kind    page.Kind  `json:"kind"`
	Changes []Change   `json:"changes"`
	// Minor says that it is a page that is indexable in neither crawl, and answers as it did.
	Minor bool `json:"minor"`
}

// Change is one field's values, empty for none. Those of content are its number of words.
type Change struct {
	Field string `json:"field"`
	Old   string `json:"old"`
	New   string `json:"new"`
}

// FieldCount counts the URLs of which one field changed.
type FieldCount struct {
	Field string `json:"field"`
	Count int    `json:"count"`
}

// The fields, the gravest first.
const (
	status = iota
	indexability
	redirect
	canonical
	title
	description
	content
	inSitemap
	level
	fieldCount
)

func fieldName(field int) string {
	return [fieldCount]string{"status", "indexability", "redirect_to", "canonical", "title", "description", "content", "sitemap", "level"}[field]
}

// fieldSet has a bit for each field.
type fieldSet uint16

func (s fieldSet) has(field int) bool { return s&(1<<field) != 0 }

// differ finds the changes. It keeps a hash of each field of the old crawl, and reads the listed rows again.
type differ struct {
	*Pair
	indexability func(*store.Row) string
}

type digest struct {
	hashes [fieldCount]uint64
	// known holds the fields that the crawl can vouch for.
	known fieldSet
}

func (d *differ) value(s *side, r *store.Row, field int) string {
	switch field {
	case status:
		return s.urls[r.ID].answer()
	case indexability:
		return d.indexability(r)
	case redirect:
		return string(s.urls[r.Redirect].url)
	case canonical:
		return string(r.Canonical)
	case title:
		return r.Title
	case description:
		return r.Description
	case content:
		return termtext.Count(r.Words, "word")
	case inSitemap:
		if r.Flags.Has(page.InSitemap) {
			return "listed"
		}
		return "not listed"
	}
	if r.Level < 0 {
		return ""
	}
	return strconv.Itoa(r.Level)
}

func (d *differ) digest(s *side, r *store.Row) (g digest) {
	e := &s.urls[r.ID]
	whole := e.sight == answered
	for field, known := range [fieldCount]bool{
		status: e.reached(), indexability: r.Judged && e.sight != turnedAway, redirect: whole,
		canonical: whole && (r.HTML || r.Canonical != ""), title: whole && r.HTML, description: whole && r.HTML, content: whole && r.HTML,
		inSitemap: e.reached() && r.Kind == page.KindPage && (e.flags.Has(page.InSitemap) || s.knowsListed()),
		level:     e.reached() && r.Kind == page.KindPage && (r.Level >= 0 || s.Complete() && len(s.Setup.List) == 0),
	} {
		if !known {
			continue
		}
		g.known |= 1 << field
		switch field {
		case content:
			g.hashes[field] = r.TextHash
		case redirect, canonical:
			g.hashes[field] = xxh3.HashString(d.hosts.fold(weburl.URL(d.value(s, r, field))))
		default:
			g.hashes[field] = xxh3.HashString(d.value(s, r, field))
		}
	}
	return g
}

// scan returns what changed, by the ID in the new crawl.
func (d *differ) scan(ctx context.Context) (map[page.ID]fieldSet, error) {
	before := make([]digest, len(d.old.urls))
	if err := d.old.EachRow(ctx, func(r *store.Row) { before[r.ID] = d.digest(d.old, r) }); err != nil {
		return nil, err
	}
	changed := map[page.ID]fieldSet{}
	err := d.new.EachRow(ctx, func(r *store.Row) {
		if !d.compares(r.ID) {
			return
		}
		then, now := &before[d.new.urls[r.ID].twin], d.digest(d.new, r)
		for field := range fieldCount {
			if (then.known & now.known).has(field) && then.hashes[field] != now.hashes[field] {
				changed[r.ID] |= 1 << field
			}
		}
	})
	return changed, err
}

func countFields(changed map[page.ID]fieldSet) []FieldCount {
	counts := make([]FieldCount, fieldCount)
	for field := range counts {
		counts[field].Field = fieldName(field)
		for _, fields := range changed {
			if fields.has(field) {
				counts[field].Count++
			}
		}
	}
	return counts
}

func (d *differ) minor(id page.ID, fields fieldSet) bool {
	return d.new.variant(id) && !fields.has(status) && !fields.has(indexability) && !fields.has(redirect)
}

// describe lists the changed URLs by their gravest change, the minor ones last.
func (d *differ) describe(ctx context.Context, changed map[page.ID]fieldSet, listed int) (excerpt.List[Changed], error) {
	gravest := func(id page.ID) int { return bits.TrailingZeros16(uint16(changed[id])) }
	ids := slices.SortedFunc(maps.Keys(changed), func(a, b page.ID) int {
		return cmp.Or(lastIf(d.minor(a, changed[a]), d.minor(b, changed[b])), cmp.Compare(gravest(a), gravest(b)), d.new.order(a, b))
	})
	l := excerpt.List[Changed]{Total: len(ids), Items: make([]Changed, 0, len(first(ids, listed)))}
	for _, id := range first(ids, listed) {
		then, oldErr := d.old.File.Row(ctx, d.new.urls[id].twin)
		now, newErr := d.new.File.Row(ctx, id)
		if err := cmp.Or(oldErr, newErr); err != nil {
			return l, err
		}
		c := Changed{URL: now.URL, Kind: now.Kind, Minor: d.minor(id, changed[id])}
		if then.URL != now.URL {
			c.OldURL = then.URL
		}
		for field := range fieldCount {
			if changed[id].has(field) {
				c.Changes = append(c.Changes, Change{fieldName(field), d.value(d.old, then, field), d.value(d.new, now, field)})
			}
		}
		l.Items = append(l.Items, c)
	}
	return l, nil
}
