package terminal

import (
	"math"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/report"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

// Trends prints a comparison in short, as a section of the new crawl's summary.
func Trends(p *tt.Printer, c *report.Comparison) {
	v := view{p, c.New.URL.Origin()}
	v.Heading("Since the previous crawl", countAnd(c.Old.Started.Local().Format("2006-01-02 15:04"), comparability(c)))
	for _, w := range c.Warnings {
		v.Paragraph(2, tt.Yellow, w.Message)
	}
	var rows [][]tt.Cell
	for _, key := range headlineTrends() {
		rows = append(rows, trendRow(c.Trend(key)))
	}
	v.Table(2, rows)
	v.changeCounts(c)
	v.Line(tt.Styled(tt.Dim, "  In full: crawlgauge compare "+tt.Word(c.Old.Ref())+" "+tt.Word(c.New.Ref())))
}

// headlineTrends are shown even when they did not move.
func headlineTrends() []string {
	return []string{"health", "errors", "warnings", "notices", "pages_fetched", "broken_pages", "load_p50_ms"}
}

func comparability(c *report.Comparison) string {
	if c.Comparable {
		return ""
	}
	return "not comparable, as the crawls covered different ground"
}

// figureTrends leaves out what did not move, and the details that move in every crawl or along with others.
func (v view) figureTrends(c *report.Comparison) {
	var rows [][]tt.Cell
	for _, t := range c.Trends {
		detail := t.Topic == "Load times" || t.Topic == "Crawl" || strings.Contains(t.Key, "_per_page_") ||
			t.Topic == "Levels" && !strings.HasSuffix(t.Key, "_pages")
		judged := t.Verdict == report.MovedBetter || t.Verdict == report.MovedWorse
		if slices.Contains(headlineTrends(), t.Key) || t.Differs() && (judged || !detail) {
			rows = append(rows, trendRow(t))
		}
	}
	remark := comparability(c)
	if remark == "" {
		remark = "those that moved; --json has all"
	}
	v.Heading("Figures", remark)
	v.Table(2, rows)
}

func (v view) checkTrends(c *report.Comparison) {
	var rows [][]tt.Cell
	for _, t := range c.Checks {
		var parts []string
		for i, n := range []int{t.NewFindings, t.Fixed, t.NotRechecked, t.NewlyChecked} {
			if n > 0 {
				parts = append(parts, tt.Number(n)+" "+[]string{"new", "fixed", "not rechecked", "newly checked"}[i])
			}
		}
		if t.Label = t.Key; len(parts) > 0 {
			rows = append(rows, slices.Concat([]tt.Cell{severityCell(t.Severity)}, trendRow(t.Trend), []tt.Cell{tt.Styled(tt.Dim, strings.Join(parts, ", "))}))
		}
	}
	if len(rows) > 0 {
		v.Heading("Checks", "those whose findings differ")
		v.Table(2, rows)
	}
}

// trendRow says better or worse in words too, for output without colour.
func trendRow(t report.Trend) []tt.Cell {
	change, verdict := tt.Cell{Right: true}, tt.Cell{}
	if t.Change != nil && *t.Change != 0 {
		change.Text = map[bool]string{true: "+", false: "-"}[*t.Change > 0] + trendValue(new(math.Abs(*t.Change)), t.Unit)
	}
	switch t.Verdict {
	case report.MovedBetter:
		change.Style, verdict = tt.Green, tt.Styled(tt.Green, string(t.Verdict))
	case report.MovedWorse:
		change.Style, verdict = tt.Red, tt.Styled(tt.Red, string(t.Verdict))
	default:
		change.Style = tt.Dim
	}
	return []tt.Cell{
		tt.Text(t.Label), {Text: trendValue(t.Old, t.Unit), Right: true}, tt.Styled(tt.Dim, "→"), {Text: trendValue(t.New, t.Unit), Right: true}, change, verdict,
	}
}

func trendValue(value *float64, unit string) string {
	switch {
	case value == nil:
		return "?"
	case unit == report.UnitMillis:
		return tt.Millis(*value)
	case unit == report.UnitSeconds:
		return seconds(*value)
	case unit == report.UnitBytes:
		return tt.Bytes(int64(*value))
	default:
		return tt.Number(int(*value))
	}
}
