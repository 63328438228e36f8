package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/walk"
)

// NeedsRendering says that a crawl without --render saw only the shell of an app.
type NeedsRendering struct {
	Message string `json:"message"`
	// Command crawls the site with rendering. It repeats the crawl's settings, with placeholders for secrets and files.
	Command string `json:"command"`
}

// needsRendering is nil unless the entry page is an empty shell, or half of the site is. entry may be nil.
func needsRendering(ctx context.Context, c *analyze.Crawl, entry *store.Row, result *audit.Result) (*NeedsRendering, error) {
	const siteShare = 0.5
	shells := result.Checks[slices.IndexFunc(result.Checks, func(o audit.Outcome) bool { return o.Check == audit.ShellCheck })]
	if c.Setup.Render || shells.Status == audit.Muted {
		return nil, nil
	}
	what := "The entry page is"
	if len(c.Setup.List) > 0 {
		entry = nil
	}
	if shells.Findings > 1 && shells.Reach >= siteShare {
		what = termtext.Count(shells.Findings, "page") + " are"
	} else if entry == nil {
		return nil, nil
	} else if shell, err := audit.IsShell(ctx, c, entry); err != nil || !shell {
		return nil, err
	}
	command, err := renderCommand(c)
	return &NeedsRendering{
		Message: what + " empty until JavaScript runs, and this crawl ran none. It missed the text and links that scripts add, " +
			"so its figures and its score do not describe the site that visitors see.",
		Command: command,
	}, err
}

func renderCommand(c *analyze.Crawl) (string, error) {
	values, err := setup.FromStored(c.Info.Settings)
	if err != nil {
		return "", err
	}
	words := []string{"crawlgauge crawl"}
	if len(c.Setup.List) == 0 {
		words = append(words, termtext.Word(string(c.Info.Entry)))
	}
	values = values.Without(setup.URLSetting, "start", "render", "name", "previous", "conditional")
	for _, s := range setup.Settings() {
		given := values.Get(s.Name)
		// A login's name is enough, as its password is asked for.
		if s.File && len(given) > 0 || s.Name != "user" && slices.Contains(values.MissingSecrets(), s.Name) {
			given = []string{s.Arg}
		}
		for _, value := range given {
			switch {
			case s.Kind != setup.Switch && value != s.Default:
				words = append(words, "--"+s.Name, termtext.Word(value))
			case s.Kind == setup.Switch && isOn(value):
				words = append(words, "--"+s.Name)
			}
		}
	}
	return strings.Join(append(words, "--render"), " "), nil
}

func isOn(value string) bool {
	on, _ := setup.ParseSwitch(value) // The crawl has checked it.
	return on
}

// Rendering is what a browser made of one page.
type Rendering struct {
	Millis  int  `json:"render_ms"`
	Settled bool `json:"settled"`
	// Values has title, description, h1, canonical, robots, words and linked_pages, changed or not.
	Values []RenderedValue `json:"values"`
	// Errors are the scripts' uncaught ones, and Missed the requests that were refused or failed, each in words.
	Errors []string `json:"errors"`
	Missed []string `json:"missed"`
}

// RenderedValue is a fact of a page before and after its scripts ran. An empty one is missing.
type RenderedValue struct {
	Name     string `json:"name"`
	Raw      string `json:"raw"`
	Rendered string `json:"rendered"`
}

// Changed reports whether scripts changed the value.
func (v RenderedValue) Changed() bool { return v.Raw != v.Rendered }

// Timing says how long the page took, and whether it came to rest.
func (r *Rendering) Timing() string {
	if r.Settled {
		return "settled after " + termtext.Millis(float64(r.Millis))
	}
	return "still busy after " + termtext.Millis(float64(r.Millis))
}

// renderingOf is nil for a URL that was not read in a browser, or that a script left.
func renderingOf(ctx context.Context, c *analyze.Crawl, row *store.Row) (*Rendering, error) {
	if !row.Flags.Has(page.Rendered) || row.Flags.Has(page.ScriptRedirect) {
		return nil, nil
	}
	details, err := c.File.Details(ctx, row.ID)
	if err != nil || details.Facts.Rendering == nil {
		return nil, err
	}
	facts, stored, agents := &details.Facts, details.Facts.Rendering, walk.DirectiveAgents(c.Setup)
	linked, err := linkedPages(ctx, c, row)
	if err != nil {
		return nil, err
	}
	raw := stored.Raw
	r := &Rendering{Millis: stored.Millis, Settled: !stored.Unsettled, Errors: []string{}, Missed: []string{}, Values: []RenderedValue{
		{"title", rawOr(raw.Title, row.Title), row.Title},
		{"description", rawOr(raw.Description, row.Description), row.Description},
		{"h1", rawOr(raw.H1, row.H1), row.H1},
		{"canonical", string(rawOr(raw.Canonical, facts.Canonical())), string(facts.Canonical())},
		{"robots", audit.Restrictions(rawOr(raw.Directives, facts.Directives), agents), audit.Restrictions(facts.Directives, agents)},
		{"words", fmt.Sprint(raw.Words), fmt.Sprint(row.Words)},
		linked,
	}}
	for _, e := range stored.Errors {
		r.Errors = append(r.Errors, audit.ErrorText(e))
	}
	for _, m := range stored.Missed {
		r.Missed = append(r.Missed, audit.MissedText(m))
	}
	return r, nil
}

// rawOr returns the raw value, which is stored only where it differs from the rendered one.
func rawOr[T any](raw *T, rendered T) T {
	if raw == nil {
		return rendered
	}
	return *raw
}

func linkedPages(ctx context.Context, c *analyze.Crawl, row *store.Row) (RenderedValue, error) {
	links, err := c.Links.From(ctx, row.ID)
	raw, rendered, _ := audit.PagesLinked(row.ID, links, func(id page.ID) bool {
		if err != nil {
			return false
		}
		var target *store.Row
		target, err = c.File.Row(ctx, id)
		return err == nil && target.Kind == page.KindPage
	})
	return RenderedValue{"linked_pages", fmt.Sprint(raw), fmt.Sprint(rendered)}, err
}
