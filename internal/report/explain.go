package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Unseen is the state of a URL that a crawl never met.
const Unseen page.State = "unseen"

// Explanation says why a URL is in a crawl, or missing from it.
type Explanation struct {
	// Asked is the URL as given, and URL what --strip-param and --map-host make of it.
	Asked weburl.URL `json:"asked"`
	URL   weburl.URL `json:"url"`
	// Verdict is the answer in words.
	Verdict string     `json:"verdict"`
	Kind    page.Kind  `json:"kind"`
	State   page.State `json:"state"`
	// Reason and Detail say what keeps it from being requested, or would if the crawl met it.
	Reason    *page.Reason `json:"reason"`
	Detail    *string      `json:"detail"`
	Status    *int         `json:"status"`
	Level     *int         `json:"level"`
	Title     *string      `json:"title"`
	Indexable *bool        `json:"indexable"`
	Flags     []string     `json:"flags"`
	Canonical *weburl.URL  `json:"canonical"`
	Hidden    bool         `json:"hidden"`
	// Rendering is null unless it was read in a browser.
	Rendering *Rendering `json:"rendering"`
	// Robots is null when the crawl has no robots.txt for its origin.
	Robots *RobotsVerdict `json:"robots"`
	// Sitemaps names where they list it.
	Sitemaps []Listing `json:"sitemaps"`
	// Path leads from the entry page, or from a page that only a sitemap lists, to the URL, which is its last step.
	Path []Step `json:"path"`
	// Referrers counts the URLs that refer to it, and LinkedFrom names those nearest the entry page.
	Referrers  int      `json:"referrers"`
	LinkedFrom []Source `json:"linked_from"`
	// Redirects lists the URLs it leads through, after itself.
	Redirects []Hop `json:"redirects"`
	// Findings are the audit's, with this URL at fault.
	Findings []audit.Finding `json:"findings"`
	// Similar lists the crawl's URLs that differ from an unseen one only in a detail.
	Similar []weburl.URL `json:"similar"`
}

// RobotsVerdict is what robots.txt says about a URL. Line is 0 when no rule matches.
type RobotsVerdict struct {
	Allowed bool   `json:"allowed"`
	Line    int    `json:"line"`
	Rule    string `json:"rule"`
}

// Step is a URL on a path, with the link that leads to it from the one before.
type Step struct {
	URL      weburl.URL `json:"url"`
	Type     string     `json:"type"`
	Anchor   string     `json:"anchor"`
	Position string     `json:"position"`
	Follow   bool       `json:"follow"`
}

// ResolveURL reads a URL as a user types it about a crawl: whole, without its scheme, or as a path.
func ResolveURL(c *analyze.Crawl, typed string) (weburl.URL, error) {
	return resolveOn(c.Info.Entry, typed)
}

func resolveOn(entry weburl.URL, typed string) (weburl.URL, error) {
	typed = strings.TrimSpace(typed)
	first, _, _ := strings.Cut(typed, "/")
	// With an @, what comes before the host is a scheme, as in mailto:, and no login.
	if host, err := weburl.ParseHost(first); err == nil && !strings.Contains(first, "@") && (strings.Contains(host, ".") && first != typed ||
		strings.TrimPrefix(host, "www.") == strings.TrimPrefix(entry.Host(), "www.")) {
		typed = "//" + typed
	}
	u, _, err := weburl.NewBase(weburl.URL(entry.Origin()+"/"), nil).Resolve(typed)
	if err != nil {
		return "", fmt.Errorf("%q is not a URL or a path (%w)", typed, err)
	}
	return u, nil
}

// Explain answers for any URL, naming up to listed of those that link to it.
func Explain(ctx context.Context, c *analyze.Crawl, asked weburl.URL, listed int) (*Explanation, error) {
	e := &Explanation{
		Asked: asked, URL: asked, State: Unseen,
		Sitemaps: []Listing{},
		Flags:    []string{}, Path: []Step{}, LinkedFrom: []Source{}, Redirects: []Hop{}, Findings: []audit.Finding{}, Similar: []weburl.URL{},
	}
	id, err := c.File.Find(ctx, asked)
	if err == nil && id == 0 {
		e.URL = c.Scope.Rewrite(asked)
		id, err = c.File.Find(ctx, e.URL)
	}
	if err != nil {
		return nil, err
	}
	if rules := c.Policies.For(e.URL).Rules; rules != nil {
		v := rules.Check(e.URL.Target())
		e.Robots = &RobotsVerdict{Allowed: v.Allowed, Line: v.Line, Rule: v.Rule}
	}
	if id == 0 {
		return e, e.unseen(ctx, c)
	}
	row, err := c.File.Row(ctx, id)
	if err != nil {
		return nil, err
	}
	e.describe(c, row)
	if e.LinkedFrom, err = sourcesOf(ctx, c, row, listed); err != nil {
		return nil, err
	}
	if e.Sitemaps, err = listingsOf(ctx, c, row, listed); err != nil {
		return nil, err
	}
	if err := e.followRedirects(ctx, c, row); err != nil {
		return nil, err
	}
	if e.Findings, err = audit.FindingsOn(ctx, c, id); err != nil {
		return nil, err
	}
	if e.Rendering, err = renderingOf(ctx, c, row); err != nil {
		return nil, err
	}
	e.Verdict = e.verdict(c, row)
	return e, e.tracePath(ctx, c, row)
}

func (e *Explanation) describe(c *analyze.Crawl, r *store.Row) {
	e.Kind, e.State, e.Flags, e.Hidden, e.Referrers = r.Kind, r.State, r.Flags.Names(), c.Lens.Hides(r.ID), r.Referrers
	e.Reason, e.Detail, e.Status, e.Title, e.Canonical = known(r.Reason), known(r.Detail), known(r.Status), known(r.Title), known(r.Canonical)
	if r.Level >= 0 {
		e.Level = &r.Level
	}
	if r.Judged {
		e.Indexable = &r.Indexable
	}
}

// known returns nil for a zero value.
func known[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

func (e *Explanation) followRedirects(ctx context.Context, c *analyze.Crawl, r *store.Row) (err error) {
	seen := map[page.ID]bool{r.ID: true}
	for r.Redirect != 0 && len(e.Redirects) <= walk.MaxHops {
		if r, err = c.File.Row(ctx, r.Redirect); err != nil {
			return err
		}
		if e.Redirects = append(e.Redirects, Hop{r.URL, AnswerOf(r)}); seen[r.ID] {
			break
		}
		seen[r.ID] = true
	}
	return nil
}

func (e *Explanation) tracePath(ctx context.Context, c *analyze.Crawl, r *store.Row) error {
	for seen := (map[page.ID]bool{}); r.Parent != 0 && !seen[r.ID]; {
		seen[r.ID] = true
		link, err := linkBetween(ctx, c, r.Parent, r)
		if err != nil {
			return err
		}
		e.Path = append(e.Path, Step{URL: r.URL, Type: link.Type, Anchor: link.Anchor, Position: link.Position, Follow: link.Follow})
		if r, err = c.File.Row(ctx, r.Parent); err != nil {
			return err
		}
	}
	origin := "start"
	if audit.OnlyListed(r) {
		origin = "sitemap"
	}
	e.Path = append(e.Path, Step{URL: r.URL, Type: origin, Follow: true})
	slices.Reverse(e.Path)
	return nil
}
