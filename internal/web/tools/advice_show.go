package tools

import (
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/report/logview"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// lostShown is how many of the pages that a withheld rule would lose are named.
const lostShown = 5

type adviceView struct {
	botsView
	*advise.Written
	Notes     []string
	Saved     []saving
	Rules     []ruleView
	Withheld  []advise.WithheldRule
	DiffLines []diffLine
	// Others are the verdicts that led to no rule.
	Others  []advise.Verdict
	Servers []server
}

type saving struct{ Name, Share, Amount string }

type ruleView struct {
	advise.AdvisedRule
	Requests int
}

type diffLine struct{ Tone, Text string }

type server struct {
	Name  string
	Parts []advise.SnippetPart
}

func (s screens) showAdvice(w http.ResponseWriter, r *http.Request) error {
	b, err := s.bots(r)
	if err != nil {
		return err
	}
	a := b.Advice
	v := adviceView{
		botsView: newBotsView(r, b.Logs, "/advice", &entered{}), Written: a,
		Notes: rewordNotes(slices.Concat(a.Notes, a.Savings.Notes)), Saved: savings(a.Savings), DiffLines: diffLines(a.Diff),
		Rules: each(a.Rules, func(r advise.AdvisedRule) ruleView { return ruleView{r, requestsSaved(r, a.Savings)} }),
		Withheld: each(a.Withheld, func(r advise.WithheldRule) advise.WithheldRule {
			r.Reason, r.Lost.Items = reword(r.Reason), r.Lost.Items[:min(len(r.Lost.Items), lostShown)]
			return r
		}),
		Servers: []server{{"nginx", a.Snippets.Nginx}, {"Apache", a.Snippets.Apache}},
	}
	v.Origin = a.Origins[0]
	for _, verdict := range a.Verdicts.Items {
		if verdict.Outcome != advise.Disallowed && verdict.Outcome != advise.Withheld && len(v.Others) < rulesShown {
			v.Others = append(v.Others, verdict)
		}
	}
	return s.showBots(w, r, ui.Page{Template: "advice", View: v})
}

// Outcome says why a verdict led to no rule.
func (adviceView) Outcome(o advise.Outcome) string {
	return map[advise.Outcome]string{
		advise.LeftOpen: "Left open", advise.Covered: "Covered by other rules", advise.TooSmall: "Too few URLs", advise.AlreadyBlocked: "Already blocked",
	}[o]
}

func savings(s *advise.Savings) []saving {
	saved, before := s.Saved, s.Before
	list := []saving{{"Requests saved", logview.Percent(float64(saved.Requests), float64(before.Requests)),
		termtext.Number(int(saved.Requests)) + " of " + termtext.Number(int(before.Requests))}}
	if saved.Bytes != nil && before.Bytes != nil {
		list = append(list, saving{"Data saved", logview.Percent(float64(*saved.Bytes), float64(*before.Bytes)), termtext.Bytes(*saved.Bytes)})
	}
	if saved.Seconds != nil && before.Seconds != nil {
		var about string
		if s.Estimated {
			about = "an estimated "
		}
		list = append(list, saving{"Server time saved", logview.Percent(*saved.Seconds, *before.Seconds), about + logview.ServerTime(*saved.Seconds)})
	}
	return list
}

func requestsSaved(r advise.AdvisedRule, s *advise.Savings) (requests int) {
	for _, line := range s.Rules {
		if slices.Contains(r.Patterns, strings.TrimPrefix(line.Rule, "Disallow: ")) {
			requests += int(line.Requests)
		}
	}
	return requests
}

func diffLines(diff string) (lines []diffLine) {
	const header = 2
	for line := range strings.Lines(diff) {
		tone := map[byte]string{'+': "good", '-': "bad", '@': "quiet"}[line[0]]
		lines = append(lines, diffLine{tone, termtext.Fit(strings.TrimRight(line, "\r\n"), 2*urlWidth)})
	}
	return lines[min(len(lines), header):min(len(lines), linesShown)]
}

func (s screens) downloadAdvice(w http.ResponseWriter, r *http.Request) error {
	b, err := s.bots(r)
	if err != nil {
		return err
	}
	a := b.Advice
	for _, part := range slices.Concat([]advise.SnippetPart{{File: "robots.txt", Text: a.After}, {File: "robots.diff", Text: a.Diff}}, a.Snippets.Nginx, a.Snippets.Apache) {
		if part.File == r.PathValue("file") {
			return s.DownloadText(w, r, part.File, part.Text)
		}
	}
	return ui.Refuse(http.StatusNotFound, "the advice has no such file")
}
