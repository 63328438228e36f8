package projects

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// crawl does a run's crawling, from the start or from where its file stands.
func (m *Manager) crawl(ctx context.Context, id int64, l *live) outcome {
	var r catalog.Run
	err := m.changeRun(context.WithoutCancel(ctx), id, func(_ *catalog.Tx, row *catalog.Run) error {
		row.State = string(Running)
		r = *row
		return nil
	})
	var result workspace.Result
	if err == nil && r.Asked == "" {
		result, err = m.runJob(ctx, r, l, bench{
			Workspace: m.Workspace,
			claim: func(id string) error {
				return m.changeRun(context.WithoutCancel(ctx), r.ID, func(_ *catalog.Tx, r *catalog.Run) error {
					r.Crawl = id
					return nil
				})
			},
			began: func(path string) {
				// Only a crawl that the catalog knows is missed when it is deleted.
				_, err := m.Crawl(m.life, idOf(path))
				m.report(err)
			},
			fetch: func(string) {},
		})
	}
	return outcomeOf(ctx, m.Workspace, result, err)
}

// bench is where a run's crawl is written: the data folder, or a worker's folder for that run.
type bench struct {
	*workspace.Workspace
	// claim and began are as in workspace.Job. fetch puts the previous crawl there, if it can.
	claim func(id string) error
	began func(path string)
	fetch func(previous string)
}

func (b bench) has(id string) bool {
	_, err := b.PathOf(id)
	return err == nil
}

func outcomeOf(ctx context.Context, w *workspace.Workspace, result workspace.Result, err error) outcome {
	switch {
	case err != nil && ctx.Err() != nil && (result.Path == "" || errors.Is(err, context.Canceled)):
		return outcome{}
	case err != nil:
		return outcome{result.Ending, placeless(w, err)}
	case result.Ending == store.Blocked || result.Ending == store.Unreachable:
		return outcome{result.Ending, result.Note}
	}
	return outcome{ending: result.Ending}
}

func (m *Manager) runJob(ctx context.Context, r catalog.Run, l *live, b bench) (result workspace.Result, err error) {
	values, err := m.Unseal(Sealed(r.Settings))
	if err != nil {
		return result, err
	}
	s, err := m.build(values)
	if err != nil {
		return result, err
	}
	job := workspace.Job{
		Proxies: m.options.Proxies,
		Options: crawl.Options{Hosts: m.hosts, Network: m.NetworkOf(s.Site), Chromium: m.options.Chromium, Progress: l.measure, Notice: l.notice},
		Claim:   b.claim, OnWorker: m.cluster != nil,
		Began: func(path, scope string) {
			l.change(func(p *Progress) { p.Phase, p.Scope = Crawling, scope })
			b.began(path)
		},
		Analysing: func(bool) { l.change(func(p *Progress) { p.Phase = Analysing }) },
	}
	if tell := m.options.Progress; tell != nil {
		job.Progress = func(p crawl.Progress) { l.measure(p); tell(p) }
	}
	if tell := m.options.Notice; tell != nil {
		job.Notice = func(text string) { l.notice(text); tell(text) }
	}
	path, missing := b.PathOf(r.Crawl)
	if missing != nil && r.Pages > 0 {
		return result, errors.New("the crawl has been deleted; start a new one")
	}
	if missing != nil {
		if job.Values, err = m.pinPrevious(ctx, r.Project, values); err != nil {
			return result, err
		}
		if b.fetch(previousID(job.Values)); !b.has(previousID(job.Values)) {
			job.Values = job.Values.Without("previous", "conditional")
		}
		return b.Crawl(ctx, job)
	}
	stored, info, err := b.Stored(ctx, path)
	if err != nil {
		return result, err
	}
	job.Values = values.Only(setup.Resumable()...).Over(stored.Without(setup.Resumable()...))
	l.change(func(p *Progress) { p.Pages = info.Pages })
	b.fetch(previousID(stored))
	m.Shelf.Close()
	// A reader may be analysing it.
	err = whenFree(ctx, math.MaxInt, func() error {
		result, err = b.Resume(ctx, path, job)
		return err
	})
	return result, err
}

// pinPrevious turns "latest" into the id of a project's newest crawl that reached the site, or of none.
func (m *Manager) pinPrevious(ctx context.Context, project string, values setup.Values) (setup.Values, error) {
	id := single(values, "previous")
	if id == latest {
		crawls, err := m.crawls(ctx)
		if err != nil {
			return values, err
		}
		answered := slices.DeleteFunc(crawls[project], func(c Crawl) bool {
			return c.Figures == nil || c.Ending == report.Running || c.Ending == string(store.Blocked) || c.Ending == string(store.Unreachable)
		})
		if len(values.Get("list")) == 0 {
			answered = report.PreferSite(answered)
		}
		if id = ""; len(answered) > 0 {
			id = answered[0].ID
		}
	}
	return with(values, "previous", id), nil
}
