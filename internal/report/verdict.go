package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// sentences joins those that are not empty.
func sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " ")
}

func when(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

func (e *Explanation) rewritten() string {
	return when(e.URL != e.Asked, fmt.Sprintf("--strip-param or --map-host turns it into %s.", e.URL.Display()))
}

func (e *Explanation) verdict(c *analyze.Crawl, r *store.Row) string {
	var what string
	switch r.State {
	case page.Skipped:
		what = sentences(fmt.Sprintf("It was found but not requested: %s.", r.Detail), Remedy(r.Reason))
	case page.Pending:
		what = fmt.Sprintf("It was found, but the crawl stopped before its turn (%s). crawlgauge resume goes on.", Describe("", "", c.Info, c.Running).Ending)
	case page.Failed:
		what = fmt.Sprintf("It was requested and gave no usable answer: %s.", r.Detail)
		if r.Reason == page.RenderFailed {
			what = fmt.Sprintf("It was requested and answered %d, but could not be rendered: %s.", r.Status, r.Detail)
		}
	default:
		what = sentences(fmt.Sprintf("It was requested and answered %d.", r.Status),
			when(r.Flags.Has(page.ScriptRedirect), "A script sends the browser on."), e.redirected(r), indexing(r),
			when(r.Flags.Has(page.Unanalyzed), "Its links were not followed, because of --no-analyze."),
			when(r.Flags.Has(page.Truncated), fmt.Sprintf("It was cut short: %s.", r.Detail)))
	}
	return sentences(e.rewritten(), what,
		e.unlinked(c, r),
		when(r.Flags.Has(page.Guessed), "Only --scan found it, so it may not be a link at all."),
		when(e.Hidden, "The output filter (--hide) leaves it out of tables and reports."))
}

// unlinked says why a page has no level.
func (e *Explanation) unlinked(c *analyze.Crawl, r *store.Row) string {
	if !audit.OnlyListed(r) {
		return when(r.Kind == page.KindPage && r.Level < 0 && r.State != page.Skipped, "No followed <a> link leads to it, so it has no level.")
	}
	why := "A sitemap lists it, but no page that was read links to it, so it has no level."
	if r.Inlinks > 0 {
		why = "A sitemap lists it, but no click path leads to the pages that link to it, so it has no level."
	}
	return sentences(why,
		when(slices.ContainsFunc(e.Findings, func(f audit.Finding) bool { return f.Check == "orphan" }), "It is an orphan."),
		when(!c.Complete(), "The crawl is not complete, so a page that it did not reach may link to it."))
}

func (e *Explanation) redirected(r *store.Row) string {
	switch {
	case lacksTarget(r):
		return "It names no web address to redirect to."
	case len(e.Redirects) == 0:
		return ""
	case r.Final == 0:
		return "It redirects in a loop."
	default:
		return fmt.Sprintf("After %s it ends at %s.", termtext.Count(len(e.Redirects), "redirect"), e.Redirects[len(e.Redirects)-1].URL.Display())
	}
}

func indexing(r *store.Row) string {
	if !r.Judged {
		return ""
	}
	return map[string]string{
		Indexable:     "It is indexable.",
		Noindex:       "It is not indexable, because it says noindex.",
		Canonicalized: fmt.Sprintf("It is not indexable, because its canonical is %s.", displayOf(r.Canonical)),
		Disallowed:    "It is not indexable, because robots.txt disallows it.",
	}[Indexability(r)]
}

func displayOf(u weburl.URL) string {
	if u == "" {
		return ""
	}
	return u.Display()
}

// unseen explains a URL that has no row.
func (e *Explanation) unseen(ctx context.Context, c *analyze.Crawl) error {
	for _, u := range lookalikes(e.URL) {
		id, err := c.File.Find(ctx, u)
		if err != nil {
			return err
		}
		if id != 0 && !slices.Contains(e.Similar, u) {
			e.Similar = append(e.Similar, u)
		}
	}
	if c.Scope.Zone(e.URL) != scope.Internal {
		e.Kind = page.KindExternal
		e.Verdict = sentences(e.rewritten(), fmt.Sprintf("The crawl never saw it: %s is not part of the site, and no page links to it there.", e.URL.Host()),
			"--subdomains or --also-host brings another host in.")
		return nil
	}
	e.Kind = page.KindPage
	verdict := c.Scope.Page(e.URL)
	if verdict.Reason == "" {
		verdict = c.Policies.For(e.URL).Verdict(e.URL)
	}
	e.Reason, e.Detail = known(verdict.Reason), known(verdict.Detail)
	sitemaps, err := c.File.Sitemaps(ctx)
	if err != nil {
		return err
	}
	why := sentences("The crawl never saw it: no page that was read links to it.", when(sitemaps.Whole(), "No sitemap lists it."))
	if len(c.Setup.List) > 0 {
		why = "The crawl never saw it: --list does not name it, and nothing listed leads to it."
	}
	e.Verdict = sentences(e.rewritten(), why,
		when(verdict.Reason != "", sentences(fmt.Sprintf("It would not have been requested anyway: %s.", verdict.Detail), Remedy(verdict.Reason))),
		when(verdict.Reason == "" && !c.Complete(), "The crawl is not complete, so a page that it did not reach may link to it."),
		when(verdict.Reason == "" && c.Complete() && len(c.Setup.List) == 0,
			"If it exists, it is an orphan or is linked only from skipped pages"+when(!c.Setup.Render, ", or only by script (--render finds such links)")+"."))
	return nil
}

// lookalikes returns the URLs that a person would take for this one.
func lookalikes(u weburl.URL) []weburl.URL {
	path, query := u.Path(), strings.TrimPrefix(u.Target(), u.Path())
	bare := strings.TrimSuffix(path, "/")
	var targets []string
	for _, stem := range []string{bare, strings.ToLower(bare)} {
		for _, end := range []string{"", "/", "/index.html", ".html"} {
			if strings.HasPrefix(stem+end, "/") {
				targets = append(targets, stem+end+query, stem+end)
			}
		}
	}
	origins := []weburl.URL{u.WithOrigin("https", u.Host()), u.WithOrigin("http", u.Host())}
	for _, origin := range origins {
		if twin, ok := origin.Twin(); ok {
			origins = append(origins, twin)
		}
	}
	var urls []weburl.URL
	for _, origin := range origins {
		for _, target := range targets {
			urls = append(urls, weburl.URL(origin.Origin()+target))
		}
	}
	return urls
}
