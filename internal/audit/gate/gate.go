// Package gate decides whether an audit fails a build, and writes it in the forms that CI systems read.
package gate

import (
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// Listed is the most findings of a check that any form but JSON shows.
const Listed = junitListed

// Audit is an audit with its findings, those of one check together.
type Audit struct {
	*audit.Result
	Findings []Finding `json:"findings"`
	// Omitted counts, by check, the findings that are not in Findings, although any baseline lacks them.
	Omitted map[string]int `json:"-"`
	// Cautions say where the crawl, or the baseline, does not cover the site.
	Cautions []string `json:"cautions"`
	// Baseline and Gate are null without --baseline and --fail-on.
	Baseline *Baseline `json:"baseline"`
	Gate     *Verdict  `json:"gate"`
}

// Finding is a finding, set against any baseline.
type Finding struct {
	audit.Finding
	// New says that the baseline lacks it. It is left out without a baseline.
	New *bool `json:"new,omitempty"`
}

// Known reports whether the baseline has it too.
func (f Finding) Known() bool { return f.New != nil && !*f.New }

// Baseline counts the findings against those of an earlier crawl.
type Baseline struct {
	Crawl string `json:"crawl"`
	// New includes NewlyChecked, which the baseline could not have found: a gate lets pass only what it knows.
	New          int `json:"new"`
	NewlyChecked int `json:"newly_checked"`
	Known        int `json:"known"`
	Fixed        int `json:"fixed"`
	NotRechecked int `json:"not_rechecked"`
}

// Outcome is how a gate came out.
type Outcome string

// The outcomes.
const (
	Passed    Outcome = "passed"
	Failed    Outcome = "failed"
	Undecided Outcome = "undecided" // the crawl saw too little to go by
)

// Verdict is a gate's decision.
type Verdict struct {
	FailOn  audit.Severity `json:"fail_on"`
	Outcome Outcome        `json:"outcome"`
	// Failing counts the findings that fail it.
	Failing int    `json:"failing"`
	Message string `json:"message"`
}

// Flaws are the reasons why a crawl cannot pass a gate. Each is empty or a sentence without its full stop.
type Flaws struct {
	// CutOff is for a crawl that stopped unasked, and Empty for one that read no page.
	CutOff, Empty string
}

// Decide sets the verdict. Findings of a severity or a graver one fail the gate, unless the baseline has them.
func (a *Audit) Decide(failOn audit.Severity, flaws Flaws) {
	v := &Verdict{FailOn: failOn}
	a.Gate = v
	for _, f := range a.Findings {
		if a.Fails(f) {
			v.Failing++
		}
	}
	for _, o := range a.Checks {
		if o.Severity.Compare(failOn) <= 0 {
			v.Failing += a.Omitted[o.Check]
		}
	}
	noun := "finding"
	if a.Baseline != nil {
		noun = "new finding"
	}
	level := fmt.Sprintf("of severity %s", failOn)
	if failOn != audit.Error {
		level += " or graver"
	}
	switch {
	case flaws.CutOff != "":
		v.Outcome, v.Message = Undecided, "The gate cannot pass: "+flaws.CutOff+"."
	case v.Failing > 0:
		v.Outcome, v.Message = Failed, fmt.Sprintf("The gate failed: %s %s.", termtext.Count(v.Failing, noun), level)
	case flaws.Empty != "":
		v.Outcome, v.Message = Undecided, "The gate cannot pass: "+flaws.Empty+"."
	default:
		v.Outcome, v.Message = Passed, fmt.Sprintf("The gate passed: no %s %s.", noun, level)
	}
}

// Fails reports whether a finding fails the gate. Without a gate, any does that the baseline lacks.
func (a *Audit) Fails(f Finding) bool {
	return !f.Known() && (a.Gate == nil || f.Severity.Compare(a.Gate.FailOn) <= 0)
}

// Unknown returns the findings that are not in the baseline, by the check's id. It lists the first of them.
func (a *Audit) Unknown() map[string]excerpt.List[Finding] {
	byCheck := map[string]excerpt.List[Finding]{}
	for check, omitted := range a.Omitted {
		byCheck[check] = excerpt.List[Finding]{Total: omitted}
	}
	for _, f := range a.Findings {
		if list := byCheck[f.Check]; !f.Known() {
			if list.Total++; len(list.Items) < Listed {
				list.Items = append(list.Items, f)
			}
			byCheck[f.Check] = list
		}
	}
	return byCheck
}

// Count words a number of findings that are not in the baseline.
func (a *Audit) Count(n int) string {
	if a.Baseline != nil {
		return termtext.Count(n, "new finding")
	}
	return termtext.Count(n, "finding")
}

// lines has a line for each of the first findings. A CI system's viewer shows no control characters.
func lines(findings excerpt.List[Finding], listed int) []string {
	var out []string
	for _, f := range findings.Items[:min(len(findings.Items), listed)] {
		out = append(out, termtext.Clean(string(f.URL)+" "+f.Evidence))
	}
	if more := findings.Total - listed; more > 0 {
		out = append(out, fmt.Sprintf("and %s more; crawlgauge audit --check %s lists all", termtext.Number(more), findings.Items[0].Check))
	}
	return out
}
