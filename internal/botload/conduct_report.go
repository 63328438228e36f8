package botload

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/robots"
)

// conduct is nil without a robots.txt.
func (j *join) conduct(result *Result) *Conduct {
	s, f := j.site, j.referee
	if !slices.ContainsFunc(s.files, func(file *robots.File) bool { return file != nil }) {
		return nil
	}
	c := &Conduct{File: "the crawl's robots.txt", Disallow: []DisallowBreach{}, Delay: []DelayBreach{}}
	if s.given != nil {
		c.File = s.given.Name
	}
	for _, p := range f.parties {
		if p.requests.all > 0 {
			c.Judged++
		}
		if p.forbidden.Requests > 0 {
			c.Disallow = append(c.Disallow, j.disallowBreach(p, result))
		}
		for _, origin := range slices.Sorted(maps.Keys(p.groups)) {
			if pace := p.groups[origin].pace; pace != nil {
				if b, stopped := pace.breach(cmp.Or(result.First, &time.Time{}).Location()); b.Excess > 0 {
					b.Name, b.Identity, b.Fake, b.Standing = p.Name, p.Identity, p.Identity == FakeBot, p.delayStanding(b, stopped)
					c.Delay = append(c.Delay, b)
				}
			}
		}
	}
	slices.SortStableFunc(c.Disallow, func(a, b DisallowBreach) int {
		return cmp.Or(a.Standing.compare(b.Standing), cmp.Compare(b.Requests, a.Requests), cmp.Compare(a.Name, b.Name))
	})
	slices.SortStableFunc(c.Delay, func(a, b DelayBreach) int {
		return cmp.Or(a.Standing.compare(b.Standing), cmp.Compare(b.Excess, a.Excess), cmp.Compare(a.Name, b.Name))
	})
	c.Notes = j.conductNotes(c, result)
	return c
}

// compare puts Breaks first.
func (s Standing) compare(other Standing) int {
	switch {
	case (s == Breaks) == (other == Breaks):
		return 0
	case s == Breaks:
		return -1
	default:
		return 1
	}
}

func (j *join) disallowBreach(p *Party, result *Result) DisallowBreach {
	b := DisallowBreach{
		Name: p.Name, Identity: p.Identity, Fake: p.Identity == FakeBot,
		Standing: j.referee.Standing(p), Cost: result.CostOf(p.forbidden), Of: p.requests.all,
	}
	keys := slices.SortedFunc(maps.Keys(p.broken), func(a, b ruleKey) int {
		return cmp.Or(cmp.Compare(p.broken[b].Requests, p.broken[a].Requests), a.origin-b.origin, a.line-b.line)
	})
	for _, key := range keys {
		rule := p.broken[key].BrokenRule
		for i, target := range rule.Examples {
			rule.Examples[i] = j.site.display(key.origin, target)
		}
		b.Rules = append(b.Rules, rule)
	}
	b.Group = p.groups[keys[0].origin].rules.Agent()
	return b
}

func (j *join) conductNotes(c *Conduct, result *Result) []JoinNote {
	n, s := joinNotes{}, j.site
	if len(c.Disallow)+len(c.Delay) == 0 {
		return n
	}
	const newer = "A rule added since the log began was not in force for all of it."
	switch {
	case s.given != nil || result.First == nil:
		n.add("file-age", "%s may be newer than the log. %s", c.File, newer)
	case s.info.Started.After(*result.First):
		n.add("file-age", "The robots.txt is that of %s, and the log starts on %s. %s", s.info.Started.Format(time.DateOnly), result.First.Format(time.DateOnly), newer)
	default:
		n.add("file-age", "The robots.txt is that of %s, before the log. It may have changed since.", s.info.Started.Format(time.DateOnly))
	}
	if !result.Verified {
		n.add("unverified", "Anyone can send a bot's name; --verify tells real from fake.")
	}
	if s.scope == nil && result.Hosts.Total > 1 {
		n.add("several-hosts", "The log has several hosts, and all were held against this one file; --log-host picks one.")
	}
	return n
}
