package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/calendar"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func printSchedules(p *termtext.Printer, schedules []projects.Schedule) {
	rows := heads("ID", "PROJECT", "NAME", "NEXT RUN", "LAST RUN")
	for _, s := range schedules {
		last := termtext.Styled(termtext.Dim, "none")
		if s.LastRun != nil {
			last = outcomeCell(*s.LastRun)
			for _, step := range s.LastRun.Steps {
				if !step.OK {
					last = termtext.Styled(termtext.Red, last.Text+", "+step.Kind+" failed")
				}
			}
		}
		rows = append(rows, []termtext.Cell{
			termtext.Text(fmt.Sprint(s.ID)), termtext.Text(s.Project), termtext.Text(termtext.Fit(s.Name, 30)), termtext.Text(nextRuns(s)[0]), last,
		})
	}
	p.Table(0, rows)
}

// nextRuns has at least one line.
func nextRuns(s projects.Schedule) (lines []string) {
	for _, run := range s.NextRuns {
		lines = append(lines, run.Format(calendar.RunLayout))
	}
	switch {
	case s.Paused:
		return []string{"paused"}
	case len(lines) == 0:
		return []string{"none"}
	case s.Overdue:
		lines[0] += " (waiting)"
	}
	return lines
}

func outcomeCell(r projects.ScheduleRun) termtext.Cell {
	if r.Reason != "" {
		return termtext.Styled(termtext.Red, r.Outcome)
	}
	return termtext.Text(r.Outcome)
}

func printSchedule(p *termtext.Printer, s projects.Schedule) {
	p.Line(termtext.Styled(termtext.Bold, fmt.Sprintf("Schedule %d: %s", s.ID, s.Name)), termtext.Styled(termtext.Dim, "  "+s.Project))
	p.Paragraph(0, termtext.Plain, s.Description)
	p.Line()
	var rows [][]termtext.Cell
	add := func(label string, lines ...string) {
		for _, line := range lines {
			rows, label = append(rows, []termtext.Cell{termtext.Styled(termtext.Dim, label), termtext.Text(line)}), ""
		}
	}
	add("Next runs", nextRuns(s)...)
	if s.KeepLast > 0 {
		add("Crawls kept", termtext.Number(s.KeepLast))
	}
	if s.PublishSitemap {
		add("Sitemap", s.SitemapDir+"/sitemap.xml under the server's --publish-dir")
	}
	if s.WebhookHost != "" {
		add("Webhook", s.WebhookHost)
	}
	add("E-mail", s.Emails...)
	p.Table(2, rows)
}

func printScheduleHistory(p *termtext.Printer, h projects.ScheduleHistory) {
	printSchedule(p, h.Schedule)
	p.Heading("History", termtext.Count(h.Runs.Total, "run"))
	for _, r := range h.Runs.Items {
		var facts []string
		note := func(applies bool, text string) {
			if applies {
				facts = append(facts, text)
			}
		}
		note(r.Crawl != "", termtext.Count(r.Pages, "page"))
		note(r.Compared, fmt.Sprintf("%s, %s fixed", termtext.Count(r.NewErrors, "new error"), termtext.Number(r.FixedErrors)))
		note(r.Missed > 0, "also for "+termtext.Count(r.Missed, "missed run"))
		note(r.Crawl != "" && !r.CrawlDeleted, "crawl "+r.Crawl)
		p.Line(termtext.Text("  "+r.Started.Format(calendar.RunLayout)+"  "), outcomeCell(r))
		p.Paragraph(4, termtext.Plain, cmp.Or(r.Reason, strings.Join(facts, "; ")))
		for _, step := range r.Steps {
			if step.OK {
				p.Paragraph(4, termtext.Dim, step.Kind+": "+step.Message)
			} else {
				p.Paragraph(4, termtext.Red, step.Kind+" failed: "+step.Message)
			}
		}
	}
}
