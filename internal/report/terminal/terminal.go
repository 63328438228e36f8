// Package terminal lays reports out as text.
package terminal

import (
	"fmt"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/store"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const (
	// urlWidth and textWidth keep one endless URL or title from filling the screen.
	urlWidth  = 120
	textWidth = 60
)

// view prints about one site.
type view struct {
	*tt.Printer
	origin string
}

// url shortens the site's own URLs to their path.
func (v view) url(u weburl.URL) string {
	text := u.Display()
	if u.Origin() == v.origin {
		text = text[strings.Index(text, "://")+len("://"):]
		text = text[strings.IndexByte(text, '/'):]
	}
	return tt.Fit(text, urlWidth)
}

func quoted(text string) string { return "“" + tt.Fit(text, textWidth) + "”" }

// place says how and where a link stands.
func place(linkType, anchor, position string, follow bool) string {
	var parts []string
	if linkType != "a" {
		parts = append(parts, linkType)
	}
	if anchor != "" {
		parts = append(parts, quoted(anchor))
	}
	if position != "head" {
		parts = append(parts, "in "+position)
	}
	if !follow {
		parts = append(parts, "(nofollow)")
	}
	return strings.Join(parts, " ")
}

func statusStyle(answer string) tt.Style {
	switch {
	case strings.HasPrefix(answer, "2"):
		return tt.Green
	case strings.HasPrefix(answer, "3"):
		return tt.Yellow
	case answer == "skipped", answer == "pending":
		return tt.Dim
	default:
		return tt.Red
	}
}

const resumeCommand = "crawlgauge resume "

// ending says why a crawl stopped, and the command that goes on with it.
func ending(a report.About) (text, next string, style tt.Style) {
	resume := resumeCommand + tt.Word(a.Ref())
	switch a.Ending {
	case string(store.Complete):
		return "Complete.", "", tt.Green
	case string(store.MaxPages), string(store.MaxLevel), string(store.MaxTime):
		return fmt.Sprintf("Stopped by --%s.", a.Ending), fmt.Sprintf("%s --%s none", resume, a.Ending), tt.Yellow
	case report.Running:
		return "Still running.", "", tt.Yellow
	case string(store.Blocked):
		return "Stopped: the site blocks the crawler.", resume, tt.Red
	case string(store.Unreachable):
		return "Stopped: the site is down.", resume, tt.Red
	case report.Killed:
		return "Killed; this is what it had saved.", resume, tt.Yellow
	default:
		return "Interrupted, with everything saved.", resume, tt.Yellow
	}
}

func seconds(s float64) string { return tt.Duration(time.Duration(s * float64(time.Second))) }

// List prints stored crawls.
func List(p *tt.Printer, crawls []report.About) {
	rows := [][]tt.Cell{{
		tt.Styled(tt.Bold, "ID"), tt.Styled(tt.Bold, "STARTED"), {Text: "PAGES", Style: tt.Bold, Right: true},
		tt.Styled(tt.Bold, "ENDING"), tt.Styled(tt.Bold, "NAME"),
	}}
	for _, a := range crawls {
		_, _, style := ending(a)
		rows = append(rows, []tt.Cell{
			tt.Text(a.ID), tt.Text(a.Started.Local().Format("2006-01-02 15:04")), tt.Figure(a.PagesRequested),
			tt.Styled(style, a.Ending), tt.Text(tt.Fit(a.Name, textWidth)),
		})
	}
	p.Table(0, rows)
}
