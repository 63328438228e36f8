package analyze

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// traps groups the URLs that trap limits refused.
func (a *site) traps(refused []page.ID) []store.Trap {
	slices.SortFunc(refused, func(x, y page.ID) int {
		return cmp.Or(cmp.Compare(uint(a.walk.Place(x).Level), uint(a.walk.Place(y).Level)), cmp.Compare(a.urls[x], a.urls[y]))
	})
	var traps []store.Trap
	index := map[string]int{}
	for _, id := range refused {
		label := a.walk.Trap(id)
		if _, seen := index[label]; !seen {
			index[label] = len(traps)
			traps = append(traps, store.Trap{Label: label, Detail: a.walk.Verdict(id).Detail, Began: a.trapStart(id, label), Example: id})
		}
		traps[index[label]].Skipped++
	}
	return traps
}

// trapStart follows a refused URL's route back to the last page that is not yet of the trap's shape.
func (a *site) trapStart(id page.ID, label string) page.ID {
	prefix, _, _ := strings.Cut(label, "*")
	for {
		parent := a.walk.Place(id).Parent
		if parent == 0 {
			return id
		}
		rest, inside := strings.CutPrefix(string(a.urls[parent]), prefix)
		// Every page is inside a trap at the top of a site, so there the paths must look alike.
		if !inside || rest == "" || prefix == a.urls[id].Origin()+"/" && !alike(a.urls[parent].Path(), a.urls[id].Path()) {
			return parent
		}
		id = parent
	}
}

// alike reports whether a path grew out of another, or reuses one of its segments.
func alike(from, to string) bool {
	segments := strings.Split(to, "/")
	return strings.HasPrefix(to, from) || slices.ContainsFunc(strings.Split(from, "/"), func(s string) bool { return s != "" && slices.Contains(segments, s) })
}
