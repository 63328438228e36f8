package report

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// fewPages is the size below which a finished crawl may be a surprise.
const fewPages = 10

// hinter looks for the reason why a crawl found little. It sees hidden URLs too.
type hinter struct {
	crawl *analyze.Crawl
	entry *store.Row
	// pages counts those read as HTML, and refusals those of the errors that may be meant for robots.
	pages, errors, refusals int
	// listed counts the pages read to which only a sitemap led. They are not among the others.
	listed int
	// redirects counts the pages by where they end, and hosts the URLs linked on each other site.
	redirects map[page.ID]int
	hosts     map[string]int
	skips     skipCounter
}

func newHinter(c *analyze.Crawl) *hinter {
	return &hinter{crawl: c, hosts: map[string]int{}, redirects: map[page.ID]int{}, skips: skipCounter{}}
}

func (h *hinter) add(r *store.Row) {
	if r.URL == h.crawl.Info.Entry {
		h.entry = r
	}
	switch {
	case r.Kind == page.KindExternal && (r.Inlinks > 0 || r.Via == page.LinkRedirect || r.Via == page.LinkFrame):
		h.hosts[r.URL.Host()]++
	case r.Kind != page.KindPage:
	case audit.OnlyListed(r):
		h.listed += oneIf(r.HTML)
	case r.Redirect != 0:
		if r.Level > 0 {
			h.redirects[r.Final]++
		}
	case r.HTML:
		h.pages++
	case r.Reason == page.RenderFailed:
		h.errors++
	case analyze.Broken(r), analyze.Unverified(r):
		if h.errors++; analyze.Unverified(r) || r.Status == http.StatusForbidden {
			h.refusals++
		}
	default:
		h.skips.add(r)
	}
}

// result names no cause when one is already explained.
func (h *hinter) result(ctx context.Context, explained bool) ([]string, error) {
	c, hints := h.crawl, []string{}
	if h.entry == nil || len(c.Setup.List) > 0 {
		return hints, nil
	}
	if joined := c.Policies.For(c.Info.Entry).Joined(); joined != "" {
		hints = append(hints, "Mind that "+joined+".")
	}
	if explained || h.pages >= fewPages || !c.Complete() {
		return hints, nil
	}
	details, err := c.File.Details(ctx, h.entry.ID)
	if err != nil {
		return nil, err
	}
	few := fmt.Sprintf("Only %s could be read", termtext.Count(h.pages, "page"))
	if h.listed > 0 {
		few = fmt.Sprintf("Links lead to only %s, and sitemaps to %s more", termtext.Count(h.pages, "page"), termtext.Number(h.listed))
	}
	for _, cause := range []string{
		h.entryCause(&details.Facts), h.renderCause(&details.Facts), h.skipCause(), h.redirectCause(), h.errorCause(),
		h.scriptCause(&details.Facts), h.hostCause(), h.noLinksCause(),
	} {
		if cause != "" {
			return append(hints, few+": "+cause), nil
		}
	}
	return hints, nil
}

func (h *hinter) entryCause(facts *page.Facts) string {
	switch {
	case h.entry.Flags.Has(page.Truncated):
		return fmt.Sprintf("the entry page was cut short (%s), so some of its links may be missing. --max-body and --timeout set the limits.", h.entry.Detail)
	case h.pages <= 3 && slices.ContainsFunc(facts.Forms, func(f page.Form) bool { return f.Password }):
		return "the entry page asks for a password. Log in with a browser and pass its session with --cookie."
	default:
		return ""
	}
}

// renderCause is for an entry page that rendering left without links.
func (h *hinter) renderCause(facts *page.Facts) string {
	switch r := facts.Rendering; {
	case h.entry.Reason == page.RenderFailed:
		return fmt.Sprintf("the entry page could not be rendered (%s). Crawl without --render to audit its HTML.", h.entry.Detail)
	case r == nil || h.entry.OutlinksInternal > 0:
		return ""
	case len(r.Missed) > 0:
		return strings.TrimSpace(fmt.Sprintf("the entry page has no links even after rendering, and its %s. %s", audit.MissedText(r.Missed[0]), Remedy(r.Missed[0].Reason)))
	case len(r.Errors) > 0:
		return fmt.Sprintf("the entry page has no links even after rendering, and a script stopped with %s.", audit.ErrorText(r.Errors[0]))
	default:
		return when(r.Unsettled, "the entry page was still loading when its time ran out. --render-timeout gives it longer.")
	}
}

