package advise

import (
	"math"

	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/robots"
)

// tally sorts the URLs of a replay into a Simulation.
type tally struct {
	*Replay
	out   *Simulation
	limit int
	// effects and oldRules are indexed by line. Line 0 stands for no rule.
	effects  []RuleEffect
	oldRules []string
	// These hold the IDs for the lists, which may have millions of URLs and so are made once, at their full size.
	byLine                                      [][]uint32
	indexable, inSitemap, noindex, allowed, cut excerpt.List[uint32]
	barriers                                    []uint32
	// code and media hold the needed resources.
	code, media excerpt.List[NeededResource]
	// unseen counts the newly blocked pages that this crawler could reach, but that the crawl left out.
	unseen int
}

// Simulation lists the changes: up to limit of each sort, or all for 0.
func (r *Replay) Simulation(limit int) *Simulation {
	b := r.before
	t := &tally{Replay: r, limit: limit, out: &Simulation{Agent: b.agents[0], Group: r.rules.Agent(), Origins: b.origins()}}
	t.out.SitemapsRead = r.sitemaps.Whole()
	if limit <= 0 {
		t.limit = math.MaxInt
	}
	t.prepareRules()
	t.barriers = r.barriers()
	needs := r.needs()
	for _, id := range r.own {
		t.count(id, needs[id])
	}
	t.finish()
	t.addNotes()
	return t.out
}

func (b *Baseline) origins() []string {
	origins := []string{b.main.root.Origin()}
	for i, o := range b.site.origins {
		if b.replaced[i] && o.root != b.main.root {
			origins = append(origins, o.root.Origin())
		}
	}
	return origins
}

func ruleText(l robots.Line) string {
	if l.Kind == robots.AllowLine {
		return "Allow: " + l.Value
	}
	return "Disallow: " + l.Value
}

func (t *tally) prepareRules() {
	t.oldRules = make([]string, len(t.before.file.Lines)+1)
	had := map[string]bool{}
	for _, l := range t.before.rules.Lines() {
		t.oldRules[l.Number], had[ruleText(l)] = ruleText(l), true
	}
	t.effects, t.byLine = make([]RuleEffect, len(t.file.Lines)+1), make([][]uint32, len(t.file.Lines)+1)
	for _, l := range t.rules.Lines() {
		t.effects[l.Number] = RuleEffect{Line: l.Number, Rule: ruleText(l), New: !had[ruleText(l)]}
	}
}

func (t *tally) count(id uint32, needed need) {
	n, out, effect := t.nodes[id], t.out, &t.effects[t.lines[id]]
	effect.Decides++
	if !n.has(shown) {
		if t.blocked[id] != t.before.blocked[id] || t.cutOff(id) {
			out.Hidden++
		}
		return
	}
	if t.before.replaced[n.origin] {
		out.URLs++
	}
	if n.has(indexable) && !t.before.blocked[id] {
		out.IndexablePages++
	}
	switch {
	case t.newlyBlocked(id):
		t.countBlocked(id, needed)
	case t.newlyAllowed(id):
		effect.Allowed++
		t.allowed.Add(id, t.limit)
		if !n.has(requested) {
			out.AllowedUnrequested++
		}
	case t.cutOff(id):
		t.effects[t.lines[t.barriers[id]]].CutOff++
		t.cut.Add(id, t.limit)
	}
}

func (t *tally) countBlocked(id uint32, needed need) {
	n, effect := t.nodes[id], &t.effects[t.lines[id]]
	if effect.Blocked++; effect.Blocked <= t.limit {
		t.byLine[effect.Line] = append(t.byLine[effect.Line], id)
	}
	if n.has(indexable) {
		effect.BlockedIndexable++
		t.indexable.Add(id, t.limit)
	}
	if n.has(inSitemap) {
		t.inSitemap.Add(id, t.limit)
	}
	if n.has(noindex) {
		t.noindex.Add(id, t.limit)
	}
	if n.has(passedOver|isPage) && t.before.ways[id] != noWay {
		t.unseen++
	}
	if needed.pages > 0 {
		list := &t.media
		if needed.as == page.LinkScript || needed.as == page.LinkStyle {
			list = &t.code
		}
		list.Add(NeededResource{
			URL: t.urls[id], Line: effect.Line, Rule: effect.Rule, Type: needed.as.String(), Pages: int(needed.pages), Page: t.urls[needed.first],
		}, t.limit)
	}
}

func (t *tally) changed(id uint32) ChangedURL {
	n, effect := t.nodes[id], &t.effects[t.lines[id]]
	return ChangedURL{
		URL: t.urls[id], Line: effect.Line, Rule: effect.Rule, OldRule: t.oldRules[t.before.lines[id]],
		Requested: n.has(requested), Indexable: n.has(indexable),
	}
}

func (t *tally) cutOffPage(id uint32) CutOffPage {
	cause := &t.effects[t.lines[t.barriers[id]]]
	return CutOffPage{
		URL: t.urls[id], Via: t.urls[t.barriers[id]], Line: cause.Line, Rule: cause.Rule,
		InSitemap: t.nodes[id].has(inSitemap), Findable: t.ways[id] != noWay,
	}
}

func spelledOut[T any](ids excerpt.List[uint32], item func(uint32) T) excerpt.List[T] {
	list := excerpt.List[T]{Total: ids.Total, Items: make([]T, len(ids.Items))}
	for i, id := range ids.Items {
		list.Items[i] = item(id)
	}
	return list
}

func (t *tally) finish() {
	out := t.out
	var blocked excerpt.List[uint32]
	out.LostPages, out.Rules = t.indexable.Total+t.cut.Total, []RuleEffect{}
	for _, l := range t.rules.Lines() {
		out.Rules = append(out.Rules, t.effects[l.Number])
		blocked.Items = append(blocked.Items, t.byLine[l.Number]...)
	}
	for _, effect := range t.effects {
		blocked.Total += effect.Blocked
	}
	resources := append(append([]NeededResource{}, t.code.Items...), t.media.Items...)
	out.BlockedResources = excerpt.List[NeededResource]{Total: t.code.Total + t.media.Total, Items: resources[:min(len(resources), t.limit)]}
	out.Blocked, out.BlockedIndexable = spelledOut(blocked, t.changed), spelledOut(t.indexable, t.changed)
	out.BlockedInSitemap, out.BlockedNoindex = spelledOut(t.inSitemap, t.changed), spelledOut(t.noindex, t.changed)
	out.Allowed, out.CutOff = spelledOut(t.allowed, t.changed), spelledOut(t.cut, t.cutOffPage)
}
