package calendar_test

import (
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/calendar"
)

func FuzzRunsFollowTheStoredRule(f *testing.F) {
	f.Add("daily", "2026-03-28 02:30", "Europe/Berlin", uint32(1774660000))
	f.Add("Every 2 Months", "2028-12-31", "America/New York", uint32(1900000000))
	f.Add("daily", "2011-12-28T12:00:00", "Pacific/Apia", uint32(1325100000))
	f.Add("once", "2030-10-06T02:15", "Australia/Lord_Howe", uint32(0))
	f.Fuzz(func(t *testing.T, repeat, first, zone string, now uint32) {
		c, err := calendar.Rule{Repeat: repeat, FirstRun: first, Zone: zone}.Calendar()
		if err != nil {
			return
		}
		stored, err := c.Rule().Calendar()
		if err != nil || stored.Rule() != c.Rule() || stored.String() != c.String() {
			t.Fatalf("%+v is read back as %+v, %v", c.Rule(), stored.Rule(), err)
		}
		last := time.Unix(int64(now), 0)
		runs := c.Next(last, 3)
		if len(runs) != 3 && c.Rule().Repeat != "once" {
			t.Fatalf("%+v has the runs %v", c.Rule(), runs)
		}
		for _, run := range runs {
			// No run is skipped, from wherever the search starts.
			for _, from := range []time.Time{last, run.Add(-time.Second), last.Add(run.Sub(last) / 2)} {
				if next, _ := stored.After(from); !run.After(last) || !next.Equal(run) {
					t.Fatalf("%+v: after %v comes %v, but after %v comes %v", c.Rule(), last, run, from, next)
				}
			}
			last = run
		}
	})
}
