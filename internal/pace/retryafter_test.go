package pace

import (
	"testing"
	"time"
)

func TestParseRetryAfter(t *testing.T) {
	now := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	for value, want := range map[string]time.Duration{
		"0":                              0,
		" 120 ":                          2 * minute,
		"86400":                          MaxPause,
		"99999999999999999999999":        MaxPause,
		"Sun, 01 Mar 2026 12:00:30 GMT":  30 * second,
		"Sunday, 01-Mar-26 12:00:30 GMT": 30 * second,
		"Sun Mar  1 12:00:30 2026":       30 * second,
		"Sun, 01 Mar 2026 11:00:00 GMT":  0,
		"Fri, 31 Dec 9999 23:59:59 GMT":  MaxPause,
	} {
		if got, ok := ParseRetryAfter(value, now); got != want || !ok {
			t.Errorf("ParseRetryAfter(%q) = %v, %v, want %v", value, got, ok, want)
		}
	}
	for _, value := range []string{"", " ", "-1", "+5", "1.5", "5s", "soon"} {
		if got, ok := ParseRetryAfter(value, now); ok {
			t.Errorf("ParseRetryAfter(%q) = %v, want a refusal", value, got)
		}
	}
}
