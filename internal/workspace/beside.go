package workspace

import (
	"context"
	"errors"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// OpenBeside opens a crawl through the view of another and none of its own, so that the two can be compared.
func (w *Workspace) OpenBeside(ctx context.Context, ref string, other *Crawl) (*Crawl, error) {
	view := View{beside: other.Crawl}
	values := other.Values.Over(w.Defaults)
	for _, s := range setup.Settings() {
		if !slices.Contains(ViewSettings(), s.Name) {
			continue
		}
		texts := values.Get(s.Name)
		if s.Kind == setup.List || len(texts) == 0 {
			texts = append([]string{"none"}, texts...)
		}
		if err := view.Values.Set(s.Name, texts...); err != nil {
			return nil, err
		}
	}
	c, err := w.Open(ctx, beside(other.Path, ref), view)
	if err != nil || other.Lens.Only == 0 {
		return c, err
	}
	group := other.Lens.GroupNames[other.Lens.Only]
	// A group that has no pages in this crawl is no mistake: it is new.
	if !slices.Contains(c.Lens.GroupNames, group) {
		c.Lens.GroupNames = append(c.Lens.GroupNames, group)
	}
	if err := c.LimitTo(ctx, group); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}
