package render

import (
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/zeebo/xxh3"
)

const (
	// A call for data is polling once the same call, or as many to the same path, have been answered.
	sameCalls = 3
	samePaths = 25
)

// cacheBusters matches times and random numbers.
var cacheBusters = regexp.MustCompile(`[?&=]0\.\d+|[?&=]1\d{9}(\d{3})?\b`)

// traffic knows which of a page's requests are worth waiting for.
type traffic struct {
	count int
	// calls counts the calls for data without an answer, polls included.
	calls int
	// longPoll is how long a call for data may stay unanswered before it is taken to be held open on purpose.
	longPoll time.Duration
	open     map[*flight]struct{}
	answered map[uint64]int
	// last is when the last of those ended.
	last time.Time
}

// flight is a request without an answer yet.
type flight struct {
	data, polling bool
	call, path    uint64
	// sent is zero while it waits for its turn.
	sent time.Time
}

func newTraffic(timeout time.Duration) traffic {
	return traffic{longPoll: timeout / 2, open: map[*flight]struct{}{}, answered: map[uint64]int{}}
}

func (t *traffic) begin(r Request) *flight {
	path, _, _ := strings.Cut(r.URL, "?")
	f := &flight{
		data: r.Kind == Data,
		call: xxh3.HashString(r.Method + cacheBusters.ReplaceAllString(r.URL, "") + " " + string(r.Body)),
		path: xxh3.HashString(path),
	}
	// A preflight is alike for all calls to its address.
	repeated := t.answered[f.call] >= sameCalls && r.Method != http.MethodOptions
	f.polling = f.data && (repeated || t.answered[f.path] >= samePaths)
	t.count++
	if f.data {
		t.calls++
	}
	if !f.polling {
		t.open[f] = struct{}{}
	}
	return f
}

func (t *traffic) end(f *flight, now time.Time) {
	delete(t.open, f)
	if f.data {
		t.calls--
	}
	t.answered[f.call]++
	t.answered[f.path]++
	if !f.polling {
		t.last = now
	}
}

// queued reports whether the page is held up by a request that waits for its turn.
func (t *traffic) queued() bool {
	for f := range t.open {
		if f.sent.IsZero() {
			return true
		}
	}
	return false
}

func (t *traffic) idle(now time.Time) bool {
	for f := range t.open {
		if !f.data || f.sent.IsZero() || now.Sub(f.sent) < t.longPoll {
			return false
		}
	}
	return now.Sub(t.last) >= quiet
}
