// Package ask puts the questions of programs, which know a crawl by its id alone and are told no path on
// this machine. The API and the MCP server share it.
package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// Listed is the usual length of a summary's lists.
const Listed = 10

// Crawls are those of one data folder.
type Crawls struct{ Manager *projects.Manager }

// List describes the stored crawls.
func (cs Crawls) List(ctx context.Context) (*workspace.Listing, error) {
	listing, err := cs.Manager.List(ctx)
	if err != nil {
		return nil, err
	}
	for i, problem := range listing.Problems {
		listing.Problems[i] = cs.Reword(problem)
	}
	return listing, nil
}

// Read opens a crawl for the time of a call. It is not taken from the shelf, where a long query would keep
// the screens waiting.
func Read[T any](ctx context.Context, cs Crawls, id string, view workspace.View, call func(*workspace.Crawl) (T, error)) (result T, err error) {
	path, err := cs.Manager.Workspace.PathOf(id)
	if err != nil {
		return result, err
	}
	c, err := cs.Manager.Workspace.Open(ctx, path, view)
	if err != nil {
		return result, err
	}
	hidePath(c)
	result, err = call(c)
	return result, cmp.Or(err, c.Close())
}

// Summary is the overview with its usual options. It is kept on the shelf, as programs ask for it most.
func (cs Crawls) Summary(ctx context.Context, id, only string, full bool) (overview *report.Overview, err error) {
	err = cs.Manager.Shelf.Read(ctx, id, only, func(h *workspace.Held) (err error) {
		overview, err = workspace.Remember(h, fmt.Sprint("overview ", full), func() (*report.Overview, error) {
			o := report.OverviewOptions{Listed: Listed, Full: full}
			defer hidePath(h.Crawl)()
			if h.Previous != nil {
				defer hidePath(h.Previous)()
				o.Previous = h.Previous.Crawl
			}
			return report.NewOverview(ctx, h.Crawl.Crawl, o)
		})
		return err
	})
	return overview, err
}

// hidePath leaves a crawl only its file's name, until restore is called.
func hidePath(c *workspace.Crawl) (restore func()) {
	path := c.Path
	c.Path = filepath.Base(path)
	return func() { c.Path = path }
}

// Beside opens the crawl with an id through the view of c, or calls with nil for no id. field is what gave the id.
func Beside[T any](ctx context.Context, cs Crawls, c *workspace.Crawl, field, id string, call func(*analyze.Crawl) (T, error)) (result T, err error) {
	if id == "" {
		return call(nil)
	}
	path, err := cs.Manager.Workspace.PathOf(id)
	if err != nil {
		return result, &setup.Problem{Setting: field, Message: err.Error() + "; give a crawl's id"}
	}
	other, err := cs.Manager.Workspace.OpenBeside(ctx, path, c)
	if err != nil {
		return result, err
	}
	hidePath(other)
	result, err = call(other.Crawl)
	return result, cmp.Or(err, other.Close())
}

// WithPrevious opens the crawl to show trends against: the one asked for, or else that of c, unless "none" is asked.
func WithPrevious[T any](ctx context.Context, cs Crawls, c *workspace.Crawl, asked string, call func(*analyze.Crawl) (T, error)) (result T, err error) {
	switch asked {
	case "none":
		asked = ""
	case "":
		if asked, err = cs.previous(ctx, c.ID); err != nil {
			return result, err
		}
	}
	return Beside(ctx, cs, c, "previous", asked, call)
}

// previous returns the id of the crawl that one is compared with, or "" if there is none or it is gone.
func (cs Crawls) previous(ctx context.Context, id string) (string, error) {
	listed, err := cs.Manager.Crawl(ctx, id)
	if err != nil {
		return "", err
	}
	return listed.Previous, nil
}

// Compare shows what changed since the crawl with the id old, or without one since the previous crawl of c.
func (cs Crawls) Compare(ctx context.Context, c *workspace.Crawl, old string, o report.CompareOptions) (_ *report.Comparison, err error) {
	if old == "" {
		if old, err = cs.previous(ctx, c.ID); err != nil {
			return nil, err
		}
	}
	return Beside(ctx, cs, c, "old", old, func(older *analyze.Crawl) (*report.Comparison, error) {
		if older == nil {
			return nil, &setup.Problem{Setting: "old", Message: "the crawl has no previous one; give the id of the crawl to compare with"}
		}
		return report.Compare(ctx, older, c.Crawl, o)
	})
}

// Explain says why a URL or path is in a crawl or missing from it.
func Explain(ctx context.Context, c *workspace.Crawl, typed string, listed int) (*report.Explanation, error) {
	u, err := report.ResolveURL(c.Crawl, typed)
	if err != nil {
		return nil, &setup.Problem{Setting: "url", Message: err.Error()}
	}
	return report.Explain(ctx, c.Crawl, u, listed)
}

// ErrNoList is report.ErrNoList for those who have no shell.
var ErrNoList = errors.New("this crawl was not made from a list; start one with the old URLs as its list")

// Migration says what became of each URL of a list crawl.
func Migration(ctx context.Context, c *workspace.Crawl, listed int, failOn audit.Severity) (*report.Migration, error) {
	m, err := report.Migrated(ctx, c.Crawl, listed, failOn)
	if errors.Is(err, report.ErrNoList) {
		return nil, ErrNoList
	}
	return m, err
}

// CheckID returns the id of the check that was typed, or "" for none.
func CheckID(typed string) (string, error) {
	if typed == "" {
		return "", nil
	}
	check, err := audit.FindCheck(typed)
	if err != nil {
		return "", &setup.Problem{Setting: "check", Message: err.Error()}
	}
	return check.ID, nil
}

var flag = regexp.MustCompile(`(^|\s)--[a-z][a-z-]*`)

// Reword fits a message that was written for the shell: it names fields for flags, and not the data folder.
func (cs Crawls) Reword(message string) string {
	if dir, err := filepath.Abs(cs.Manager.Workspace.Dir); err == nil {
		message = strings.ReplaceAll(message, dir+string(filepath.Separator), "")
	}
	return flag.ReplaceAllStringFunc(message, func(found string) string { return projects.Field(strings.Replace(found, "--", "", 1)) })
}
