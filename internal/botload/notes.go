package botload

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/crawlgauge/crawlgauge/internal/accesslog"
	"github.com/crawlgauge/crawlgauge/internal/bots"
)

// notes says what the figures leave out.
func (p *pass) notes(r *Result, read accesslog.Summary) []string {
	notes := []string{}
	note := func(requests int64, format string, more ...any) {
		if requests > 0 {
			some := humanize.Comma(requests) + " requests"
			if requests == 1 {
				some = "1 request"
			}
			notes = append(notes, fmt.Sprintf(format, append([]any{some}, more...)...))
		}
	}
	// The reader has its own note on logs with no user agent at all.
	if warning := bots.AgentWarning(r.Requests, r.NoAgent.Requests); warning != "" && r.NoAgent.Requests < read.Requests {
		notes = append(notes, warning)
	}
	if p.verification != nil {
		notes = append(notes, p.verification.notes...)
	}
	note(p.filter.otherHost, "Left out: %s for other hosts, such as %s.", strings.Join(p.filter.others, ", "))
	if missed := p.filter.missed; r.Requests == 0 {
		const layout = "2006-01-02 15:04"
		note(p.filter.otherTime, "Left out: %s at other times, from %s to %s.", missed.first.Format(layout), missed.last.Format(layout))
	} else {
		note(p.filter.otherTime, "Left out: %s at other times.")
	}
	note(p.own, "Left out: %s by crawlgauge itself. Without a crawl they count as a bot's.")
	note(p.filter.hostless, "The host filter kept %s whose host is not in the log.")
	if r.Timing != Untimed {
		note(r.Requests-p.all.Timed, "Server time leaves out %s without a duration in the log.")
	}
	if r.SizedRequests > 0 {
		note(r.Requests-r.SizedRequests, "Bytes leave out %s without a size in the log.")
	}
	note(r.UndatedRequests, "Hours and days leave out %s with implausible dates.")
	return append(notes, read.Notes()...)
}
