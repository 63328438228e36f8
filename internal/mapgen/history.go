package mapgen

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// dateSource says where a page's lastmod comes from, or why it has none.
type dateSource uint8

// The sources. The numbers are stored with a history.
const (
	noDate dateSource = iota
	fromPage
	fromHeader
	kept
	changedUndated
	deployOnly
)

// String returns the source's name in a listing.
func (s dateSource) String() string {
	return [...]string{"no_date", "page", "header", "kept", "changed_undated", "deploy_stamp"}[s]
}

// sighting is what a series of crawls knows about one page. Its fields are exported for encoding/binary.
type sighting struct {
	Key, Revision uint64
	// Own and Header are the dates that it stated when last seen.
	Own, Header, Lastmod stamp
	// Since and Seen are the starts of the first and the last crawl that read it, in Unix seconds.
	Since, Seen int64
	// Looks counts the crawls that read it after the first, and Changes those that found another text.
	Looks, Changes uint16
	// Missed counts the complete crawls that have not read it since.
	Missed    uint8
	Source    dateSource
	Truncated bool
}

// history holds sightings by rising key.
type history []sighting

func (h history) find(key uint64) *sighting {
	if at, found := slices.BinarySearchFunc(h, key, func(s sighting, key uint64) int { return cmp.Compare(s.Key, key) }); found {
		return &h[at]
	}
	return nil
}

// historyKey leaves out the entry page's origin, so that a history outlasts a move to https or from staging.
func historyKey(c *analyze.Crawl, u weburl.URL) uint64 {
	if u.Origin() == c.Info.Entry.Origin() {
		return xxh3.HashString(u.Target())
	}
	return xxh3.HashString(string(u))
}

// revision is the same for two answers with the same main text. A document is not read, so its size stands in.
func revision(r *store.Row) uint64 {
	if r.HTML {
		return r.TextHash
	}
	return uint64(r.Bytes)
}

// observe returns the history after a crawl. It covers hidden and noindex pages too, which a later sitemap
// may list. Unless it is nil, visit is called with each page's stored details on the same pass.
func observe(ctx context.Context, c *analyze.Crawl, earlier history, now time.Time, visit func(*store.Packed, *store.Details) error) (history, error) {
	seen, began := make(history, 0, c.Info.Pages), c.Info.Started.Unix()
	var place []uint32 // by ID, the index into seen plus 1
	webPages := 0
	err := c.File.ScanRows(ctx, func(r *store.Row) {
		if r.Kind == page.KindPage && r.State == page.Fetched && r.Status == http.StatusOK {
			seen = append(seen, sighting{Key: historyKey(c, r.URL), Revision: revision(r), Since: began, Seen: began, Truncated: r.Flags.Has(page.Truncated)})
			place = append(append(place, make([]uint32, int(r.ID)-len(place))...), uint32(len(seen)))
			if r.HTML {
				webPages++
			}
		}
	})
	if err != nil {
		return nil, err
	}
	err = c.Links.EachPacked(ctx, func(p *store.Packed) error {
		if int(p.ID) >= len(place) || place[p.ID] == 0 {
			return nil
		}
		details, err := p.Details()
		if err != nil {
			return err
		}
		s := &seen[place[p.ID]-1]
		if s.Own, s.Header = statedDates(details, c.Info.Started, now); visit == nil {
			return nil
		}
		return visit(p, details)
	})
	if err != nil {
		return nil, err
	}
	return seen.after(earlier, webPages, c.Complete()), nil
}

// after dates one crawl's sightings, and adds the earlier ones of pages that it did not read.
func (h history) after(earlier history, webPages int, complete bool) history {
	const (
		// Authors do publish a handful of pages at once, but a server's files hardly ever change so.
		fewestOwn, fewestHeaders = 10, 5
		// maxMissed lets a page's date outlast an outage, without keeping deleted pages for ever.
		maxMissed = 5
	)
	var own, headers []stamp
	for i := range h {
		if h[i].Own != 0 {
			own = append(own, h[i].Own)
		}
		if h[i].Header != 0 {
			headers = append(headers, h[i].Header)
		}
	}
	builtOwn, builtHeader := deployStamp(own, webPages, fewestOwn), deployStamp(headers, len(headers), fewestHeaders)
	for i := range h {
		h[i].follow(earlier.find(h[i].Key), builtOwn(h[i].Own), builtHeader(h[i].Header))
	}
	byKey := func(a, b sighting) int { return cmp.Compare(a.Key, b.Key) }
	slices.SortFunc(h, byKey)
	read := len(h)
	for _, s := range earlier {
		if complete {
			s.Missed++
		}
		if s.Missed <= maxMissed && h[:read].find(s.Key) == nil {
			h = append(h, s)
		}
	}
	slices.SortFunc(h, byKey)
	return h
}
