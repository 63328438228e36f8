package botload

import (
	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/bots"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// pass holds the tallies. One goroutine feeds it.
type pass struct {
	Options
	limits limits
	filter *filter
	agents agents
	// own counts the requests that were left out as the user's own.
	own int64
	// verification is nil without a Verifier.
	verification *verification
	spool        *Spool
	// origin and home are those of the URLs whose host is not in the log.
	origin, home string
	// join is nil without a Site.
	join *join
	// request is the current one, and serial its number.
	request           Request
	serial, estimated int64

	span              span
	clock             clock
	rates             rates
	all, bots, people *source
	noAgent           Tally
	// visitors is by Visitor.Index.
	visitors []*visitorLoad
	// statuses is by status.
	statuses                                    [1000]sides
	withParameters                              sides
	groups, parameters, hosts, urls, otherNames *ranking
}

// source is the requests of a bot or a side.
type source struct {
	Tally
	addresses distinct
	series    *series
}

type visitorLoad struct {
	*Visitor
	*source
	span          span
	mainAddresses *ranking
}

func newPass(o Options, l limits) (p *pass, err error) {
	if o.Groups == nil || len(o.Groups.Groups) == 0 && o.Groups.GroupBy == "" {
		o.Groups = &setup.Setup{GroupBy: setup.ByFirstDirectory}
	}
	p = &pass{
		Options: o, limits: l, agents: agents{namer: bots.NewNamer(), cache: map[uint64]sender{}},
		clock:  clock{hours: map[int64]*hourLoad{}},
		rates:  rates{dir: o.ScratchDir, limit: l.ticks},
		groups: newRanking(l.names), parameters: newRanking(l.names), hosts: newRanking(l.names),
		otherNames: newRanking(l.names), urls: newRanking(l.urls),
	}
	p.all, p.bots, p.people = p.newSource(l.addresses), p.newSource(l.addresses), p.newSource(l.addresses)
	p.origin, p.home = defaultOrigin(o.Site, o.Hosts)
	if o.Site != nil {
		p.join, p.agents.crawled = newJoin(o.Site), o.Site.scope != nil
	}
	if p.filter, err = newFilter(o); err == nil && o.Spool {
		p.spool, err = newSpool(o.ScratchDir)
	}
	if err == nil && o.Verifier != nil {
		p.verification = &verification{verifier: o.Verifier, limit: l.addresses, index: map[bots.Claim]*claim{}}
		p.verification.held, err = newSpool(o.ScratchDir)
	}
	return p, err
}

func (p *pass) newSource(addresses int) *source {
	return &source{addresses: newDistinct(addresses), series: p.rates.newSeries()}
}

func (p *pass) count(r *Request) {
	if p.join != nil {
		p.join.see(r)
	}
	if p.serial++; r.Estimated {
		p.estimated++
	}
	p.statuses[r.Status].add(r)
	p.countURL(r)
	if dated(r.Time) {
		p.span.add(r.Time)
		p.clock.add(r)
	} else {
		p.clock.undated++
	}
	switch {
	case r.Bot != nil:
		p.countFrom(r, p.countBot(r), p.bots, p.all)
	case r.NoAgent:
		p.noAgent.Add(r)
		p.countFrom(r, p.all)
	default:
		p.countFrom(r, p.people, p.all)
	}
}

// countFrom takes sources each of which is part of the next, so an address that one knows is known to the rest.
func (p *pass) countFrom(r *Request, sources ...*source) {
	address, counted := xxh3.HashString(r.Address), r.Address == ""
	for _, s := range sources {
		s.Add(r)
		counted = counted || s.addresses.add(address)
		if dated(r.Time) {
			p.rates.add(s.series, r.Time.Unix())
		}
	}
}

func (p *pass) countBot(r *Request) *source {
	if r.Bot.Index == len(p.visitors) {
		p.visitors = append(p.visitors, &visitorLoad{
			Visitor: r.Bot, source: p.newSource(p.limits.botAddresses), mainAddresses: newRanking(p.limits.mainAddresses),
		})
	}
	v := p.visitors[r.Bot.Index]
	if dated(r.Time) {
		v.span.add(r.Time)
	}
	if r.Address != "" {
		v.mainAddresses.add(r.Address, r)
	}
	if r.Alias != "" {
		p.otherNames.add(r.Alias, r)
	}
	if p.spool != nil {
		p.spool.add(r)
	}
	return v.source
}
