package tools

import (
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/bots"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

const (
	// targetColumns is how many tested URLs get a column in the table of crawlers.
	targetColumns = 3
	// linesShown bounds the listing of a file.
	linesShown = 2000
)

type robotsForm struct {
	Source                    string
	URL, Text, Agent, Targets field
}

func newRobotsForm(e *entered) robotsForm {
	e.prefix = "robots"
	agents := []choice{{"Googlebot", "Googlebot"}}
	for _, b := range bots.All() {
		if b.Name != agents[0].Value {
			agents = append(agents, choice{b.Name, b.Name})
		}
	}
	slices.SortFunc(agents[1:], func(a, b choice) int { return strings.Compare(strings.ToLower(a.Text), strings.ToLower(b.Text)) })
	return robotsForm{
		Source: e.source(),
		URL:    e.fill(field{Name: "url", Label: "Site", Example: "example.com", Help: "Its /robots.txt is fetched. A page’s URL also tests that page."}),
		Text:   e.fill(field{Name: "text", Rows: 8, Label: "Contents", Example: "User-agent: *", Help: "The text of a robots.txt. Nothing is requested."}),
		Agent: e.fill(field{Name: "agent", Label: "Crawler", Choices: slices.Insert(agents, 1, choice{"*", "Any other crawler"}),
			Help: "A crawler obeys only the group that names it, and otherwise that of User-agent: *."}),
		Targets: e.fill(field{Name: "targets", Rows: 2, Label: "URLs to test", Example: "/cart", Help: "One URL or path a line. Each verdict names the line that decides it."}),
	}
}

// judgedView shows a file's problems, and who may fetch what.
type judgedView struct {
	Check    report.RobotsCheck
	Test     *report.RobotsTest
	Warnings []string
	Columns  []report.RobotsResult
	Lines    []numbered
}

type numbered struct {
	Number int
	Text   string
}

// Remark says how far a crawler can be relied on.
func (judgedView) Remark(b bots.Bot) string {
	return map[bots.Answer]string{bots.No: "ignores robots.txt", bots.Unknown: "may not obey"}[b.ObeysRobots]
}

func newJudgedView(j *projects.RobotsJudged) *judgedView {
	v := &judgedView{Check: *j.Check, Test: j.Test, Warnings: rewordAll(j.Test.Warnings), Columns: j.Test.Results[:min(len(j.Test.Results), targetColumns)]}
	v.Check.Problems = each(v.Check.Problems, func(p robots.Problem) robots.Problem {
		p.Message, p.Fix = reword(p.Message), reword(p.Fix)
		return p
	})
	return v
}

type robotsCheckView struct {
	Form   robotsForm
	Judged *judgedView
}

func (s screens) checkRobots(w http.ResponseWriter, r *http.Request) error {
	e := &entered{values: r.PostForm}
	request := projects.RobotsRequest{Agent: e.values.Get("agent"), Targets: e.urls("targets")}
	var needed error
	if e.source() == "text" {
		request.Text, needed = editable(e.values.Get("text")), &setup.Problem{Setting: "text", Message: "paste the robots.txt to check"}
	} else {
		request.URL, needed = strings.TrimSpace(e.values.Get("url")), &setup.Problem{Setting: "url", Message: "give a site’s address"}
	}
	var v robotsCheckView
	if strings.TrimSpace(request.URL+request.Text) == "" {
		_ = e.take(needed) // It is the user's.
	} else if judged, err := s.JudgeRobots(r.Context(), request); err == nil {
		v.Judged = newJudgedView(judged)
		for line := range strings.Lines(editable(judged.Text)) {
			if len(v.Judged.Lines) == linesShown {
				break
			}
			v.Judged.Lines = append(v.Judged.Lines, numbered{len(v.Judged.Lines) + 1, strings.TrimSuffix(line, "\n")})
		}
	} else if err := e.take(err); err != nil {
		return err
	}
	v.Form = newRobotsForm(e)
	return s.showCheck(w, r, "Test a robots.txt", "robots-check", v, e)
}
