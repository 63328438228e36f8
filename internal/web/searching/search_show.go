package searching

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/static"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// How long the screen waits for the index before it says that it is being built. That of a heavy crawl is not worth
// waiting for, but one that is there must have time to open.
const patience, heavyPatience = 1500 * time.Millisecond, ui.ToolPatience

func (s screens) index(r *http.Request, id string) (projects.Indexing, error) {
	// A crawl that is missing or damaged is told of below.
	path, _ := s.Workspace.PathOf(id)
	state, _ := s.Workspace.Readiness(r.Context(), path)
	if !state.Heavy {
		return s.PrepareSearch(r.Context(), id, patience)
	}
	// Opening the crawl then writes to it, which the index must not take for a crawl that runs.
	if state.Unprepared {
		if err := s.OpenCrawl(r); err != nil {
			return projects.Indexing{}, err
		}
	}
	return s.PrepareSearch(r.Context(), id, heavyPatience)
}

type view struct {
	ui.Paths
	projects.Indexing
	// Running says that the crawl is still being written, and so has no index.
	Running bool
	// Query is what was typed, and Group the chosen URL group or "".
	Query, Group string
	// Refusal says why the group cannot be searched. Found is nil then, and without a query.
	Refusal string
	Found   *found
	// Pages counts those in the index.
	Pages int

	Project, Tag, BaseProblem string
	Export                    static.Options
}

func (s screens) show(w http.ResponseWriter, r *http.Request) (err error) {
	query := r.URL.Query()
	v := &view{
		Paths: ui.PathsOf(r), Query: strings.TrimSpace(query.Get("q")),
		Export: exportOptions(r), Tag: projects.SearchTag("/" + projects.SearchFolder),
	}
	v.Group = cmp.Or(v.Only, query.Get("group"))
	v.Indexing, err = s.index(r, v.CrawlID)
	switch v.Running = errors.Is(err, projects.ErrConflict); {
	case v.Running:
	case err != nil:
		return err
	case !v.Ready:
		w.Header().Set("Refresh", "1")
	default:
		if err := s.fill(r, v); err != nil {
			return err
		}
	}
	return s.WithCrawl(w, r, func(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error {
		page := c.Page("Search", "search", v)
		if page.Lead = "The text of the indexable pages, searched as the site’s visitors would."; v.BaseProblem != "" {
			page.Status = http.StatusUnprocessableEntity
		}
		return s.Show(w, r, page)
	})
}

func (s screens) fill(r *http.Request, v *view) error {
	crawl, err := s.Crawl(r.Context(), v.CrawlID)
	if err != nil {
		return err
	}
	if err := v.Export.Check(); err != nil {
		v.BaseProblem = err.Error()
	}
	// Anything but a page's number is the first page.
	parsed, _ := strconv.ParseUint(r.URL.Query().Get("page"), 10, 24)
	page := max(int(parsed), 1)
	answer, info, err := s.Search(r.Context(), v.CrawlID, search.Request{Text: v.Query, Group: v.Group, Limit: perPage, Offset: (page - 1) * perPage})
	v.Project, v.Pages = crawl.Project, info.Pages
	if problem, ok := errors.AsType[*setup.Problem](err); ok {
		v.Refusal = problem.Message
		return nil
	}
	if err == nil && v.Query != "" {
		v.Found = v.describe(answer, page)
	}
	return err
}
