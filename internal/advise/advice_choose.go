package advise

import (
	"context"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// A rule is worth its lines from so many URLs in the crawl, or requests in the logs.
const (
	worthURLs     = 5
	worthRequests = 20
)

// proposal is the lines for one finding.
type proposal struct {
	*finding
	parts             []reach
	disallows, allows []string
}

// chooser adds the rules to a file one by one, the costliest first.
type chooser struct {
	*judge
	body []byte
	// fixed holds the lines that do not depend on the rules.
	fixed    robots.Change
	keep     []string
	limit    int
	kept     []*proposal
	withheld []WithheldRule
	notes    []SimulationNote
}

// edit returns the file with some rules.
func (c *chooser) edit(rules ...*proposal) (robots.Edited, *robots.File, error) {
	change := c.fixed
	for _, p := range rules {
		change.Disallow, change.Allow = append(change.Disallow, p.disallows...), append(change.Allow, p.allows...)
	}
	edited, err := robots.Edit(c.body, change)
	return edited, robots.Parse(edited.Body), err
}

func (c *chooser) with(p *proposal) []*proposal { return append(slices.Clone(c.kept), p) }

// choose first tries all the rules in one replay, which on most sites is the only one.
func (c *chooser) choose(ctx context.Context, all []*finding) error {
	for _, careful := range []bool{false, true} {
		c.kept, c.withheld, c.notes = nil, []WithheldRule{}, nil
		for _, f := range all {
			if err := ctx.Err(); err != nil {
				return err
			}
			if f.role.wasteful() && hintOf(f.name) != adHint {
				if err := c.consider(f, careful); err != nil {
					return err
				}
			} else if c.shut(f) {
				f.verdict.Outcome = AlreadyBlocked
			}
		}
		_, file, err := c.edit(c.kept...)
		if err != nil {
			return err
		}
		if careful || c.replayAll(file) == nil {
			break
		}
	}
	return c.warnOfPagination(all)
}

// warnOfPagination shows what a rule for it would lose. It gets none either way: new items appear on any page.
func (c *chooser) warnOfPagination(all []*finding) error {
	for _, f := range all {
		if f.role != Paginates {
			continue
		}
		if !c.open(f) {
			f.verdict.Outcome = AlreadyBlocked
			continue
		}
		p := c.propose(f, f.paths, f.spared)
		_, file, err := c.edit(c.with(p)...)
		if err != nil {
			return err
		}
		if l := c.replayAll(file); l != nil {
			if err := c.withhold(p, l); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *chooser) open(f *finding) bool {
	return f.logged.open > 0 && f.requests > 0 || slices.ContainsFunc(f.ids, func(id uint32) bool { return c.is(id, isOpen) })
}

// shut reports whether today's file blocks all of a finding but the landing URLs of ads. The crawl then read none
// of its pages, so its role is mostly unknown.
func (c *chooser) shut(f *finding) bool {
	landing := func(u weburl.URL) bool {
		return slices.ContainsFunc(namesOf(pairsOf(u)), func(name string) bool { return name != f.name && hintOf(name) == adHint })
	}
	return len(f.ids) > 0 &&
		!slices.ContainsFunc(f.ids, func(id uint32) bool { return c.is(id, isOpen) && !landing(c.urls[id]) }) &&
		!slices.ContainsFunc(f.logged.samples, func(u weburl.URL) bool { return !landing(u) })
}

func (c *chooser) consider(f *finding, careful bool) error {
	if f.verdict.Outcome = AlreadyBlocked; !c.open(f) {
		return nil
	}
	paths, spared, wanted := c.unkept(f)
	if f.verdict.Outcome = LeftOpen; !wanted || c.stripped(f) {
		return nil
	}
	// A rule that loses pages on some paths is tried again without those.
	const attempts = 3
	for attempt := range attempts {
		p := c.propose(f, paths, spared)
		worth, file, err := c.weigh(p, attempt == 0)
		if err != nil || !worth {
			return err
		}
		var l *loss
		if careful {
			l = c.replayAll(file)
		}
		if l == nil {
			c.kept, f.verdict.Outcome, f.verdict.Under = append(c.kept, p), Disallowed, underText(p.parts)
			if attempt > 0 {
				c.withheld[len(c.withheld)-1].Under = underText(cover(slices.DeleteFunc(slices.Clone(f.paths), func(path string) bool {
					_, found := slices.BinarySearch(paths, path)
					return found
				}), paths))
			}
			return nil
		}
		if attempt == 0 {
			if err := c.withhold(p, l); err != nil {
				return err
			}
		}
		guilty := c.pathsOf(l)
		narrower := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return guilty[path] })
		if len(narrower) == 0 || len(narrower) == len(paths) {
			break
		}
		paths, spared = narrower, slices.Clone(spared)
		for path := range guilty {
			spared = append(spared, path)
		}
	}
	return nil
}

// pathsOf returns the paths of the blocked URLs that cause a loss.
func (c *chooser) pathsOf(l *loss) map[string]bool {
	paths := map[string]bool{}
	for i, id := range l.pages {
		if l.via[i] != 0 {
			id = l.via[i]
		}
		paths[c.urls[id].Path()] = true
	}
	return paths
}
