// Package report builds the read models that the terminal, JSON and HTML all show. Their JSON form is
// public: only add fields.
package report

import (
	"context"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// The least health that is shown as good, and as fair.
const (
	GoodHealth = 90
	FairHealth = 50
)

// Summary is the picture of one crawl, through its output filter.
type Summary struct {
	Crawl About `json:"crawl"`
	// Rendered says that the crawl was made with --render.
	Rendered bool `json:"rendered"`
	// NeedsRendering is null unless the crawl saw only the shell of an app.
	NeedsRendering *NeedsRendering `json:"needs_rendering"`
	// Hints name the likely cause when a crawl found little, and other things worth knowing about it.
	Hints     []string      `json:"hints"`
	Audit     *audit.Result `json:"audit"`
	Pages     States        `json:"pages"`
	Resources States        `json:"resources"`
	External  States        `json:"external"`
	// Hidden counts the URLs that the output filter leaves out.
	Hidden int `json:"hidden"`

	Levels []Level `json:"levels"`
	// Statuses names each status, or reason for failing, of the pages requested.
	Statuses     []Tally   `json:"statuses"`
	Indexability []Tally   `json:"indexability"`
	Sitemaps     Sitemaps  `json:"sitemaps"`
	Links        Links     `json:"links"`
	LoadTimes    LoadTimes `json:"load_times"`
	Titles       Texts     `json:"titles"`
	Descriptions Texts     `json:"descriptions"`
	Broken       Broken    `json:"broken"`
	Skipped      []Skip    `json:"skipped"`
	Traps        []Trap    `json:"traps"`
	Transfer     Transfer  `json:"transfer"`
}

// About describes a crawl as a whole.
type About struct {
	// ID is empty for a crawl outside the data folder.
	ID   string     `json:"id"`
	Name string     `json:"name"`
	File string     `json:"file"`
	URL  weburl.URL `json:"url"`
	// Started is in UTC.
	Started         time.Time `json:"started_at"`
	DurationSeconds float64   `json:"duration_seconds"`
	PagesRequested  int       `json:"pages_requested"`
	// Ending is that of store.Ending, "running" or "killed".
	Ending   string `json:"ending"`
	Complete bool   `json:"complete"`
	// FromList says that it crawled a list of URLs.
	FromList bool `json:"from_list"`
	// Note explains an ending that the user did not ask for.
	Note string `json:"note"`
	// Scope is left out of a list of crawls.
	Scope string `json:"scope,omitempty"`
}

// The endings of a crawl that has recorded none.
const (
	Running = "running"
	Killed  = "killed"
)

// Describe returns the description of a crawl, without its scope.
func Describe(id, path string, info store.Info, running bool) About {
	a := About{
		ID: id, Name: info.Name, File: path, URL: info.Entry, Started: info.Started.UTC().Truncate(time.Second),
		DurationSeconds: info.Duration.Round(time.Millisecond).Seconds(), PagesRequested: info.Pages,
		Ending: string(info.Ending), Complete: info.Ending == store.Complete, FromList: setup.StoresList(info.Settings), Note: info.Note,
	}
	if info.Ending == store.Unended {
		if a.Ending = Killed; running {
			a.Ending = Running
		}
	}
	return a
}

func (a About) fromList() bool { return a.FromList }

// PreferSite leaves out the crawls of lists, which say little about their site, unless there are no others.
func PreferSite[C interface{ fromList() bool }](crawls []C) []C {
	if ofSite := slices.DeleteFunc(slices.Clone(crawls), C.fromList); len(ofSite) > 0 {
		return ofSite
	}
	return crawls
}

// Ref returns what names the crawl on a command line.
func (a About) Ref() string {
	if a.ID != "" {
		return a.ID
	}
	return a.File
}

// describeWhole returns the description of an open crawl, with its scope.
func describeWhole(c *analyze.Crawl) About {
	a := Describe(c.ID, c.Path, c.Info, c.Running)
	a.Scope = c.Scope.Describe()
	return a
}

// Summarize returns the summary of a crawl, or nil with an error. Each list has up to listed items.
func Summarize(ctx context.Context, c *analyze.Crawl, listed int) (*Summary, error) {
	if s, err := storedSummary(ctx, c, listed); s != nil || err != nil {
		return s, err
	}
	return summarize(ctx, c, listed, min(listed, sourcesListed))
}

func summarize(ctx context.Context, c *analyze.Crawl, listed, examples int) (*Summary, error) {
	s := &Summary{Crawl: describeWhole(c), Rendered: c.Setup.Render}
	hints, sitemaps := newHinter(c), &sitemapCounter{}
	err := c.Together(ctx,
		func() error { return s.count(ctx, c, listed, hints, sitemaps) },
		func() error { return s.countTexts(ctx, c, listed) },
		func() (err error) {
			s.Audit, err = audit.Read(ctx, c, examples)
			return err
		})
	if err != nil {
		return nil, err
	}
	if s.Traps, err = traps(ctx, c, listed); err != nil {
		return nil, err
	}
	if s.Sitemaps, err = sitemaps.result(ctx, c, s.Audit, listed); err != nil {
		return nil, err
	}
	if s.NeedsRendering, err = needsRendering(ctx, c, hints.entry, s.Audit); err != nil {
		return nil, err
	}
	if s.Hints, err = hints.result(ctx, s.NeedsRendering != nil); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Summary) count(ctx context.Context, c *analyze.Crawl, listed int, hints *hinter, sitemaps *sitemapCounter) error {
	links, times, broken, structure := newLinkCounter(listed), newTimeCounter(listed), newBrokenCounter(listed), newStructureCounter()
	err := c.EachRow(ctx, func(r *store.Row) {
		hints.add(r)
		if c.Lens.Hides(r.ID) {
			s.Hidden++
		}
		if !c.Lens.Shows(r.ID) {
			return
		}
		s.states(r.Kind).add(r)
		s.Transfer.add(r)
		structure.add(r)
		sitemaps.add(r)
		links.add(r)
		times.add(r)
		broken.add(r)
	})
	if err != nil {
		return err
	}
	structure.fill(s)
	s.Links, s.LoadTimes = links.result(), times.result()
	s.Broken, err = broken.result(ctx, c)
	return err
}

func (s *Summary) states(kind page.Kind) *States {
	switch kind {
	case page.KindPage:
		return &s.Pages
	case page.KindResource:
		return &s.Resources
	default:
		return &s.External
	}
}

// States counts the URLs of one table by state.
type States struct {
	Total   int `json:"total"`
	Fetched int `json:"fetched"`
	Skipped int `json:"skipped"`
	Failed  int `json:"failed"`
	Pending int `json:"pending"`
}

func (s *States) add(r *store.Row) {
	s.Total++
	switch r.State {
	case page.Fetched:
		s.Fetched++
	case page.Skipped:
		s.Skipped++
	case page.Failed:
		s.Failed++
	default:
		s.Pending++
	}
}

// Transfer says what conditional requests saved, and what was cut short.
type Transfer struct {
	NotModified int   `json:"not_modified"`
	SavedBytes  int64 `json:"saved_bytes"`
	Truncated   int   `json:"truncated"`
}

func (t *Transfer) add(r *store.Row) {
	if r.Flags.Has(page.NotModified) {
		t.NotModified++
		t.SavedBytes += max(r.Bytes, 0)
	}
	if r.Flags.Has(page.Truncated) {
		t.Truncated++
	}
}
