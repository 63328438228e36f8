package botload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/accesslog"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Bound is one end of a span of time.
type Bound struct {
	time.Time
	// ByLogClock says that Time, given in UTC, is a reading of the clock that wrote each line, whatever its zone.
	ByLogClock bool
}

func (b Bound) follows(t time.Time) bool {
	if b.ByLogClock {
		_, offset := t.Zone()
		t = t.Add(time.Duration(offset) * time.Second)
	}
	return t.Before(b.Time)
}

// filter leaves out the requests for other hosts and times.
type filter struct {
	hosts        []string
	since, until Bound
	// missed spans the requests at other times, which helps with a span that the logs do not cover.
	missed span
	// others are the first few hosts left out, which help with a mistyped one.
	others                         []string
	otherHost, otherTime, hostless int64
}

func newFilter(o Options) (*filter, error) {
	f := &filter{since: o.Since, until: o.Until}
	for _, given := range o.Hosts {
		host, err := weburl.ParseHost(given)
		if err != nil {
			return nil, fmt.Errorf("cannot limit the logs to the host %q: %w", given, err)
		}
		u := weburl.URL("https://" + host + "/")
		twin, _ := u.Twin()
		f.hosts = append(f.hosts, u.Hostname(), cmp.Or(twin, u).Hostname())
	}
	return f, nil
}

func (f *filter) drops(r *accesslog.Record) bool {
	switch {
	case !f.since.IsZero() && f.since.follows(r.Time), !f.until.IsZero() && !f.until.follows(r.Time):
		f.otherTime++
		f.missed.add(r.Time)
		return true
	case f.hosts == nil || slices.Contains(f.hosts, r.Host):
		return false
	case r.Host == "":
		f.hostless++
		return false
	}
	if f.otherHost++; len(f.others) < 5 && !slices.Contains(f.others, r.Host) {
		f.others = append(f.others, strings.Clone(r.Host))
	}
	return true
}
