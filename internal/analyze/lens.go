package analyze

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// newLens applies a setup's output filter.
func newLens(ctx context.Context, file *store.File, s *setup.Setup) (*store.Lens, error) {
	lens := &store.Lens{}
	var hiddenFlags page.Flags
	if s.Hide.Noindex {
		hiddenFlags |= page.Noindex
	}
	if s.Hide.Robots {
		hiddenFlags |= page.Disallowed
	}
	if hiddenFlags == 0 && len(s.Hide.Patterns) == 0 {
		return lens, nil
	}
	lens.Hidden = []bool{false}
	err := file.EachLabel(ctx, func(l store.Label) {
		_, matches := weburl.MatchAny(s.Hide.Patterns, l.URL)
		lens.Hidden = append(lens.Hidden, matches || l.Flags.Has(hiddenFlags) || s.Hide.Robots && l.Reason == page.ByRobots)
	})
	return lens, err
}
