package web

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/web/reports"
	"github.com/crawlgauge/crawlgauge/internal/web/tables"
	"github.com/crawlgauge/crawlgauge/internal/web/tools"
)

// warmCrawls leave room on the shelf for those that users open.
const warmCrawls = 4

// Prepare comes before Run. The shell leaves out the read models of all but large crawls, so this stores those of the
// newest, which takes a moment each, and tells of them. Past its patience it begins no more. Any other crawl gets
// them behind its first screen.
func Prepare(ctx context.Context, m *projects.Manager, patience time.Duration, tell func(report.About)) {
	began := time.Now()
	listing, err := m.Workspace.List(ctx)
	if err != nil {
		return // The first screen says why.
	}
	for _, c := range listing.Crawls[:min(len(listing.Crawls), warmCrawls)] {
		r, err := m.Workspace.Readiness(ctx, c.File)
		if err == nil && r.Analysed && r.Unprepared && !r.Large && time.Since(began) < patience {
			tell(c)
			_ = reports.Warm(ctx, m.Shelf, c.ID) // The crawl's screens show what is wrong with it.
		}
	}
}

// keepWarm makes the screens of the newest crawls ready, and then those of each that comes from cold, until ctx ends.
func keepWarm(ctx context.Context, m *projects.Manager, cold chan string) {
	for _, crawl := range newestCrawls(ctx, m) {
		offer(cold, crawl)
	}
	for {
		select {
		case crawl := <-cold:
			// The crawl's screens show what is wrong with it.
			_ = errors.Join(reports.Warm(ctx, m.Shelf, crawl), tables.Warm(ctx, m.Shelf, crawl), tools.Warm(ctx, m, crawl))
		case <-ctx.Done():
			return
		}
	}
}

func offer(cold chan<- string, crawl string) {
	select {
	case cold <- crawl:
	default: // Its first screen does the work instead.
	}
}

// newestCrawls returns each project's last finished crawl, the newest first.
func newestCrawls(ctx context.Context, m *projects.Manager) (ids []string) {
	list, err := m.Projects(ctx)
	if err != nil {
		return nil // The first screen says why.
	}
	var crawls []projects.Crawl
	for _, p := range list.Items {
		if c := p.Latest(); c != nil {
			crawls = append(crawls, *c)
		}
	}
	slices.SortFunc(crawls, func(a, b projects.Crawl) int { return b.Started.Compare(a.Started) })
	for _, c := range crawls {
		ids = append(ids, c.ID)
	}
	return ids
}
