package analyze

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// GroupOf names the group of a page: the first whose pattern matches, else what the template makes of it.
func GroupOf(s *setup.Setup, u weburl.URL) string {
	for _, g := range s.Groups {
		if g.Pattern.Match(u) {
			return g.Name
		}
	}
	switch s.GroupBy {
	case setup.ByDirectories:
		return fmt.Sprint(u.Directories())
	case setup.ByFirstDirectory:
		path := u.Path()
		return path[:strings.IndexByte(path[1:], '/')+2]
	case setup.ByParameters:
		var names []string
		for name := range u.Params() {
			names = append(names, name)
		}
		if slices.Sort(names); len(names) > 0 {
			return strings.Join(slices.Compact(names), "&")
		}
		return "none"
	case setup.ByHost:
		return u.Host()
	default:
		return "other"
	}
}

// LimitTo narrows the crawl's lens to one group.
func (c *Crawl) LimitTo(ctx context.Context, group string) error {
	lens := c.Lens
	if lens.Groups == nil {
		return &setup.Problem{Setting: "only", Message: "the crawl has no URL groups; define some with --group or --group-by"}
	}
	at := slices.IndexFunc(lens.GroupNames, func(name string) bool { return name == group })
	if at < 0 && c.Setup.GroupBy == setup.ByFirstDirectory {
		at = slices.Index(lens.GroupNames, "/"+strings.Trim(group, "/")+"/")
	}
	if at <= 0 {
		const shown = 12
		names := slices.Sorted(slices.Values(lens.GroupNames[1:]))
		return &setup.Problem{Setting: "only", Message: fmt.Sprintf("no page is in a group named %q; %s", group,
			setup.Suggest(group, names, "there are "+termtext.Fit(strings.Join(names[:min(len(names), shown)], ", "), 200)))}
	}
	lens.Only, lens.InOnly = uint32(at), make([]bool, len(lens.Groups))
	for id, in := range lens.Groups {
		lens.InOnly[id] = in == lens.Only
	}
	outcomes, err := c.File.Outcomes(ctx)
	if err != nil {
		return err
	}
	lens.Linked = make([]bool, len(lens.Groups))
	return c.File.EachEdges(ctx, func(source page.ID, edges []page.Edge) {
		if lens.Groups[source] != lens.Only {
			return
		}
		for _, e := range edges {
			for id := e.Target; id != 0 && !lens.Linked[id]; id = outcomes[id].Redirect {
				lens.Linked[id] = true
				lens.InOnly[id] = lens.InOnly[id] || lens.Groups[id] == 0
			}
		}
	})
}
