package analyze

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// makeLens applies the setup's output filter, groups and mutes.
func (c *Crawl) makeLens(ctx context.Context, beside *Crawl) error {
	s, lens := c.Setup, &store.Lens{Waived: waived(c.Setup)}
	c.Lens = lens
	for _, e := range s.Extractions {
		lens.Extracted = append(lens.Extracted, e.Name)
	}
	if len(s.Mutes) > 0 {
		lens.Mutes = func(check string, u weburl.URL) bool {
			return slices.ContainsFunc(s.Mutes, func(m setup.Mute) bool { return m.Names(check) && (m.Pattern == nil || m.Pattern.Match(u)) })
		}
	}
	hides, groups := s.Hide.Noindex || s.Hide.Robots || len(s.Hide.Patterns) > 0, len(s.Groups) > 0 || s.GroupBy != ""
	if !hides && !groups {
		return nil
	}
	if restored, err := c.restoreLens(ctx, beside); restored || err != nil {
		return err
	}
	if hides {
		lens.Hidden = []bool{false}
	}
	if groups {
		lens.Groups, lens.GroupNames = []uint32{0}, []string{""}
	}
	index := map[string]uint32{}
	return c.File.EachLabel(ctx, func(l store.Label) {
		if hides {
			lens.Hidden = append(lens.Hidden, hidden(s.Hide, l))
		}
		if !groups {
			return
		}
		var group uint32
		if l.Kind == page.KindPage {
			name := GroupOf(s, l.URL)
			if group = index[name]; group == 0 {
				group, name = uint32(len(lens.GroupNames)), strings.Clone(name)
				index[name], lens.GroupNames = group, append(lens.GroupNames, name)
			}
		}
		lens.Groups = append(lens.Groups, group)
	})
}

func hidden(h setup.Hide, l store.Label) bool {
	_, matches := weburl.MatchAny(h.Patterns, l.URL)
	return matches || h.Noindex && l.Flags.Has(page.Noindex) || h.Robots && (l.Flags.Has(page.Disallowed) || l.Reason == page.ByRobots)
}