func (h *hinter) skipCause() string {
	skips := slices.DeleteFunc(h.skips.result(), func(s Skip) bool { return s.Reason == page.IsAction })
	if len(skips) == 0 || 2*skips[0].Count < h.pages {
		return ""
	}
	skip := skips[0]
	cause := fmt.Sprintf("%s went unrequested (%s).", termtext.Count(skip.Count, "URL"), skip.Detail)
	return strings.TrimSpace(cause + " " + Remedy(skip.Reason))
}

func (h *hinter) hostCause() string {
	hosts := tallies(h.hosts, byCount)
	if len(hosts) == 0 || hosts[0].Count <= h.pages {
		return ""
	}
	host, own := hosts[0].Name, h.crawl.Info.Entry.Host()
	cause := fmt.Sprintf("the site links %s on %s, which counts as another site.", termtext.Count(hosts[0].Count, "URL"), host)
	if strings.HasSuffix(host, "."+strings.TrimPrefix(own, "www.")) {
		return cause + " --subdomains includes it."
	}
	return fmt.Sprintf("%s --also-host %s crawls it too; if this is its staging site, use --map-host %[2]s=%s.", cause, host, own)
}

func (h *hinter) redirectCause() string {
	for final, count := range h.redirects {
		if final != 0 && count > h.pages && 2*count > h.redirected() {
			return fmt.Sprintf("%s redirect to one and the same page. If that asks for consent or a login, pass a browser's cookies with --cookie.",
				termtext.Count(count, "linked page"))
		}
	}
	return ""
}

func (h *hinter) redirected() (total int) {
	for _, count := range h.redirects {
		total += count
	}
	return total
}

func (h *hinter) errorCause() string {
	switch {
	case h.errors < h.pages:
		return ""
	case 2*h.refusals < h.errors:
		return fmt.Sprintf("%s gave an error.", termtext.Count(h.errors, "linked page"))
	default:
		return fmt.Sprintf("%s refused the crawler. If they open in a browser, have it allow-listed, or try --keep-cookies.", termtext.Count(h.refusals, "linked page"))
	}
}

// builtByScript reports whether the entry page looks like the shell of an app.
func (h *hinter) builtByScript(facts *page.Facts) bool {
	const shellWords, shellPages = 50, 3
	return facts.Scripts > 0 && !h.crawl.Setup.Render && (h.pages == 1 && len(h.hosts) == 0 || h.pages <= shellPages && h.entry.Words < shellWords)
}

func (h *hinter) scriptCause(facts *page.Facts) string {
	return when(h.builtByScript(facts), "the entry page's HTML has scripts and hardly any links, so JavaScript probably builds them. --render runs the scripts in a browser.")
}

func (h *hinter) noLinksCause() string {
	return when(h.pages == 1, "the entry page's HTML links to no other page. --start names another entry page, and --list a file of URLs.")
}

// Remedy says how to have the URLs requested that a reason keeps out, or is empty.
func Remedy(reason page.Reason) string {
	return map[page.Reason]string{
		page.ByRobots:      "If the site is yours, --robots-file gives other rules, and --ignore robots lifts them.",
		page.ByNofollow:    "--ignore meta-nofollow,rel-nofollow follows such links.",
		page.ExcludedURL:   "Change --exclude or --include to let it in.",
		page.ExcludedParam: "--strip-param would remove the parameter and crawl what remains.",
		page.OutsideStart:  "Leave out --under-start to crawl the whole site.",
		page.BeyondLevel:   "crawlgauge resume takes a higher --max-level.",
		page.InTrap:        "crawlgauge resume takes a higher limit.",
		page.IsAction:      "--ignore actions requests such URLs.",
		page.NotAnalyzed:   "Change --no-analyze to follow those links.",
		page.NotListed:     "Crawl without --list to follow links.",
	}[reason]
}
