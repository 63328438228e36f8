package compare

import (
	"context"
	"net/http"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// side is one crawl of a pair.
type side struct {
	*analyze.Crawl
	other *side
	hosts hosts
	// urls is indexed by ID; the first is empty.
	urls []entry
	// pagesMissed counts the pages and redirects that this crawl read and the other missed.
	pagesMissed int
	// wholeSitemaps says that it read all the sitemaps that it knows of.
	wholeSitemaps bool
}

// entry is as much of a row as it takes to say what a crawl saw of it.
type entry struct {
	url weburl.URL
	*standing
	// twin is the same URL in the other crawl, or 0.
	twin, redirect, final page.ID
	level                 int32
	flags                 page.Flags
	status                int16
	sight                 sight
	// root says that the user named it, and onlyListed that nothing but a sitemap led there.
	root, onlyListed, html bool
	content, indexable     bool
	// folded says that its key is its folded URL.
	folded bool
	// missed says that the other crawl saw less of it. behindGap says that a missed URL refers to it.
	missed, behindGap bool
	// sourcesDropped says that the pages that refer to it are, in the main, no longer indexable.
	sourcesDropped bool
}

// standing is what many entries have in common, and share.
type standing struct {
	kind   page.Kind
	reason page.Reason
}

// sight says how much a crawl learnt about a URL. Each tells more than those before it.
type sight uint8

const (
	pending    sight = iota
	skipped          // a rule kept it from being requested
	turnedAway       // it refused the crawler, and may well work for people
	faulty           // it failed or answered with a server error, so what it holds is unknown
	cutShort
	answered
)

func sightOf(r *store.Row) sight {
	switch {
	case r.State == page.Pending:
		return pending
	case r.State == page.Skipped:
		return skipped
	case analyze.Unverified(r):
		return turnedAway
	case r.State == page.Failed, r.Status >= http.StatusInternalServerError, r.Status == http.StatusRequestTimeout,
		r.Status == http.StatusUnauthorized, r.Status == http.StatusForbidden:
		return faulty
	case r.Flags.Has(page.Truncated):
		return cutShort
	default:
		return answered
	}
}

// reached reports whether the crawl knows what a visitor gets there.
func (e *entry) reached() bool { return e.sight >= faulty }

func load(ctx context.Context, c *analyze.Crawl, h hosts) (*side, error) {
	sitemaps, err := c.File.Sitemaps(ctx)
	if err != nil {
		return nil, err
	}
	s := &side{Crawl: c, hosts: h, wholeSitemaps: sitemaps.Whole()}
	s.urls = append(make([]entry, 0, c.URLs+1), entry{standing: &standing{}})
	standings, folded := map[standing]*standing{}, map[string]page.ID{}
	err = c.EachRow(ctx, func(r *store.Row) {
		stands := standing{r.Kind, r.Reason}
		if standings[stands] == nil {
			standings[stands] = new(stands)
		}
		s.urls = append(s.urls, entry{
			url: r.URL, standing: standings[stands], redirect: r.Redirect, final: r.Final, level: int32(r.Level),
			flags: r.Flags, status: int16(r.Status), sight: sightOf(r), root: r.Parent == 0 && !audit.OnlyListed(r), onlyListed: audit.OnlyListed(r), html: r.HTML,
			content: c.IsContent(r), indexable: r.Indexable,
		})
		s.index(r.ID, folded)
	})
	return s, err
}

// knowsListed reports whether the crawl read all that the other could have, so that a URL it does not have as
// listed has left the sitemaps.
func (s *side) knowsListed() bool {
	sameFile := func(a, b setup.Sitemap) bool { return s.hosts.fold(a.URL) == s.hosts.fold(b.URL) }
	return s.wholeSitemaps && slices.EqualFunc(s.Setup.Sitemaps, s.other.Setup.Sitemaps, sameFile)
}

// index gives a URL its key. Of several that fold to one, such as a page and the redirect to it from http, the
// best stands for the page and the others for themselves. So does a link from staging to production.
func (s *side) index(id page.ID, folded map[string]page.ID) {
	e := &s.urls[id]
	class := s.hosts.class(e.url)
	if class == "" || e.kind == page.KindExternal && class == s.hosts.class(s.Info.Entry) {
		return
	}
	key := s.hosts.fold(e.url)
	if rival := folded[key]; rival == 0 || s.prefers(e.url, s.urls[rival].url) {
		folded[key], e.folded, s.urls[rival].folded = id, true, false
	}
}

// prefers the entry page's origin, and otherwise only keeps the choice from depending on the order of the crawl.
func (s *side) prefers(a, b weburl.URL) bool {
	home := s.Info.Entry.Origin()
	return a.Origin() == home || b.Origin() != home && a > b
}

func (s *side) urlOf(id page.ID) weburl.URL { return s.urls[id].url }

func (s *side) key(id page.ID) string {
	if e := &s.urls[id]; e.folded {
		return s.hosts.fold(e.url)
	}
	return string(s.urls[id].url)
}

// pair gives twins to the URLs that have the same key. No two of one crawl do.
func pair(older, newer *side) {
	older.other, newer.other = newer, older
	byKey := make(map[string]page.ID, len(older.urls))
	for id := page.ID(1); int(id) < len(older.urls); id++ {
		byKey[older.key(id)] = id
	}
	for id := page.ID(1); int(id) < len(newer.urls); id++ {
		e := &newer.urls[id]
		if e.twin = byKey[newer.key(id)]; e.twin == 0 {
			continue
		}
		twin := &older.urls[e.twin]
		if twin.twin = id; twin.url == e.url {
			twin.url = e.url // One copy serves both.
		}
	}
}

// shows reports whether neither lens leaves a URL out.
func (s *side) shows(id page.ID) bool {
	twin := s.urls[id].twin
	return s.Lens.Shows(id) && (twin == 0 || !s.other.Lens.Hides(twin))
}
