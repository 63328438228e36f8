package botload

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// listVisits counts the indexable pages that the output filter shows.
func (j *join) listVisits(c *CrawlJoin, result *Result, limit int) {
	levels := map[int32]*LevelVisits{}
	var missed []int
	for id, u := range j.site.urls {
		if u.sort != indexableURL || !u.shown {
			continue
		}
		if levels[u.level] == nil {
			levels[u.level] = &LevelVisits{Level: u.knownLevel(), Cost: result.CostOf(*cmp.Or(j.levels[u.level], &Tally{}))}
		}
		level := levels[u.level]
		c.IndexablePages++
		if level.Pages++; j.visits[id]&anyBot != 0 {
			level.Visited++
		}
		if j.visits[id]&google != 0 {
			level.VisitedByGoogle++
		} else {
			missed = append(missed, id)
		}
	}
	c.Levels = []LevelVisits{}
	// As unsigned numbers, the levels of -1 come last.
	for _, level := range slices.SortedFunc(maps.Keys(levels), func(a, b int32) int { return cmp.Compare(uint32(a), uint32(b)) }) {
		c.Levels = append(c.Levels, *levels[level])
	}
	slices.SortFunc(missed, func(a, b int) int {
		u, v := &j.site.urls[a], &j.site.urls[b]
		return cmp.Or(cmp.Compare(uint32(u.level), uint32(v.level)), cmp.Compare(u.url, v.url))
	})
	var byAll, byGoogle []UnvisitedPage
	for _, id := range missed {
		u := j.site.urls[id]
		p := UnvisitedPage{URL: string(u.url), Level: u.knownLevel(), InSitemap: u.inSitemap}
		if strings.HasPrefix(p.URL, string(j.site.roots[0])) {
			p.URL = u.url.Target()
		}
		if byGoogle = append(byGoogle, p); j.visits[id] == 0 {
			byAll = append(byAll, p)
		}
	}
	c.Unvisited, c.UnvisitedByGoogle = firstOf(byAll, limit), firstOf(byGoogle, limit)
}

// knownLevel is nil when no click path leads to a URL.
func (u crawledURL) knownLevel() *int {
	if u.level < 0 {
		return nil
	}
	return new(int(u.level))
}
