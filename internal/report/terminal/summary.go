package terminal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/report"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

const (
	// listed is how many entries of a list a screen has room for.
	listed = 5
	// levelsListed is how many levels get a bar of their own.
	levelsListed = 12
)

// Overview prints a crawl's summary, and with full all its analyses.
func Overview(p *tt.Printer, o *report.Overview, full bool) {
	s := o.Summary
	v := view{p, s.Crawl.URL.Origin()}
	v.head(s, o.ClusterProject)
	Priorities(p, s.Audit, v.origin)
	if o.Comparison != nil {
		Trends(p, o.Comparison)
	}
	v.totals(s)
	v.levels(s.Levels)
	v.chart("Status codes", "", s.Statuses, statusStyle)
	v.chart("Indexability", "", s.Indexability, indexabilityStyle)
	v.sitemaps(s.Sitemaps)
	v.links(s.Links)
	v.loadTimes(s.LoadTimes)
	v.texts("Titles", s.Titles)
	v.texts("Descriptions", s.Descriptions)
	v.broken(s.Broken)
	v.skipped(s)
	if o.Analyses != nil {
		Groups(p, o.Analyses)
	}
	if full {
		Analyses(p, s, o.Analyses)
	}
	v.Line()
	ref := tt.Word(s.Crawl.Ref())
	next := [][]tt.Cell{
		{tt.Styled(tt.Dim, "All findings:"), tt.Text("crawlgauge audit " + ref)},
		{tt.Styled(tt.Dim, "As a web page:"), tt.Text("crawlgauge report " + ref)},
		{tt.Styled(tt.Dim, "Every page:"), tt.Text("crawlgauge export " + ref + " pages -o pages.csv")},
		{tt.Styled(tt.Dim, "One URL:"), tt.Text("crawlgauge explain " + ref + " URL")},
	}
	if s.Crawl.FromList {
		next = append(next, []tt.Cell{tt.Styled(tt.Dim, "Listed URLs:"), tt.Text("crawlgauge migration " + ref)})
	}
	if o.ClusterProject != "" {
		next = slices.Insert(next, 0, []tt.Cell{tt.Styled(tt.Dim, "Copy it here first:"), tt.Text("crawlgauge cluster fetch " + ref)})
	}
	v.Table(0, next)
}

func (v view) head(s *report.Summary, clusterProject string) {
	a := s.Crawl
	v.Line(tt.Styled(tt.Bold, a.Name), tt.Text("  "), tt.Styled(tt.Cyan, a.URL.Display()))
	text, next, style := ending(a)
	if clusterProject != "" {
		next = strings.Replace(next, resumeCommand, "crawlgauge project crawl "+tt.Word(clusterProject)+" --resume ", 1)
	}
	v.Line(tt.Text(fmt.Sprintf("%s in %s. ", tt.Count(a.PagesRequested, "page"), seconds(a.DurationSeconds))), tt.Styled(style, text))
	if a.Note != "" {
		v.Paragraph(0, tt.Red, a.Note+".")
	}
	if next != "" {
		v.Line(tt.Styled(style, "To go on: "), tt.Text(next))
	}
	if needs := s.NeedsRendering; needs != nil {
		v.Line()
		v.Line(tt.Styled(tt.Bold, "This site needs rendering."))
		v.Paragraph(0, tt.Yellow, needs.Message)
		v.Line(tt.Styled(tt.Yellow, "To see all of it: "), tt.Text(needs.Command))
	}
	for _, hint := range s.Hints {
		v.Paragraph(0, tt.Yellow, hint)
	}
}

