package audit

import (
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

func unavailableAfterPassed(r *run, d *document, directives []page.Directive) {
	if r.heedsNoindex(d.urlRow) {
		return
	}
	for _, directive := range directives {
		for _, rule := range directive.Rules {
			date, dated := strings.CutPrefix(rule, "unavailable_after:")
			if !dated {
				continue
			}
			if expiry, valid := parseExpiry(date); valid && expiry.Before(r.now) {
				r.report(d.urlRow, "%s", directiveAsWritten(directive))
				return
			}
		}
	}
}

// parseExpiry returns a time by which a date in the forms of RFC 822, RFC 850 or ISO 8601 has passed everywhere.
// Only the day is read: zones are named in too many ways, and a day more cannot raise a false alarm.
func parseExpiry(date string) (time.Time, bool) {
	const dayAndWidestZone = 36 * time.Hour
	if weekday, rest, found := strings.Cut(date, ","); found && !strings.ContainsAny(weekday, "0123456789") {
		date = rest
	}
	words := strings.Fields(date)
	if len(words) == 0 {
		return time.Time{}, false
	}
	isoDay := words[0][:min(len(words[0]), len(time.DateOnly))]
	for _, day := range [...]string{isoDay, words[0], strings.Join(words[:min(len(words), 3)], " ")} {
		for _, layout := range [...]string{time.DateOnly, "2 Jan 2006", "2 January 2006", "2 Jan 06", "2-Jan-2006", "2-Jan-06"} {
			// Cutting to the length of an ISO day must not shorten the year of another form.
			if t, err := time.Parse(layout, day); err == nil && (layout == time.DateOnly || len(day) >= len(words[0])) {
				return t.Add(dayAndWidestZone), true
			}
		}
	}
	return time.Time{}, false
}
