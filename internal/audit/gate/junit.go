package gate

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// junitListed keeps a report within the few megabytes that CI systems accept.
const junitListed = 100

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	Failure *junitNote `xml:"failure"`
	Error   *junitNote `xml:"error"`
	Skipped *junitNote `xml:"skipped"`
	Output  string     `xml:"system-out,omitempty"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

func (n *junitCounts) count(c junitCase) {
	n.Tests++
	switch {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}

func (r *junitReport) add(topic string, c junitCase) {
	at := slices.IndexFunc(r.Suites, func(s junitSuite) bool { return s.Name == topic })
	if at < 0 {
		at, r.Suites = len(r.Suites), append(r.Suites, junitSuite{junitCounts: junitCounts{Name: topic}})
	}
	c.Class = "crawlgauge." + topic
	r.Suites[at].Cases = append(r.Suites[at].Cases, c)
	r.Suites[at].count(c)
	r.count(c)
}

// WriteJUnit writes a suite for each topic and a test for each check, after one for the crawl itself.
// encoding/xml replaces the characters that XML cannot hold.
func (a *Audit) WriteJUnit(w io.Writer) error {
	report := junitReport{junitCounts: junitCounts{Name: "crawlgauge"}}
	crawl := junitCase{Name: "crawl", Output: termtext.Clean(strings.Join(a.Cautions, " "))}
	if a.Gate != nil && a.Gate.Outcome == Undecided {
		crawl.Error = &junitNote{Message: termtext.Clean(a.Gate.Message)}
	}
	report.add("Crawl", crawl)
	unknown := a.Unknown()
	for _, check := range audit.Checks() {
		if at := slices.IndexFunc(a.Checks, func(o audit.Outcome) bool { return o.Check == check.ID }); at >= 0 {
			report.add(check.Topic, a.junitCase(check, a.Checks[at], unknown[check.ID]))
		}
	}
	encoded, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, encoded)
	}
	return err
}

func (a *Audit) junitCase(check audit.Check, o audit.Outcome, unknown excerpt.List[Finding]) junitCase {
	c, listed := junitCase{Name: check.ID}, lines(unknown, junitListed)
	switch {
	case unknown.Total > 0 && a.Fails(unknown.Items[0]):
		c.Failure = &junitNote{
			Message: check.Title + ": " + a.Count(unknown.Total), Type: string(check.Severity),
			Text: strings.Join(append(listed, "", "Why: "+check.Why, "Fix: "+check.Fix), "\n"),
		}
	case unknown.Total > 0:
		c.Output = strings.Join(append([]string{a.Count(unknown.Total) + " below the gate's severity:"}, listed...), "\n")
	case o.Status == audit.Found:
		c.Output = termtext.Count(o.Findings, "finding") + " that the baseline has too"
	case o.Status != audit.Passed:
		c.Skipped = &junitNote{Message: strings.ReplaceAll(string(o.Status), "-", " ")}
		if o.Status == audit.NotChecked {
			c.Skipped.Message += ": " + termtext.Clean(cmp.Or(o.Note, "the crawl lacks what it would take"))
		}
	}
	return c
}
