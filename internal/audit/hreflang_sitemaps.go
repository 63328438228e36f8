package audit

import (
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// inSitemap is the place of an alternate that a sitemap gives. It counts as much as a link element.
const inSitemap page.Place = "sitemap"

// sitemapAlternates holds the hreflang entries of sitemaps. Its slices are indexed by ID, and nil without any.
type sitemapAlternates struct {
	// spool has a note for each listing with entries: the spot of the URL's previous one, and the entries.
	spool  *spool
	latest []spot
	// first is the first such listing.
	first []sitemapLine
}

func (all *sitemapAlternates) add(s *site, l store.Listing, at sitemapLine) {
	if len(l.Alternates) == 0 {
		return
	}
	if all.spool == nil {
		all.spool, all.latest, all.first = s.scratch.spool(), make([]spot, len(s.rows)), make([]sitemapLine, len(s.rows))
	}
	if all.latest[l.ID] == 0 {
		all.first[l.ID] = at
	}
	d := all.spool.start().wide(uint64(all.latest[l.ID]))
	for _, a := range l.Alternates {
		d = d.text(a.Lang).text(string(a.URL))
	}
	all.latest[l.ID] = all.spool.add(d)
}

func (all *sitemapAlternates) has(id page.ID) bool { return all.latest != nil && all.latest[id] != 0 }

// join adds to a page's own entries those that only sitemaps give it.
func (all *sitemapAlternates) join(id page.ID, alternates []page.Reference) []page.Reference {
	if !all.has(id) {
		return alternates
	}
	var listings []note
	for at := all.latest[id]; at != 0; {
		n := all.spool.read(at)
		at = spot(n.wide())
		listings = append(listings, slices.Clone(n))
	}
	given := map[store.Alternate]bool{}
	for _, a := range alternates {
		if a.Place != page.Body {
			given[store.Alternate{Lang: strings.ToLower(a.Lang), URL: a.URL}] = true
		}
	}
	for _, n := range slices.Backward(listings) {
		for len(n) > 0 {
			lang, u := n.text(), weburl.URL(n.text())
			if key := (store.Alternate{Lang: strings.ToLower(lang), URL: u}); !given[key] {
				given[key], alternates = true, append(alternates, page.Reference{URL: u, Raw: string(u), Place: inSitemap, Lang: lang})
			}
		}
	}
	return alternates
}

// alternatesListed continues evidence about a page's hreflang with the sitemap that gives it some, if one does.
func (s *site) alternatesListed(row *urlRow) string {
	if all := &s.sitemaps.alternates; all.has(row.ID) {
		return "; see the hreflang in " + s.sitemaps.place(all.first[row.ID])
	}
	return ""
}
