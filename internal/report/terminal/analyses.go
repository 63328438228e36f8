package terminal

import (
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/report"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

// Analyses prints what Summary leaves out, apart from the URL groups, which are for Groups.
func Analyses(p *tt.Printer, s *report.Summary, a *report.Analyses) {
	v := view{p, s.Crawl.URL.Origin()}
	v.linkTargets("Least linked", "indexable pages, by the pages that link to them", s.Links.LeastLinked,
		func(t report.Target) tt.Cell { return tt.Figure(t.UniqueInlinks) })
	v.linkTargets("Best link scores", "from 0 to 100", s.Links.BestScored,
		func(t report.Target) tt.Cell { return tenths(t.LinkScore) })
	v.anchorTexts(a.Anchors)
	v.chart("Links by target status", "between the site's pages", s.Links.ByTargetStatus, statusStyle)
	v.chart("External hosts", "by the links to them", s.Links.ExternalHosts, blue)
	v.timePercentiles(s.LoadTimes)
	v.redirectChains("Redirect chains", a.Redirects.Chains)
	v.redirectChains("Redirect loops", a.Redirects.Loops)
	v.duplicateSets("Exact duplicates", a.ExactDuplicates)
	v.duplicateSets("Near duplicates", a.NearDuplicates)
	v.parameterInventory(a.Parameters)
	if a.Groups.Total == 0 && a.Directories.Total > 1 {
		v.groupBreakdown("First directories", a.Directories, "export CRAWL groups --group-by first-directory")
	}
}

// leftOut says how much of a list is not shown, and which command has all of it.
func (v view) leftOut(count int, command string) {
	if count > 0 {
		v.Line(tt.Styled(tt.Dim, fmt.Sprintf("  and %s more; %s lists all", tt.Number(count), command)))
	}
}

func tenths(value *float64) tt.Cell {
	if value == nil {
		return tt.Cell{Text: "-", Style: tt.Dim, Right: true}
	}
	return tt.Cell{Text: fmt.Sprintf("%.1f", *value), Right: true}
}

func millisCell(ms float64) tt.Cell { return tt.Cell{Text: tt.Millis(ms), Right: true} }

// figureHeads heads a column of names and then columns of figures.
func figureHeads(names ...string) []tt.Cell {
	heads := []tt.Cell{{}}
	for _, name := range names {
		heads = append(heads, tt.Cell{Text: name, Style: tt.Dim, Right: true})
	}
	return heads
}

func (v view) linkTargets(title, remark string, targets []report.Target, figure func(report.Target) tt.Cell) {
	if len(targets) == 0 {
		return
	}
	v.Heading(title, remark)
	var rows [][]tt.Cell
	for _, t := range targets {
		rows = append(rows, []tt.Cell{figure(t), tt.Text(v.url(t.URL))})
	}
	v.Table(2, rows)
}

func (v view) anchorTexts(targets excerpt.List[report.AnchoredTarget]) {
	if targets.Total == 0 {
		return
	}
	v.Heading("Anchor texts", "of the most linked pages")
	for _, t := range targets.Items {
		var texts []string
		for _, text := range first(t.Texts.Items) {
			name := "no text"
			if text.Name != "" {
				name = quoted(text.Name)
			}
			texts = append(texts, tt.Number(text.Count)+" × "+name)
		}
		if more := t.Texts.Total - len(texts); more > 0 {
			texts = append(texts, "and "+tt.Count(more, "other text"))
		}
		v.Line(tt.Text("  " + v.url(t.URL)))
		v.Paragraph(6, tt.Dim, strings.Join(texts, ", "))
	}
	v.leftOut(targets.Omitted(), "export CRAWL links")
}

func (v view) timePercentiles(t report.LoadTimes) {
	if t.Pages == 0 {
		return
	}
	row := func(name string, p report.Percentiles) []tt.Cell {
		return []tt.Cell{tt.Text(name), millisCell(p.P50), millisCell(p.P90), millisCell(p.P99), millisCell(p.Max)}
	}
	v.Heading("Load time percentiles", "of "+tt.Count(t.Pages, "page"))
	v.Table(2, [][]tt.Cell{figureHeads("50%", "90%", "99%", "slowest"), row("First byte", t.FirstByte), row("Whole page", t.Load)})
	v.Heading("Slowest pages", "")
	var rows [][]tt.Cell
	for _, slow := range t.Slowest {
		rows = append(rows, []tt.Cell{millisCell(slow.LoadMS), tt.Text(v.url(slow.URL))})
	}
	v.Table(2, rows)
}

func (v view) redirectChains(title string, chains excerpt.List[report.RedirectChain]) {
	if chains.Total == 0 {
		return
	}
	v.Heading(title, tt.Number(chains.Total))
	for _, chain := range chains.Items {
		indent := "  "
		for _, step := range chain.Steps {
			v.Line(tt.Text(indent), tt.Styled(statusStyle(step.Answer), step.Answer), tt.Text(" "+v.url(step.URL)))
			indent = "    → "
		}
		if more := chain.Hops + 1 - len(chain.Steps); more > 0 {
			v.Line(tt.Styled(tt.Dim, indent+tt.Count(more, "more hop")))
		}
	}
	v.leftOut(chains.Omitted(), "export CRAWL redirects")
}

func (v view) duplicateSets(title string, sets excerpt.List[report.DuplicateSet]) {
	if sets.Total == 0 {
		return
	}
	v.Heading(title, tt.Count(sets.Total, "set"))
	var rows [][]tt.Cell
	for _, set := range sets.Items {
		size, shown := tt.Cell{Text: tt.Count(set.Pages.Total, "page"), Right: true}, first(set.Pages.Items)
		for _, u := range shown {
			rows, size = append(rows, []tt.Cell{size, tt.Text(v.url(u))}), tt.Cell{}
		}
		if more := set.Pages.Total - len(shown); more > 0 {
			rows = append(rows, []tt.Cell{{}, tt.Styled(tt.Dim, "and "+tt.Number(more)+" more")})
		}
	}
	v.Table(2, rows)
	v.leftOut(sets.Omitted(), "export CRAWL duplicates")
}

func (v view) parameterInventory(parameters excerpt.List[report.Parameter]) {
	if parameters.Total == 0 {
		return
	}
	v.Heading("Parameters", "in the URLs of pages")
	rows := [][]tt.Cell{figureHeads("URLs", "values", "paths", "fetched", "indexable", "canonicalized")}
	for _, p := range parameters.Items {
		rows = append(rows, []tt.Cell{
			tt.Text(tt.Fit(p.Name, textWidth/2)), tt.Figure(p.URLs), tt.Figure(p.DistinctValues), tt.Figure(p.Paths),
			tt.Figure(p.Fetched), tt.Figure(p.Indexable), tt.Figure(p.Canonicalized),
		})
	}
	v.Table(2, rows)
	v.leftOut(parameters.Omitted(), "export CRAWL parameters")
}
