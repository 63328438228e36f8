package pace

import (
	"net/http"
	"strconv"
	"strings"
	"time"
)

// MaxPause caps a Retry-After pause. RFC 9110 sets no maximum, and maintenance pages often ask for
// an hour or a day; one request every five minutes burdens nobody and notices the site's return.
const MaxPause = 5 * time.Minute

// ParseRetryAfter reads a Retry-After value (RFC 9110 §10.2.3): whole seconds, or an HTTP date in
// any of its three forms. The wait is between 0, for a date in the past, and MaxPause. It reports
// false for anything else.
func ParseRetryAfter(value string, now time.Time) (time.Duration, bool) {
	value = strings.TrimSpace(value)
	if value != "" && strings.Trim(value, "0123456789") == "" {
		seconds, err := strconv.ParseUint(value, 10, 32)
		if err != nil { // All digits, so it can only be too large.
			return MaxPause, true
		}
		return min(time.Duration(seconds)*time.Second, MaxPause), true
	}
	date, err := http.ParseTime(value)
	if err != nil {
		return 0, false
	}
	return min(max(date.Sub(now), 0), MaxPause), true
}
