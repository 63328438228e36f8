package htmlreport

import (
	"math"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// trends finds what to show beside a figure. The zero value has none.
type trends struct{ comparison *report.Comparison }

// trend is a figure's change. Judgement says in a word what its Tone says in colour.
type trend struct {
	Text, Judgement string
	Tone            chart.Tone
}

func (t trends) figure(key string) trend {
	if t.comparison == nil {
		return trend{}
	}
	return newTrend(t.comparison.Trend(key))
}

func (t trends) check(id string) trend {
	if t.comparison == nil {
		return trend{}
	}
	checks := t.comparison.Checks
	if at := slices.IndexFunc(checks, func(c report.CheckTrend) bool { return c.Key == id }); at >= 0 {
		return newTrend(checks[at].Trend)
	}
	return trend{}
}

// newsworthy is false for a figure that stayed, does not compare, or is a time that varied as times do.
func newsworthy(t report.Trend) bool {
	return t.Verdict == report.MovedBetter || t.Verdict == report.MovedWorse || t.Verdict == report.Moved && t.Unit != report.UnitMillis
}

func newTrend(t report.Trend) trend {
	if !newsworthy(t) {
		return trend{}
	}
	shown := trend{Text: "+" + quantity(*t.Change, t.Unit), Tone: chart.Quiet}
	if *t.Change < 0 {
		shown.Text = "−" + quantity(-*t.Change, t.Unit)
	}
	if t.Verdict != report.Moved {
		shown.Judgement, shown.Tone = string(t.Verdict), map[bool]chart.Tone{true: chart.Good, false: chart.Bad}[t.Verdict == report.MovedBetter]
	}
	return shown
}

func quantity(value float64, unit string) string {
	if unit == report.UnitMillis {
		return termtext.Millis(value)
	}
	return termtext.Number(int(math.Round(value)))
}
