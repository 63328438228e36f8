package htmlreport

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// Reading is all that is shown of a crawl. It is what takes time; screens are made from it without the file.
type Reading struct {
	summary  *report.Summary
	analyses *report.Analyses
	audit    *audit.Result
	trends   Trends
	lens     *store.Lens
	origin   string
	// Only a file has actions. They are the hashes of URLs that are not linked: a click would do what the crawler took
	// care not to, such as fill a basket.
	actions map[uint64]bool
	extras  screenExtras
}

// screenExtras is what only screens show.
type screenExtras struct {
	Previews previews
	// Linked counts the pages that have links to them by their answer, as Resources does those.
	Linked, Resources []report.Tally
	Pace              []report.PaceSpan
}

const extrasModel = "screens"

// Makers work out the models of this package that a large crawl stores.
func Makers() []analyze.Maker { return []analyze.Maker{analyze.Keeping(extrasModel, readExtras)} }

func readExtras(ctx context.Context, c *analyze.Crawl) (e screenExtras, err error) {
	answers := func(into *[]report.Tally, counted func(*store.Row) bool) func() error {
		return func() (err error) {
			*into, err = report.Answers(ctx, c, counted)
			return err
		}
	}
	err = c.Together(ctx,
		answers(&e.Resources, func(row *store.Row) bool { return row.Kind == page.KindResource }),
		answers(&e.Linked, func(row *store.Row) bool { return row.Kind == page.KindPage && row.Inlinks > 0 }),
		func() (err error) {
			e.Previews, err = readPreviews(ctx, c)
			return err
		})
	if err == nil {
		e.Pace, err = report.Pace(ctx, c, paceSpans)
	}
	return e, err
}

// lengths say how many items a reading has of each list, of each check's findings, and of each kind of change.
type lengths struct{ lists, findings, changes int }

// Read reads a crawl for the screens of the web app. previous may be nil.
func Read(ctx context.Context, c, previous *analyze.Crawl) (*Reading, error) {
	r := &Reading{}
	return r, r.read(ctx, c, previous, lengths{lists: screenRows, findings: screenFindings, changes: screenChanges}, func() (err error) {
		r.extras, err = analyze.Model(ctx, c, extrasModel, readExtras)
		return err
	})
}

// read does more in the same passes over the rows.
func (r *Reading) read(ctx context.Context, c, previous *analyze.Crawl, n lengths, more func() error) error {
	r.lens, r.origin = c.Lens, c.Info.Entry.Origin()
	err := c.Together(ctx, more,
		func() (err error) {
			r.summary, err = report.Summarize(ctx, c, n.lists)
			return err
		},
		func() (err error) {
			r.analyses, err = report.Analyse(ctx, c, n.lists)
			return err
		},
		func() (err error) {
			r.audit, err = report.ReadAudit(ctx, c, n.findings)
			return err
		})
	if err == nil && previous != nil {
		r.trends.comparison, err = report.Compare(ctx, previous, c, report.CompareOptions{Listed: n.changes})
	}
	return err
}

// Trends returns what stands beside the figures.
func (r *Reading) Trends() Trends { return r.trends }
