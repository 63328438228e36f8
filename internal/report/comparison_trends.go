package report

import (
	"math"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/compare"
)

// Direction says what it means when a figure rises.
type Direction string

// The directions.
const (
	UpIsGood    Direction = "good"
	UpIsBad     Direction = "bad"
	UpIsNeutral Direction = "neutral"
)

// Movement is the verdict on a trend.
type Movement string

// The movements.
const (
	MovedNot      Movement = "same"
	MovedBetter   Movement = "better"
	MovedWorse    Movement = "worse"
	Moved         Movement = "changed" // neither better nor worse, or by no more than a time varies anyway
	NotComparable Movement = "not-comparable"
)

// The units of trends, besides the things that are counted.
const (
	UnitMillis  = "ms"
	UnitSeconds = "seconds"
	UnitBytes   = "bytes"
)

// Trend is one figure in two crawls.
type Trend struct {
	Key   string `json:"key"`
	Topic string `json:"topic"`
	Label string `json:"label"`
	Unit  string `json:"unit"`
	// Old and New are null where a crawl has no such figure, and Change is null with either.
	Old     *float64  `json:"old"`
	New     *float64  `json:"new"`
	Change  *float64  `json:"change"`
	Up      Direction `json:"up"`
	Verdict Movement  `json:"verdict"`
}

// Differs reports whether the crawls have different figures.
func (t Trend) Differs() bool {
	return (t.Old == nil) != (t.New == nil) || t.Change != nil && *t.Change != 0
}

// A time must move by both of these to be better or worse: two crawls of an unchanged site differ by less.
const (
	noiseMillis = 50
	noiseShare  = 0.2
)

// judged fills in the change and the verdict.
func (t Trend) judged(sound bool) Trend {
	if t.Old != nil && t.New != nil {
		t.Change = new(math.Round((*t.New-*t.Old)*1000) / 1000)
	}
	switch {
	case !sound || t.Change == nil:
		t.Verdict = NotComparable
	case *t.Change == 0:
		t.Verdict = MovedNot
	case t.Up == UpIsNeutral, t.Unit == UnitMillis && math.Abs(*t.Change) < max(noiseMillis, noiseShare**t.Old):
		t.Verdict = Moved
	case (*t.Change > 0) == (t.Up == UpIsGood):
		t.Verdict = MovedBetter
	default:
		t.Verdict = MovedWorse
	}
	return t
}

// doubt takes back the verdict on a count of findings that moved only by what a crawl missed.
func (t *Trend) doubt(added, fixed int) {
	if t.Verdict == MovedBetter && fixed <= added || t.Verdict == MovedWorse && added <= fixed {
		t.Verdict = NotComparable
	}
}

// doubtAuditTrends takes back the verdicts that are owed to findings going out of sight.
func (c *Comparison) doubtAuditTrends(deindexed bool) {
	added, fixed, unknown := c.Findings.New, c.Findings.Fixed, c.Findings.NotRechecked
	for i := range c.Trends {
		switch t := &c.Trends[i]; t.Key {
		case "errors":
			t.doubt(added.Errors, fixed.Errors)
		case "warnings":
			t.doubt(added.Warnings, fixed.Warnings)
		case "notices":
			t.doubt(added.Notices, fixed.Notices)
		case "health":
			if t.Verdict == MovedBetter && (deindexed || fixed.Errors+fixed.Warnings == 0 && unknown.Errors+unknown.Warnings > 0) {
				t.Verdict = NotComparable
			}
		case "titles_missing", "titles_duplicate", "descriptions_missing", "descriptions_duplicate":
			// Each counts what the check of nearly its name finds.
			check := strings.Replace(t.Key, "s_", "-", 1)
			if t.Verdict == MovedBetter && (deindexed || unknown.ByCheck[check] > 0 && fixed.ByCheck[check] <= added.ByCheck[check]) {
				t.Verdict = NotComparable
			}
		}
	}
}

// CheckTrend is the number of one check's findings in two crawls. Its key is the check's id, its label the title.
type CheckTrend struct {
	Trend
	Severity audit.Severity `json:"severity"`
	// The rest count its findings as Comparison.Findings sorts them.
	NewFindings  int `json:"new_findings"`
	Fixed        int `json:"fixed"`
	NotRechecked int `json:"not_rechecked"`
	NewlyChecked int `json:"newly_checked"`
}

func checkTrends(then, now *audit.Result, pair *compare.Pair, c *Comparison) []CheckTrend {
	count := func(o audit.Outcome) *float64 {
		if o.Status == audit.NotChecked || o.Status == audit.Muted {
			return nil
		}
		return new(float64(o.Findings))
	}
	before, f := map[string]*float64{}, c.Findings
	for _, o := range then.Checks {
		before[o.Check] = count(o)
	}
	var trends []CheckTrend
	for _, o := range now.Checks {
		t := CheckTrend{
			Trend:    Trend{Key: o.Check, Topic: o.Topic, Label: o.Title, Unit: "findings", Old: before[o.Check], New: count(o), Up: UpIsBad},
			Severity: o.Severity, NewFindings: f.New.ByCheck[o.Check], Fixed: f.Fixed.ByCheck[o.Check],
			NotRechecked: f.NotRechecked.ByCheck[o.Check], NewlyChecked: f.NewlyChecked.ByCheck[o.Check],
		}
		t.Trend = t.judged(c.Comparable && pair.SameThresholds(o.Check))
		t.doubt(t.NewFindings, t.Fixed)
		trends = append(trends, t)
	}
	return trends
}
