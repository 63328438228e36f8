package tables

import (
	"context"
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// linksListed is how many links to and from a URL its page names.
const linksListed = 10

type urlView struct {
	ui.Paths
	Action, Typed, Problem string
	// URL is empty until one is looked up.
	URL     weburl.URL
	Verdict string
	Tags    cell
	Similar []cell
	// Snippet is nil for what is no web page.
	Snippet *htmlreport.Snippet

	Facts, Content, Headers []fact
	Findings                []finding
	Path, Redirects         []link
	From, LinksTo           links
	// Rendering is nil unless it was read in a browser.
	Rendering *rendering
	// Changes is nil without a comparison.
	Changes *changes
}

type finding struct{ Severity, Title, Href, Evidence string }

// link is a URL with how a link leads there, or what it answered.
type link struct {
	URL, Notes cell
	Anchor     string
}

type links struct {
	Title, Count, All string
	First             []link
}

func (s screens) url(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error {
	v := &urlView{Paths: c.Paths, Action: ui.Paths{CrawlID: c.CrawlID}.To("/url"), Typed: strings.TrimSpace(r.URL.Query().Get("url"))}
	p := c.Page("Look up a URL", "url-screen", v)
	if v.Typed == "" {
		return s.Show(w, r, p)
	}
	asked, err := report.ResolveURL(c.Crawl.Crawl, v.Typed)
	if err != nil {
		v.Problem, p.Status = err.Error(), http.StatusUnprocessableEntity
		return s.Show(w, r, p)
	}
	if err := v.load(r.Context(), c, asked); err != nil {
		return err
	}
	p.Title, v.Typed = termtext.Fit(shorten(c, v.URL), 110), ""
	p.Trail = append(p.Trail, ui.Link{Text: "Pages", Href: address(c.Paths, store.From("pages"))})
	return s.Show(w, r, p)
}

func (v *urlView) load(ctx context.Context, c *ui.Crawl, asked weburl.URL) error {
	e, err := report.Explain(ctx, c.Crawl.Crawl, asked, linksListed)
	if err != nil {
		return err
	}
	v.explain(c, e)
	row, err := rowOf(ctx, c.File, e.URL)
	if err == nil {
		v.Changes, err = changesOf(ctx, c, e.URL, row)
	}
	if v.Facts = robotsFacts(c, e); err != nil || row == nil {
		return err
	}
	details, err := c.File.Details(ctx, row.ID)
	if err != nil {
		return err
	}
	v.Facts, v.Content, v.Headers = append(rowFacts(c, row), v.Facts...), contentFacts(c, row), headerFacts(details)
	if row.HTML {
		v.Snippet = new(htmlreport.NewPreviewer(c.Setup).Snippet(row.URL, row.Title, row.Description))
	}
	if v.Tags = tagCell(e.Flags...); row.Judged {
		v.Tags = tagCell(uniqueWords(report.Indexability(row), e.Flags)...)
	}
	v.Tags.Tags = append(answerOf(row).Tags, v.Tags.Tags...)
	return v.listOutlinks(ctx, c, row)
}

// rowOf returns nil for a URL that the crawl never met.
func rowOf(ctx context.Context, f *store.File, u weburl.URL) (*store.Row, error) {
	id, err := f.Find(ctx, u)
	if err != nil || id == 0 {
		return nil, err
	}
	return f.Row(ctx, id)
}

func (v *urlView) explain(c *ui.Crawl, e *report.Explanation) {
	v.URL, v.Verdict, v.Rendering = e.URL, e.Verdict, renderingOf(e.Rendering)
	checks := audit.ChecksByID()
	for _, f := range e.Findings {
		v.Findings = append(v.Findings, finding{string(f.Severity), checks[f.Check].Title, c.To("/findings/" + f.Check), f.Evidence})
	}
	for _, u := range e.Similar {
		v.Similar = append(v.Similar, urlCell(c, u))
	}
	for _, step := range e.Path {
		v.Path = append(v.Path, linkOf(c, report.Source(step)))
	}
	for _, hop := range e.Redirects {
		v.Redirects = append(v.Redirects, link{URL: urlCell(c, hop.URL), Notes: tagCell(hop.Answer)})
	}
	v.From = links{Title: "Linked from", Count: termtext.Count(e.Referrers, "URL"), All: address(c.Paths, store.From("links").With("target", store.Eq, e.URL))}
	for _, source := range e.LinkedFrom {
		v.From.First = append(v.From.First, linkOf(c, source))
	}
}

// linkOf notes what sets a link apart from a followed one in the main text.
func linkOf(c *ui.Crawl, s report.Source) link {
	var notes []string
	if s.Type != page.LinkA.String() && s.Type != "" {
		notes = append(notes, s.Type)
	} else if s.Position != page.InMain.String() && s.Position != "" {
		notes = append(notes, s.Position)
	}
	if !s.Follow {
		notes = append(notes, "nofollow")
	}
	return link{URL: urlCell(c, s.URL), Anchor: termtext.Fit(s.Anchor, cellWidth), Notes: tagCell(notes...)}
}

// listOutlinks names the links of the main text first: the menus are the same on every page.
func (v *urlView) listOutlinks(ctx context.Context, c *ui.Crawl, row *store.Row) error {
	all, err := c.Links.From(ctx, row.ID)
	if err != nil {
		return err
	}
	v.LinksTo = links{Title: "Links to", Count: termtext.Count(len(all), "link"), All: address(c.Paths, store.From("links").With("source", store.Eq, row.URL))}
	for _, main := range []bool{true, false} {
		for _, l := range all {
			if main != (l.Position == page.InMain) || len(v.LinksTo.First) == linksListed || c.Lens.Hides(l.Target) {
				continue
			}
			target, err := c.File.Row(ctx, l.Target)
			if err != nil {
				return err
			}
			shown := linkOf(c, report.Source{URL: target.URL, Type: l.Type.String(), Anchor: l.Anchor, Position: l.Position.String(), Follow: l.Follow()})
			shown.Notes.Tags = append(shown.Notes.Tags, answerOf(target).Tags...)
			v.LinksTo.First = append(v.LinksTo.First, shown)
		}
	}
	return nil
}
