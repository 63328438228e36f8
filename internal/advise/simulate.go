package advise

import (
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/audit/gate"
	"github.com/crawlgauge/crawlgauge/internal/bots"
	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// AnyAgent asks about the crawlers that no group names.
const AnyAgent = "*"

// Simulate replays a user's file, and adds what its author should know about it.
func (b *Baseline) Simulate(file *File, limit int) *Simulation {
	parsed := b.parse(file)
	s := b.Replay(parsed).Simulation(limit)
	s.File = file.Name
	if robots.Parse(file.raw).Misencoded() {
		s.note("not-utf-8", "%s", robots.EncodingWarning(file.Name))
	}
	if warning := robots.LostWarning(robots.Lint(file.parsed)); warning != "" {
		s.note("lost-lines", "%s", warning)
	}
	if warning := bots.Doubt(s.Agent, s.Group); warning != "" {
		s.note("unknown-agent", "%s", warning)
	}
	if file.parsed.Empty() {
		s.note("empty-file", "%s is empty, which allows everything.", file.Name)
	}
	if s.Group == "" && file.parsed.Has(robots.AllowLine, robots.DisallowLine) {
		s.note("no-group", "No rule applies to %s: rules count only under a User-agent line for it, or under User-agent: *.", s.Agent)
	}
	if s.Group != "" && s.Group != AnyAgent && len(parsed.For(AnyAgent).Lines()) > 0 {
		s.note("own-group", "%s has a group of its own, so it ignores the rules under User-agent: *. Crawlers that follow those would lose %s; --agent '*' shows their side.",
			s.Agent, termtext.Count(b.lostByOthers(parsed), "indexable page"))
	}
	return s
}

func (b *Baseline) lostByOthers(file *robots.File) int {
	q := b.question
	q.Agents = []string{AnyAgent}
	others, _ := b.site.Baseline(q) // The host has been found before.
	return others.Replay(file).Lost()
}

// Gate decides whether a build may pass: not when an indexable page is lost, or the crawl could not have shown it.
func (s *Simulation) Gate() (gate.Outcome, string) {
	switch {
	case s.LostPages > 0:
		return gate.Failed, fmt.Sprintf("The gate failed: %s would lose %s (%s blocked, %s cut off).", s.Agent,
			termtext.Count(s.LostPages, "indexable page"), termtext.Number(s.BlockedIndexable.Total), termtext.Number(s.CutOff.Total))
	case s.undecided != "":
		return gate.Undecided, "The gate cannot pass: " + s.undecided + "."
	case !s.Proven:
		return gate.Passed, "The gate passed, unproven: " + s.Agent + " would lose no indexable page that the crawl saw."
	default:
		return gate.Passed, "The gate passed: " + s.Agent + " would lose no indexable page."
	}
}
