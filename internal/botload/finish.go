package botload

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/accesslog"
	"github.com/crawlgauge/crawlgauge/internal/bots"
)

// mainAddresses is how many are listed for a bot.
const mainAddresses = 5

func (p *pass) finish(ctx context.Context, read accesslog.Summary) (*Result, error) {
	r := &Result{
		SkippedLines: read.Skipped, SkippedSamples: append([]accesslog.Sample{}, read.Samples...), Files: read.Files,
		FilteredRequests: p.filter.otherHost + p.filter.otherTime + p.own, Verified: p.Verifier != nil, Spool: p.spool,
		TimedRequests: p.all.Timed - p.estimated, EstimatedRequests: p.estimated, SizedRequests: p.all.Sized,
	}
	r.Timing = timingOf(p.all.Requests, r.TimedRequests, r.EstimatedRequests)
	r.Cost, r.AllBots.Cost, r.People.Cost = r.CostOf(p.all.Tally), r.CostOf(p.bots.Tally), r.CostOf(p.people.Tally)
	r.NoAgent = r.CostOf(p.noAgent)
	if !p.span.first.IsZero() {
		r.First, r.Last = new(p.span.first), new(p.span.last)
	}
	err := cmp.Or(p.traffic(ctx, p.all, &r.Traffic), p.traffic(ctx, p.bots, &r.AllBots.Traffic),
		p.traffic(ctx, p.people, &r.People.Traffic), p.fillBots(ctx, r))
	if err != nil {
		return nil, err
	}
	p.clock.fill(r)
	p.fillLists(r)
	if p.join != nil {
		p.join.finish(r, p.Listed)
	}
	r.Notes = p.notes(r, read)
	visitors := make([]*Visitor, len(p.visitors))
	for i, v := range p.visitors {
		visitors[i] = v.Visitor
	}
	if err := p.spool.end(visitors); err != nil {
		return nil, err
	}
	return r, nil
}

func (p *pass) traffic(ctx context.Context, s *source, t *Traffic) error {
	second, minute, err := p.rates.peaks(ctx, s.series)
	t.Addresses, t.AddressesEstimated = s.addresses.count()
	t.Addresses = min(t.Addresses, s.Requests)
	t.PeakSecond, t.PeakMinute = p.clock.peak(second), p.clock.peak(minute)
	return err
}

func (p *pass) fillBots(ctx context.Context, r *Result) error {
	named := func(e *entry) Named { return Named{e.name, r.CostOf(e.bots)} }
	r.Bots, r.Purposes, r.OtherBots = []BotLoad{}, []PurposeLoad{}, ranked(p.otherNames, r, p.Listed, named)
	purposes := map[bots.Purpose]Tally{}
	for _, v := range slices.SortedFunc(slices.Values(p.visitors), func(a, b *visitorLoad) int {
		return cmp.Or(r.costlier(a.Tally, b.Tally), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Identity, b.Identity))
	}) {
		row := BotLoad{
			Name: v.Name, Identity: v.Identity, Operator: v.Operator, Purpose: v.Purpose, Cost: r.CostOf(v.Tally),
			FirstSeen: v.span.first, LastSeen: v.span.last, MainAddresses: ranked(v.mainAddresses, r, mainAddresses, named).Items,
		}
		if v.Identity == FakeBot {
			row.Operator, row.Purpose = "", bots.Other
		}
		if err := p.traffic(ctx, v.source, &row.Traffic); err != nil {
			return err
		}
		sum := purposes[row.Purpose]
		sum.Merge(v.Tally)
		r.Bots, purposes[row.Purpose] = append(r.Bots, row), sum
	}
	for _, purpose := range slices.SortedFunc(maps.Keys(purposes), func(a, b bots.Purpose) int {
		return cmp.Or(r.costlier(purposes[a], purposes[b]), cmp.Compare(a, b))
	}) {
		r.Purposes = append(r.Purposes, PurposeLoad{purpose, r.CostOf(purposes[purpose])})
	}
	return nil
}

func (p *pass) fillLists(r *Result) {
	rows := func(k *ranking) List[Row] {
		return ranked(k, r, p.Listed, func(e *entry) Row { return Row{e.name, r.split(e.sides)} })
	}
	r.Groups, r.Parameters, r.Hosts, r.URLs = rows(p.groups), rows(p.parameters), rows(p.hosts), rows(p.urls)
	r.WithParameters, r.Statuses = r.split(p.withParameters), []StatusLoad{}
	for status, s := range &p.statuses {
		if s != (sides{}) {
			r.Statuses = append(r.Statuses, StatusLoad{status, r.split(s)})
		}
	}
}