func (v view) totals(s *report.Summary) {
	v.Line()
	rows := [][]tt.Cell{{{}}}
	for _, name := range []string{"found", "fetched", "failed", "skipped", "pending"} {
		rows[0] = append(rows[0], tt.Cell{Text: name, Style: tt.Dim, Right: true})
	}
	for i, states := range []report.States{s.Pages, s.Resources, s.External} {
		rows = append(rows, []tt.Cell{
			tt.Text([]string{"Pages", "Resources", "External"}[i]), tt.Figure(states.Total), tt.Figure(states.Fetched),
			tt.Figure(states.Failed), tt.Figure(states.Skipped), tt.Figure(states.Pending),
		})
	}
	v.Table(2, rows)
	if s.Hidden > 0 {
		v.Paragraph(2, tt.Dim, fmt.Sprintf("The output filter hides %s; --hide none shows all.", tt.Count(s.Hidden, "URL")))
	}
	if t := s.Transfer; t.NotModified > 0 {
		v.Paragraph(2, tt.Plain, fmt.Sprintf("%s answered 304 Not Modified, which saved %s.", tt.Count(t.NotModified, "URL"), tt.Bytes(t.SavedBytes)))
	}
	if s.Transfer.Truncated > 0 {
		v.Paragraph(2, tt.Yellow, fmt.Sprintf("%s hit a limit or broke off, and got the flag truncated.", tt.Count(s.Transfer.Truncated, "URL")))
	}
}

func (v view) levels(levels []report.Level) {
	if len(levels) == 0 {
		return
	}
	if len(levels) > levelsListed {
		deeper := levels[levelsListed:]
		levels = slices.Clone(levels[:levelsListed])
		for _, l := range deeper {
			levels[levelsListed-1].Pages += l.Pages
			levels[levelsListed-1].Fetched += l.Fetched
		}
		defer v.Paragraph(2, tt.Dim, fmt.Sprintf("The last bar includes the deeper levels, down to %d.", deeper[len(deeper)-1].Level))
	}
	v.Heading("Pages by level", "clicks from the entry page")
	var bars []tt.Bar
	for _, l := range levels {
		bar := tt.Bar{Label: strconv.Itoa(l.Level), Value: l.Pages, Style: tt.Blue}
		if l.Fetched < l.Pages {
			bar.Note = tt.Number(l.Fetched) + " fetched"
		}
		bars = append(bars, bar)
	}
	v.Bars(bars)
}

func indexabilityStyle(name string) tt.Style {
	switch name {
	case report.Indexable:
		return tt.Green
	case report.Error:
		return tt.Red
	default:
		return tt.Yellow
	}
}

func blue(string) tt.Style { return tt.Blue }

// chart prints a bar for each tally, leaving out empty ones at either end.
func (v view) chart(title, remark string, tallies []report.Tally, style func(string) tt.Style) {
	for len(tallies) > 0 && tallies[0].Count == 0 {
		tallies = tallies[1:]
	}
	for len(tallies) > 0 && tallies[len(tallies)-1].Count == 0 {
		tallies = tallies[:len(tallies)-1]
	}
	if len(tallies) == 0 {
		return
	}
	v.Heading(title, remark)
	bars := make([]tt.Bar, len(tallies))
	for i, t := range tallies {
		bars[i] = tt.Bar{Label: t.Name, Value: t.Count, Style: style(t.Name)}
	}
	v.Bars(bars)
}

func (v view) links(l report.Links) {
	v.chart("Internal links", tt.Number(l.Internal)+" in all; pages by how many they have", l.InternalPerPage, blue)
	v.chart("External links", tt.Number(l.External)+" in all; pages by how many they have", l.ExternalPerPage, blue)
	if len(l.MostLinked) == 0 {
		return
	}
	v.Heading("Most linked", "by the pages that link to them")
	var rows [][]tt.Cell
	for _, t := range first(l.MostLinked) {
		rows = append(rows, []tt.Cell{tt.Figure(t.UniqueInlinks), tt.Text(v.url(t.URL))})
	}
	v.Table(2, rows)
}

func first[T any](items []T) []T { return items[:min(len(items), listed)] }

