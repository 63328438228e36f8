package audit

import (
	"net/http"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/robots"
)

func responseChecks() []Check {
	return []Check{
		{
			ID: "status-4xx", Severity: Error, Title: "Link to a page that is missing or refused", Touches: TouchesSources,
			Why: "Visitors who follow the link hit a dead end, and the link's value for search is lost.",
			Fix: "Correct or remove the links. If the page has moved, redirect its old URL to the new one with a 301.",
			logic: onPageAnswer(func(row *urlRow) bool {
				return row.State == page.Fetched && row.Status >= http.StatusBadRequest && row.Status < http.StatusInternalServerError
			}),
		},
		{
			ID: "status-5xx", Severity: Error, Title: "Page fails with a server error", Touches: TouchesSources,
			Why: "Visitors get an error in place of the page. Search engines crawl the whole site more slowly when they meet such errors, and drop a page that keeps failing.",
			Fix: "Look up the URL in the server's error log and mend the cause. If the page works now, the server may have been overloaded, and a slower crawl will show whether it was.",
			logic: onPageAnswer(func(row *urlRow) bool {
				return row.State == page.Fetched && row.Status >= http.StatusInternalServerError
			}),
		},
		{
			ID: "no-response", Severity: Error, Title: "Page does not answer", Touches: TouchesSources,
			Why: "The request timed out, the connection failed or the answer could not be read. Visitors see their browser's error page, and search engines see nothing.",
			Fix: "Open the URL in a browser. Correct the link if its host name is wrong. Otherwise give your hosting provider the cause in the evidence, such as a timeout or a bad certificate.",
			logic: onPageAnswer(func(row *urlRow) bool {
				return row.State == page.Failed && row.Reason != page.RenderFailed
			}),
		},
		{
			ID: "resource-broken", Severity: Error, Title: "Image, script or stylesheet does not load", Touches: TouchesSources,
			Why:   "The pages that use the file show a gap, lose their layout or stop working, for visitors and for search engines alike.",
			Fix:   "Put the file back, or correct or remove the reference to it. If many pages use it, the reference is in a template.",
			logic: resourceBroken,
		},
		{
			ID: "external-broken", Severity: Warning, Title: "Link to another site is broken", Touches: TouchesSources,
			Why:   "Visitors who follow the link hit a dead end, which makes your page look neglected. A site that only turns robots away (401, 403, 429 or 999) is not counted.",
			Fix:   "Link to the page's new address or to another source, or remove the link. After a server error or a timeout, try it in a browser first: the site may be back.",
			logic: externalBroken,
		},
		{
			ID: "soft-404", Severity: Warning, Title: "Missing pages are not answered with a 404", Touches: TouchesSources, Probes: true, AcrossPages: true,
			Why:        "The server says that all is well for a page that does not exist. Search engines waste visits on such URLs and may list them, and broken links stay hidden from this audit.",
			Fix:        "Have the server send status 404 or 410 with the error page, in place of 200 or a redirect to the home page. The page itself can look the same.",
			Thresholds: []Threshold{{Name: "soft-404-words", Default: 100, Unit: "words"}},
			logic:      soft404,
		},
		{
			ID: "resource-blocked", Severity: Warning, Title: "robots.txt blocks an image, script or stylesheet", Touches: TouchesSources,
			Why:   "Search engines draw a page as a browser does. Without its files they may see a broken layout or miss content, and a blocked image stays out of image search.",
			Fix:   "Narrow the Disallow line named in the evidence, or add an Allow line for the file or its folder. A file that only counts visits can stay blocked.",
			logic: onReferred(ownersResource(), leadsDirectlyOrRedirects, ruleOnRobots),
		},
		{
			ID: "blocked-by-robots", Severity: Notice, Title: "robots.txt blocks a linked page",
			Why:   "Search engines do not read the page, so they see neither its content nor a noindex on it, and may still list the bare URL. That is right for a basket or an account, and wrong for a page that should be found.",
			Fix:   "If the page should be found, remove or narrow the Disallow line in the evidence. To keep it out of search results for certain, allow it and give it a noindex.",
			logic: onReferred(ownKind(page.KindPage), leadsDirectlyOrRedirects, ruleOnRobots),
		},
	}
}

// onPageAnswer makes the logic of a check for the pages whose request ended in a certain way.
func onPageAnswer(endedSo func(*urlRow) bool) func(*run) {
	own := ownKind(page.KindPage)
	applies := func(row *urlRow) bool { return requested(row) && own(row) }
	return onReferred(applies, leadsDirectly, func(r *run, row *urlRow) ruling {
		if !endedSo(row) {
			return ruling{}
		}
		return r.withMissingScheme(row, r.ruleOnArrival(row))
	})
}

func resourceBroken(r *run) {
	if r.Setup.NoResources {
		r.skip("the crawl was made with --no-resources")
		return
	}
	onReferred(ownKind(page.KindResource), leadsDirectly, func(r *run, row *urlRow) ruling {
		if row.Redirect != 0 { // the redirect checks follow it
			return ruling{}
		}
		return r.withMissingScheme(row, r.ruleOnArrival(row))
	})(r)
}

func externalBroken(r *run) {
	external := func(row *urlRow) bool { return row.Kind == page.KindExternal && !row.Flags.Has(page.Guessed) }
	if r.Setup.CheckExternal {
		onReferred(external, leadsDirectly, (*run).ruleOnArrival)(r)
	} else if slices.ContainsFunc(r.rows[1:], external) {
		r.skip("links to other sites are requested only with --check-external")
	}
}

// ownersResource returns a test for the site's own files, but for those that Shopify both adds to every page and
// disallows.
func ownersResource() func(*urlRow) bool {
	own := ownKind(page.KindResource)
	return func(row *urlRow) bool {
		return own(row) && !robots.PlatformsOwn(row.URL.Path())
	}
}

func leadsDirectlyOrRedirects(d *document, l *page.Link) bool {
	return leadsDirectly(d, l) || l.Type == page.LinkRedirect
}

// ruleOnRobots passes over a URL that the crawl leaves alone anyway, such as one that adds to a basket.
func ruleOnRobots(r *run, row *urlRow) ruling {
	if !row.Flags.Has(page.Disallowed) || row.State == page.Skipped && row.Reason != page.ByRobots || r.closedOff(row.URL) {
		return ruling{}
	}
	return faulty("disallowed by %s", r.disallowingLine(row))
}
