package ui

import (
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Sentence words a message from below for a screen: with labels for flags, and with a capital unless it
// opens with a name or a value.
func Sentence(message string) string {
	message = setup.ByLabel(message)
	if first, _, _ := strings.Cut(message, " "); first != "" && strings.Trim(first, "abcdefghijklmnopqrstuvwxyz") == "" {
		return strings.ToUpper(message[:1]) + message[1:]
	}
	return message
}

// ShortURL writes a URL of an origin as its path, and any other whole, in at most width characters.
func ShortURL(u weburl.URL, origin string, width int) string {
	text := string(u)
	if strings.HasPrefix(text, origin+"/") {
		parts := strings.SplitN(u.Display(), "/", 4)
		text = "/" + parts[len(parts)-1]
	} else if parsed, err := weburl.Parse(text); err == nil { // What a page gave for a URL may be none.
		text = parsed.Display()
	}
	return termtext.Fit(text, width)
}

// CrawlLabel tells a crawl from its project's others in a list to choose from.
func CrawlLabel(c projects.Crawl) string {
	const nameWidth = 40
	text := fmt.Sprintf("%s · %s · %s", c.Started.UTC().Format("2 Jan 2006, 15:04 UTC"), termtext.Fit(c.Name, nameWidth), termtext.Count(c.PagesRequested, "page"))
	if !c.Complete {
		text += ", partial"
	}
	return text
}

// CountTrend puts the change of a count into words.
func CountTrend(up report.Direction, change int64) htmlreport.Trend {
	t := report.Trend{Change: new(float64(change)), Verdict: report.MovedWorse}
	switch {
	case change == 0:
		t.Verdict = report.MovedNot
	case up == report.UpIsNeutral:
		t.Verdict = report.Moved
	case change > 0 == (up == report.UpIsGood):
		t.Verdict = report.MovedBetter
	}
	return htmlreport.NewTrend(t)
}
