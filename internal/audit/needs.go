package audit

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// skip says why the check cannot run on this crawl.
func (r *run) skip(why string) { r.result.Skipped = why }

// Each of the following skips the check if the crawl lacks what it needs, and reports whether it can go on.

func (r *run) needsEntryPage() bool {
	if len(r.Setup.List) > 0 || r.find(r.Info.Entry) == nil {
		r.skip("a list crawl has no entry page")
	}
	return r.result.Skipped == ""
}

func (r *run) needsFollowedLinks() bool {
	if len(r.Setup.List) > 0 {
		r.skip("a list crawl follows no links")
	}
	return r.result.Skipped == ""
}

func (r *run) needsCompleteCrawl() bool {
	if r.needsFollowedLinks() && !r.Complete() {
		r.skip("it needs a complete crawl")
	}
	return r.result.Skipped == ""
}

// needsWholeSite is for a check on all the links to a page, which may stand in a part that the setup leaves out.
func (r *run) needsWholeSite() bool {
	if r.needsCompleteCrawl() && slices.ContainsFunc(r.rows[1:], func(row *urlRow) bool {
		return row.Reason == page.BeyondLevel || row.Reason == page.OutsideStart || row.Reason == page.ExcludedURL && len(r.Setup.Include) > 0
	}) {
		r.skip("it needs a crawl of the whole site")
	}
	return r.result.Skipped == ""
}

func (r *run) needsSitemaps() bool {
	switch {
	case r.Setup.NoSitemaps:
		r.skip("the crawl was made with --no-sitemaps")
	case len(r.sitemaps.files) == 0:
		r.skip("the crawl did not get as far as the sitemaps")
	}
	return r.result.Skipped == ""
}
