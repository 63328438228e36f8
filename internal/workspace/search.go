package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// ErrNothingToSearch says that an index has no page, and so is not worth publishing.
var ErrNothingToSearch = errors.New("the crawl has no indexable page to search; its summary says what keeps pages out, " +
	"and for a staging site --ignore noindex on a new crawl lets them in")

// Search answers the site's owner. Unlike a visitor, who just finds nothing, they are told of a group that does not
// exist, as a *setup.Problem.
func Search(ctx context.Context, x *search.Index, r search.Request) (*search.Answer, error) {
	if r.Group == "" {
		return x.Search(ctx, r)
	}
	var names []string
	for _, g := range x.Info().Groups {
		names = append(names, g.Name)
	}
	switch directory := "/" + strings.Trim(r.Group, "/") + "/"; {
	case len(names) == 0:
		return nil, &setup.Problem{Setting: "only", Message: "the crawl has no URL groups; define some with --group or --group-by"}
	case slices.Contains(names, r.Group):
	case slices.Contains(names, directory):
		r.Group = directory
	default:
		return nil, &setup.Problem{Setting: "only", Message: fmt.Sprintf("no indexable page is in a group named %q; %s", r.Group,
			setup.Suggest(r.Group, names, "there are "+termtext.Fit(strings.Join(names[:min(len(names), shownGroups)], ", "), 200)))}
	}
	return x.Search(ctx, r)
}

// HadLogin reports whether a crawl sent a password, a cookie or a secret header, so that it may hold text which
// the public cannot read.
func (c *Crawl) HadLogin() bool {
	return slices.ContainsFunc(c.Values.MissingSecrets(), func(name string) bool { return !strings.Contains(name, "proxy") })
}

// shownGroups is as many as a person takes in. A template can make thousands.
const shownGroups = 20

// LeadingGroups returns the groups with the most results and the chosen one, in their order, and counts the others.
func LeadingGroups(groups []search.GroupCount, chosen string) (leading []search.GroupCount, others int) {
	byCount := slices.SortedStableFunc(slices.Values(groups), func(a, b search.GroupCount) int { return b.Count - a.Count })
	largest := byCount[:min(len(groups), shownGroups)]
	leading = slices.DeleteFunc(slices.Clone(groups), func(g search.GroupCount) bool { return g.Name != chosen && !slices.Contains(largest, g) })
	return leading, len(groups) - len(leading)
}