func (v view) loadTimes(t report.LoadTimes) {
	v.chart("Load times", fmt.Sprintf("median %s, 90%% within %s", tt.Millis(t.Load.P50), tt.Millis(t.Load.P90)), t.Bands, blue)
	if len(t.Slowest) > 0 {
		v.Line(tt.Styled(tt.Dim, fmt.Sprintf("  slowest: %s %s", tt.Millis(t.Slowest[0].LoadMS), v.url(t.Slowest[0].URL))))
	}
}

func (v view) texts(title string, t report.Texts) {
	if t.Unique+t.Duplicate+t.Missing == 0 {
		return
	}
	duplicate := tt.Bar{Label: "duplicate", Value: t.Duplicate, Style: tt.Yellow}
	if len(t.MostRepeated) > 0 {
		duplicate.Note = fmt.Sprintf("%s × “%s”", tt.Number(t.MostRepeated[0].Pages), tt.Fit(t.MostRepeated[0].Text, textWidth/2))
	}
	v.Heading(title, "of indexable pages")
	v.Bars([]tt.Bar{{Label: "unique", Value: t.Unique, Style: tt.Green}, duplicate, {Label: "missing", Value: t.Missing, Style: tt.Red}})
}

func (v view) broken(b report.Broken) {
	var counts []string
	for i, n := range []int{b.Pages, b.Resources, b.External} {
		if n > 0 {
			counts = append(counts, tt.Count(n, []string{"page", "resource", "external URL"}[i]))
		}
	}
	if len(counts) == 0 {
		counts = []string{"none"}
	}
	v.Heading("Broken links", strings.Join(counts, ", "))
	for _, t := range b.Targets {
		line := []tt.Cell{tt.Text("  "), tt.Styled(tt.Red, t.Answer), tt.Text(" " + v.url(t.URL))}
		if t.Linked != t.URL {
			line = append(line, tt.Styled(tt.Dim, "  by redirect from "+v.url(t.Linked)))
		}
		v.Line(line...)
		if len(t.Sources) == 0 {
			continue
		}
		s := t.Sources[0]
		where := fmt.Sprintf("on %s: %s", v.url(s.URL), place(s.Type, s.Anchor, s.Position, s.Follow))
		if t.Referrers > 1 {
			where += fmt.Sprintf(", and on %s more", tt.Number(t.Referrers-1))
		}
		v.Paragraph(6, tt.Dim, where)
	}
	if more := b.Total() - len(b.Targets); more > 0 {
		v.Line(tt.Styled(tt.Dim, fmt.Sprintf("  and %s more, which are among the findings", tt.Number(more))))
	}
	if b.Unverified > 0 {
		v.Paragraph(2, tt.Dim, fmt.Sprintf("Could not verify %s that turned the crawler away.", tt.Count(b.Unverified, "URL")))
	}
}

func (v view) skipped(s *report.Summary) {
	if len(s.Skipped) > 0 {
		v.Heading("Skipped", "the site's URLs that were not requested")
		var bars []tt.Bar
		for _, skip := range s.Skipped {
			bars = append(bars, tt.Bar{Label: string(skip.Reason), Value: skip.Count, Style: tt.Blue, Note: tt.Fit(skip.Detail, textWidth)})
		}
		v.Bars(bars)
	}
	if slices.ContainsFunc(s.Skipped, func(skip report.Skip) bool { return skip.Reason == page.ByRobots }) {
		v.Paragraph(2, tt.Dim, "A search engine cannot see noindex on a disallowed page, so it may still list the URL.")
	}
	if len(s.Traps) > 0 {
		v.Heading("Traps", "URL spaces without end")
	}
	for _, t := range first(s.Traps) {
		v.Line(tt.Text("  " + tt.Fit(strings.TrimPrefix(t.Pattern, v.origin), urlWidth)))
		v.Line(tt.Styled(tt.Dim, fmt.Sprintf("      began at %s; %s skipped by %s", v.url(t.FirstURL), tt.Count(t.Skipped, "URL"), t.Detail)))
	}
}
