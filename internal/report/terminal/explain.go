package terminal

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/report"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

// Explanation prints why a URL is in a crawl or missing from it.
func Explanation(p *tt.Printer, e *report.Explanation) {
	v := view{p, e.URL.Origin()}
	v.Line(tt.Styled(tt.Bold, e.Asked.Display()))
	v.Paragraph(0, tt.Plain, e.Verdict)
	v.Line()
	v.facts(e)

	var rows [][]tt.Cell
	section := func(title, remark string) {
		if len(rows) > 0 {
			v.Heading(title, remark)
			v.Table(2, rows)
		}
		rows = nil
	}
	for _, f := range e.Findings {
		rows = append(rows, []tt.Cell{severityCell(f.Severity), tt.Text(f.Check), tt.Styled(tt.Dim, tt.Fit(v.shortEvidence(f.Evidence), urlWidth))})
	}
	section("Findings", "")
	v.rendering(e.Rendering)
	for _, hop := range e.Redirects {
		rows = append(rows, []tt.Cell{tt.Styled(statusStyle(hop.Answer), hop.Answer), tt.Text(v.url(hop.URL))})
	}
	section("Redirects through", "")
	for i, s := range e.Path {
		if rows = append(rows, []tt.Cell{tt.Text(v.url(s.URL))}); i > 0 {
			rows[i] = append(rows[i], tt.Styled(tt.Dim, "by "+place(s.Type, s.Anchor, s.Position, s.Follow)))
		} else if s.Type == "sitemap" {
			rows[i] = append(rows[i], tt.Styled(tt.Dim, "in a sitemap"))
		}
	}
	if e.Level != nil {
		section("Shortest click path", tt.Count(*e.Level, "click"))
	} else {
		section("How it was found", "")
	}
	for _, l := range e.Sitemaps {
		where := fmt.Sprint("line ", l.Line)
		if l.Lastmod != "" {
			where += ", lastmod " + tt.Fit(l.Lastmod, textWidth)
		}
		rows = append(rows, []tt.Cell{tt.Text(v.url(l.Sitemap)), tt.Styled(tt.Dim, where)})
	}
	section("Listed in", "")
	for _, s := range e.LinkedFrom {
		rows = append(rows, []tt.Cell{tt.Text(v.url(s.URL)), tt.Styled(tt.Dim, place(s.Type, s.Anchor, s.Position, s.Follow))})
	}
	if more := e.Referrers - len(e.LinkedFrom); more > 0 {
		rows = append(rows, []tt.Cell{tt.Styled(tt.Dim, fmt.Sprintf("and %s more", tt.Number(more)))})
	}
	section("Linked from", tt.Count(e.Referrers, "URL"))
	for _, u := range e.Similar {
		rows = append(rows, []tt.Cell{tt.Text(u.Display())})
	}
	section("Similar URLs in the crawl", "")
}

// rendering shows what scripts changed, with the raw value above the rendered one.
func (v view) rendering(r *report.Rendering) {
	if r == nil {
		return
	}
	var rows [][]tt.Cell
	for _, value := range r.Values {
		if value.Changed() {
			rows = append(rows,
				[]tt.Cell{tt.Text(strings.ReplaceAll(value.Name, "_", " ")), tt.Styled(tt.Dim, "raw"), valueCell(value.Raw)},
				[]tt.Cell{{}, tt.Styled(tt.Dim, "rendered"), valueCell(value.Rendered)})
		}
	}
	v.Heading("Rendering", r.Timing())
	if v.Table(2, rows); len(rows) == 0 {
		v.Paragraph(2, tt.Plain, "Scripts change none of its title, description, h1, canonical, robots rules, word count or links.")
	}
	for _, text := range r.Errors {
		v.Paragraph(2, tt.Yellow, "Error: "+v.shortEvidence(text))
	}
	for _, text := range r.Missed {
		v.Paragraph(2, tt.Yellow, "Missed: "+v.shortEvidence(text))
	}
}

func valueCell(text string) tt.Cell {
	if text == "" {
		return tt.Styled(tt.Dim, "none")
	}
	return tt.Text(tt.Fit(text, urlWidth))
}

func (v view) facts(e *report.Explanation) {
	var rows [][]tt.Cell
	add := func(name, value string) { rows = append(rows, []tt.Cell{tt.Styled(tt.Dim, name), tt.Text(value)}) }
	add("state", fmt.Sprintf("%s (%s)", e.State, e.Kind))
	if e.Reason != nil {
		add("reason", string(*e.Reason))
	}
	if e.Status != nil {
		add("status", strconv.Itoa(*e.Status))
	}
	if e.Level != nil {
		add("level", strconv.Itoa(*e.Level))
	}
	if e.Title != nil {
		add("title", tt.Fit(*e.Title, urlWidth))
	}
	if e.Indexable != nil {
		add("indexable", map[bool]string{true: "yes", false: "no"}[*e.Indexable])
	}
	if len(e.Flags) > 0 {
		add("flags", strings.Join(e.Flags, " "))
	}
	if e.Canonical != nil {
		add("canonical", e.Canonical.Display())
	}
	switch r := e.Robots; {
	case r == nil:
	case r.Line == 0:
		add("robots.txt", "allowed: no rule matches")
	default:
		add("robots.txt", fmt.Sprintf("line %d: %s", r.Line, r.Rule))
	}
	v.Table(2, rows)
}
