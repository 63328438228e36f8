package mapgen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/compare"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// ChangeKind says why a search engine should look at a URL again.
type ChangeKind string

// The kinds. The last four are pages that have left the sitemap.
const (
	PageNew       ChangeKind = "new"
	PageEdited    ChangeKind = "changed"
	PageDeleted   ChangeKind = "deleted"
	PageMoved     ChangeKind = "redirected"
	PageDeindexed ChangeKind = "deindexed"
	PageUnlinked  ChangeKind = "unlinked"
)

// Change is a page's public address, and what became of it.
type Change struct {
	URL  weburl.URL
	Kind ChangeKind
}

// Changes is how the pages that belong in a sitemap differ between two crawls.
type Changes struct {
	// List is sorted by URL.
	List      []Change
	Unchanged int
	// NotReached counts the earlier pages of which the later crawl knows nothing certain.
	NotReached int
}

// listing is a page that belonged in the earlier crawl's sitemap.
type listing struct {
	revision uint64
	// settled says that the later crawl has told what became of it.
	truncated, settled bool
}

// Changed finds the pages that are new, have another main text or are gone. Without an earlier crawl, all are new.
// base is as for Addresses.
func Changed(ctx context.Context, c, since *analyze.Crawl, base weburl.URL) (*Changes, error) {
	public, err := Addresses(ctx, c, base)
	if err != nil {
		return nil, err
	}
	before := map[weburl.URL]listing{}
	var unlinked []weburl.URL
	if since != nil {
		if unlinked, err = listedBefore(ctx, c, since, base, public(c.Info.Entry), before); err != nil {
			return nil, err
		}
	}
	changes := &Changes{}
	settle := func(u weburl.URL, kind ChangeKind) {
		if before[u].settled {
			return
		}
		if before[u] = (listing{settled: true}); kind == "" {
			changes.Unchanged++
		} else {
			changes.List = append(changes.List, Change{u, kind})
		}
	}
	var departed []Change
	err = c.EachRow(ctx, func(r *store.Row) {
		u := public(r.URL)
		switch was, listed := before[u]; {
		case !Belongs(c, r):
			if kind := departure(c, r); listed && kind != "" {
				departed = append(departed, Change{u, kind})
			}
		case !listed:
			settle(u, PageNew)
		case was.revision != revision(r) && !was.truncated && !r.Flags.Has(page.Truncated):
			settle(u, PageEdited)
		default:
			settle(u, "")
		}
	})
	// Of two rows with one public address, the one that belongs decides.
	for _, d := range departed {
		settle(d.URL, d.Kind)
	}
	for _, u := range unlinked {
		settle(u, PageUnlinked)
	}
	for _, was := range before {
		if !was.settled {
			changes.NotReached++
		}
	}
	slices.SortFunc(changes.List, func(a, b Change) int { return cmp.Compare(a.URL, b.URL) })
	return changes, err
}

// listedBefore fills in the earlier crawl's pages, and returns those that the later one would have found if they
// were still linked. That is how a deleted page usually looks.
func listedBefore(ctx context.Context, c, since *analyze.Crawl, base, entry weburl.URL, before map[weburl.URL]listing) ([]weburl.URL, error) {
	if since.Info.Started.After(c.Info.Started) {
		return nil, errors.New("the crawl to compare with is the newer one; swap the two")
	}
	public, err := Addresses(ctx, since, base)
	if err != nil {
		return nil, err
	}
	if old := public(since.Info.Entry); strings.TrimPrefix(old.Hostname(), "www.") != strings.TrimPrefix(entry.Hostname(), "www.") {
		return nil, fmt.Errorf("the crawl to compare with is of %s, not of %s; name an earlier one of the same site", old.Host(), entry.Host())
	}
	err = since.EachRow(ctx, func(r *store.Row) {
		if Belongs(since, r) {
			before[public(r.URL)] = listing{revision: revision(r), truncated: r.Flags.Has(page.Truncated)}
		}
	})
	if err != nil {
		return nil, err
	}
	var same []setup.HostMap
	if from, to := since.Info.Entry.Host(), c.Info.Entry.Host(); from != to {
		if same, err = setup.ParseHostMaps([]string{from + "=" + to}); err != nil {
			return nil, err
		}
	}
	pair, err := compare.Match(ctx, since, c, same)
	if err != nil {
		return nil, err
	}
	urls, err := pair.URLs(ctx, 0, func(*store.Row) string { return "" })
	if err != nil {
		return nil, err
	}
	var unlinked []weburl.URL
	for _, gone := range urls.Gone.Items {
		if _, listed := before[public(gone.URL)]; listed {
			unlinked = append(unlinked, public(gone.URL))
		}
	}
	return unlinked, nil
}

// departure says how a page's own answer shows that it has left, or "". A failure or a refusal shows nothing.
func departure(c *analyze.Crawl, r *store.Row) ChangeKind {
	switch reason := exclusion(c, r); {
	case reason == OtherStatus && (r.Status == http.StatusNotFound || r.Status == http.StatusGone):
		return PageDeleted
	case reason == Redirect:
		return PageMoved
	case reason == Noindex || reason == Canonicalized:
		return PageDeindexed
	default:
		return ""
	}
}
