package main

import (
	"net/http"
	"testing"
	"time"
)

func TestTimelineMeasures(t *testing.T) {
	const ms = time.Millisecond
	log := timeline{
		{0, 100 * ms, http.StatusOK},
		{50 * ms, 250 * ms, http.StatusOK}, // queued for 100 ms, which uses no worker
		{60 * ms, 61 * ms, http.StatusForbidden},
		{350 * ms, 450 * ms, http.StatusOK},
	}
	if got := log.used(0, 400*ms); got != 0.625 {
		t.Errorf("used %v workers, want 0.625", got)
	}
	if all, late := log.peak(0, time.Second), log.peak(100*ms, 300*ms); all != 3 || late != 1 {
		t.Errorf("peaks are %d and %d, want 3 and 1", all, late)
	}
	if at, ok := log.reached(2); !ok || at != 50*ms {
		t.Errorf("reached 2 at %v (%v), want 50ms", at, ok)
	}
	if _, ok := log.reached(4); ok {
		t.Error("reached 4, want at most 3")
	}
}

func TestRefusalRowsFailAClientThatIgnoresRefusals(t *testing.T) {
	for name, measure := range map[string]experiment{"429": retryAfter(http.StatusTooManyRequests), "firewall": firewall} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got, err := measure(t.Context(), fixedClient(5)); err != nil || got.holds {
				t.Errorf("got %+v, %v, want a row that does not hold", got, err)
			}
		})
	}
}
