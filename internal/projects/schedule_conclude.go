package projects

import (
	"cmp"
	"context"
	"errors"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/cluster"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// concludeTurn does all that follows a crawl, once that has ended. Each step can be repeated, so a server
// that stops on the way leaves the turn open for the next.
func (m *Manager) concludeTurn(ctx context.Context, row catalog.Turn) error {
	t, err := m.readTurn(ctx, row)
	if err == nil && t.Run != 0 {
		err = m.judgeTurn(ctx, &t)
	}
	if err != nil || t.Outcome == ScheduleRunning || t.Outcome == SchedulePaused {
		return err
	}
	s, err := m.Schedule(ctx, row.Schedule)
	if err != nil {
		return err
	}
	// While the storage is away the turn stays open, so that no step is lost to that.
	if _, err := m.Workspace.PathOf(t.Crawl); err != nil && !errors.Is(err, workspace.ErrNoCrawl) && !errors.Is(err, cluster.ErrLost) {
		return err
	}
	var examples []string
	if t.usable() && t.Previous != "" {
		if examples, err = m.compareTurn(ctx, &t); err != nil {
			t.Steps = append(t.Steps, m.stepOf("comparison", "", err))
		}
	}
	if s.PublishSitemap && t.Outcome == ScheduleDone {
		message, err := m.publishSitemap(ctx, s, t.Crawl)
		t.Steps = append(t.Steps, m.stepOf("sitemap", message, err))
	}
	if deleted, err := m.prune(ctx, s, t); deleted > 0 || err != nil {
		t.Steps = append(t.Steps, m.stepOf("clean-up", "deleted "+termtext.Count(deleted, "older crawl"), err))
	}
	if news, worthTelling := m.news(s, t.ScheduleRun, examples); worthTelling && ctx.Err() == nil {
		t.Steps = append(t.Steps, m.deliver(ctx, s, news)...)
	}
	row.Record = t.record()
	return m.Catalog.CloseTurn(ctx, row)
}

func (m *Manager) stepOf(kind, message string, err error) ScheduleStep {
	if err != nil {
		message = m.placeless(err)
	}
	return ScheduleStep{kind, err == nil, message}
}

// judgeTurn gives a turn the outcome of its run, if that has ended.
func (m *Manager) judgeTurn(ctx context.Context, t *turn) error {
	run, err := m.Run(ctx, t.Run)
	if err != nil || !run.State.Ended() {
		return err
	}
	t.Crawl, t.Pages, t.Outcome = run.Crawl, run.Pages, ScheduleFailed
	switch {
	case run.State == Failed:
		t.Reason = run.Message
	case run.Ending == store.Blocked:
		t.Reason = "the site blocked the crawler"
	case run.Ending == store.Unreachable:
		t.Reason = "the site stopped answering"
	case run.Crawl == "" || run.Ending == store.Interrupted:
		t.Outcome = ScheduleStopped
	default:
		t.Outcome = ScheduleDone
	}
	return nil
}

// examplesTold is how many new errors a message names.
const examplesTold = 5

// compareTurn counts the errors that came and went, and returns a few of the new ones in words.
func (m *Manager) compareTurn(ctx context.Context, t *turn) (examples []string, err error) {
	err = m.ReadCrawl(ctx, t.Crawl, func(newer *workspace.Crawl) error {
		path, err := m.Workspace.PathOf(t.Previous)
		if errors.Is(err, workspace.ErrNoCrawl) {
			return errors.New("the crawl before has been deleted meanwhile")
		} else if err != nil {
			return err
		}
		older, err := m.Workspace.OpenBeside(ctx, path, newer)
		if err != nil {
			return err
		}
		c, err := report.Compare(ctx, older.Crawl, newer.Crawl, report.CompareOptions{Listed: examplesTold})
		if err = cmp.Or(err, older.Close()); err != nil {
			return err
		}
		t.Compared, t.NewErrors, t.FixedErrors = true, c.Findings.New.Errors, c.Findings.Fixed.Errors
		checks := audit.ChecksByID()
		for _, f := range c.Findings.New.Items {
			if f.Severity == audit.Error {
				examples = append(examples, checks[f.Check].Title+": "+f.URL.Display())
			}
		}
		return nil
	})
	return examples, err
}
