package analyze

import (
	"cmp"
	"context"
	"iter"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

type rowVisitor = func(*store.Row)

// Together runs works so that they share their passes over the rows: each goes on until it calls EachRow, and then one
// pass serves all. They take turns, so they need no locks. The first error ends them all.
func (c *Crawl) Together(ctx context.Context, works ...func() error) error {
	outer := c.joinPass
	defer func() { c.joinPass = outer }()
	var failed error
	var turns []func() (rowVisitor, bool)
	for _, work := range works {
		next, stop := iter.Pull(func(wait func(rowVisitor) bool) {
			var join func(rowVisitor) error
			join = func(visit rowVisitor) error {
				served := wait(visit)
				if c.joinPass = join; !served {
					return context.Canceled
				}
				return nil
			}
			c.joinPass = join
			err := work()
			failed = cmp.Or(failed, err)
		})
		defer stop()
		turns = append(turns, next)
	}
	for {
		var visitors []rowVisitor
		for _, next := range turns {
			if visit, waits := next(); waits {
				visitors = append(visitors, visit)
			}
		}
		if c.joinPass = outer; failed != nil || len(visitors) == 0 {
			return failed
		}
		err := c.EachRow(ctx, func(r *store.Row) {
			for _, visit := range visitors {
				visit(r)
			}
		})
		if err != nil {
			return err
		}
	}
}
