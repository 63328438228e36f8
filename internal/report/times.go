package report

import (
	"cmp"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// LoadTimes describes how long the HTML pages that answered with success took.
type LoadTimes struct {
	Pages     int         `json:"pages"`
	Load      Percentiles `json:"load"`
	FirstByte Percentiles `json:"ttfb"`
	Bands     []Tally     `json:"bands"`
	Slowest   []Timed     `json:"slowest"`
}

// Percentiles are by nearest rank, and 0 without pages.
type Percentiles struct {
	P50 float64 `json:"p50_ms"`
	P90 float64 `json:"p90_ms"`
	P99 float64 `json:"p99_ms"`
	Max float64 `json:"max_ms"`
}

// Timed is a page with its load time.
type Timed struct {
	URL    weburl.URL `json:"url"`
	LoadMS float64    `json:"load_ms"`
}

type timeCounter struct {
	loads, firstBytes []time.Duration
	bands             *histogram
	slowest           *top[Timed]
}

func newTimeCounter(listed int) *timeCounter {
	return &timeCounter{
		bands: newHistogram(LoadBands()),
		slowest: newTop(listed, func(a, b Timed) int {
			return cmp.Or(cmp.Compare(b.LoadMS, a.LoadMS), cmp.Compare(a.URL, b.URL))
		}),
	}
}

func (c *timeCounter) add(r *store.Row) {
	if r.Kind != page.KindPage || !r.HTML || r.Load < 0 {
		return
	}
	c.loads, c.firstBytes = append(c.loads, r.Load), append(c.firstBytes, r.FirstByte)
	c.bands.add(int(r.Load.Milliseconds()))
	c.slowest.add(Timed{r.URL, millis(r.Load)})
}

func (c *timeCounter) result() LoadTimes {
	return LoadTimes{Pages: len(c.loads), Load: percentiles(c.loads), FirstByte: percentiles(c.firstBytes), Bands: c.bands.bands, Slowest: c.slowest.items}
}

func percentiles(times []time.Duration) Percentiles {
	if len(times) == 0 {
		return Percentiles{}
	}
	slices.Sort(times)
	at := func(percent int) float64 { return millis(times[(len(times)*percent+99)/100-1]) }
	return Percentiles{P50: at(50), P90: at(90), P99: at(99), Max: at(100)}
}

func millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// LoadBands are the bands of LoadTimes.Bands, in milliseconds.
func LoadBands() []Band {
	return []Band{{0, "under 0.1 s"}, {100, "0.1-0.3 s"}, {300, "0.3-0.8 s"}, {800, "0.8-2 s"}, {2000, "over 2 s"}}
}
