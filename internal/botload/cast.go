package botload

import (
	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/bots"
)

// cachedAgents is how many user agents are remembered. A busy site sees a few thousand a day.
const cachedAgents = 50_000

// ownName is what this program calls itself in its User-Agent header.
const ownName = "crawlgauge"

// cast holds one Visitor for each name and identity, by Index.
type cast struct {
	visitors []*Visitor
	byName   map[role]*Visitor
}

type role struct {
	name     string
	identity Identity
}

func (c *cast) visitor(b *bots.Bot, identity Identity) *Visitor {
	key := role{b.Name, identity}
	if c.byName[key] == nil {
		if c.byName == nil {
			c.byName = map[role]*Visitor{}
		}
		c.byName[key] = &Visitor{*b, identity, len(c.visitors)}
		c.visitors = append(c.visitors, c.byName[key])
	}
	return c.byName[key]
}

// agents names the senders of user agents, all as unverified.
type agents struct {
	cast
	namer *bots.Namer
	cache map[uint64]sender
	// crawled says that the logs are held against a crawl. Its requests are in them, and would pass for those of
	// a heavy bot that visits every page.
	crawled bool
}

type sender struct {
	bot     *Visitor
	alias   string
	noAgent bool
	// own marks the user's own crawls. They get no Visitor, since each one must have a request that counts.
	own bool
}

func (a *agents) name(userAgent string) sender {
	key := xxh3.HashString(userAgent)
	s, known := a.cache[key]
	if known {
		return s
	}
	switch v := a.namer.Name(userAgent); v.Kind {
	case bots.KnownBot:
		s.bot = a.visitor(v.Bot, Unverified)
	case bots.OtherBot:
		if s.own = a.crawled && v.Product == ownName; s.own {
			break
		}
		other := bots.Bot{Name: OtherBot, Purpose: bots.Other, ObeysRobots: bots.Unknown, ObeysDelay: bots.Unknown}
		s.bot, s.alias = a.visitor(&other, Unverified), v.Product
	case bots.NoAgent:
		s.noAgent = true
	case bots.Person:
	}
	if len(a.cache) >= cachedAgents {
		clear(a.cache)
	}
	a.cache[key] = s
	return s
}
