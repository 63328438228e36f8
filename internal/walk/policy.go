package walk

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// MaxExternalWait is the longest Crawl-delay or Retry-After worth waiting out to check links to another site.
const MaxExternalWait = 30 * time.Second

// Policy is what one origin's robots.txt means for a crawl. It is immutable.
type Policy struct {
	File page.RobotsFile
	// Rules are nil when the origin has no file, or it could not be had.
	Rules *robots.Rules

	ignore   setup.Ignore
	external bool
	// name is what the user calls the file.
	name string
}

// NewPolicy judges the outcome of asking for a robots.txt.
func NewPolicy(s *setup.Setup, zone scope.Zone, file page.RobotsFile) *Policy {
	p := &Policy{File: file, ignore: s.Ignore, external: zone == scope.External, name: "robots.txt"}
	if robots.AccessFor(file.Status) == robots.Obey && file.Failure == "" {
		p.Rules = robots.Parse(file.Body).For(s.RobotsAgents...)
	}
	return p
}

// GivenPolicy returns the policy of --robots-file, which stands in for that of each internal origin, or
// nil without one.
func GivenPolicy(s *setup.Setup) *Policy {
	if s.RobotsFile == nil {
		return nil
	}
	p := NewPolicy(s, scope.Internal, page.RobotsFile{Status: http.StatusOK, Body: s.RobotsFile})
	p.name = "--robots-file"
	return p
}

// Unreachable reports whether no connection could be made, so that the origin's URLs fail alike.
func (p *Policy) Unreachable() bool {
	return slices.Contains([]page.Reason{page.DNSFailed, page.ConnectFailed, page.TLSFailed, page.ProxyFailed, page.PrivateAddress}, p.File.Failure)
}

// Unavailable reports whether the origin is there but withholds its file. RFC 9309 then forbids crawling.
func (p *Policy) Unavailable() bool {
	access := robots.AccessFor(p.File.Status)
	return !p.Unreachable() && (access == robots.DisallowAll || access == robots.Obey && p.Rules == nil)
}

// Disallows returns the line that disallows a URL, whether or not the crawl obeys it; "" when none does.
func (p *Policy) Disallows(u weburl.URL) string {
	if p.Rules == nil {
		return ""
	}
	if v := p.Rules.Check(u.Target()); !v.Allowed {
		return fmt.Sprintf("%s line %d: %s", p.name, v.Line, v.Rule)
	}
	return ""
}

// Verdict says whether a URL may be requested. A link to another site is checked even when that site's
// file is unavailable: whether it is down is the very question.
func (p *Policy) Verdict(u weburl.URL) scope.Verdict {
	var detail string
	switch {
	case p.external && p.Delay() > MaxExternalWait:
		detail = fmt.Sprintf("its robots.txt asks for %s between requests", p.Delay())
	case p.ignore.Robots:
	case p.Unavailable() && !p.external:
		detail = fmt.Sprintf("%s/robots.txt %s", p.File.Origin, p.Answer())
	default:
		detail = p.Disallows(u)
	}
	if detail == "" {
		return scope.Verdict{}
	}
	return scope.Verdict{Reason: page.ByRobots, Detail: detail}
}

// Joined warns when the crawl gets rules that were probably written for another robot; else it is "".
func (p *Policy) Joined() string {
	if p.Rules == nil {
		return ""
	}
	join, found := p.Rules.Joined()
	if !found {
		return ""
	}
	return fmt.Sprintf("the group on line %d of %s has no Allow or Disallow, so Google joins it to the one on line %d", join.Line, p.name, join.NextLine)
}

// Answer says how the request for the file ended, as the predicate of a sentence.
func (p *Policy) Answer() string {
	if p.File.Failure == "" {
		return fmt.Sprintf("answered %d", p.File.Status)
	}
	return fmt.Sprintf("could not be read (%s)", p.File.Detail)
}

// Delay returns the Crawl-delay that the crawl obeys.
func (p *Policy) Delay() time.Duration {
	if p.Rules == nil || p.ignore.CrawlDelay {
		return 0
	}
	delay, _ := p.Rules.CrawlDelay()
	return delay
}

// Policies are those of a stored crawl.
type Policies struct {
	scope    *scope.Scope
	given    *Policy
	byOrigin map[string]*Policy
}

// NewPolicies judges the stored robots.txt files.
func NewPolicies(s *setup.Setup, sc *scope.Scope, files []page.RobotsFile) *Policies {
	p := &Policies{scope: sc, given: GivenPolicy(s), byOrigin: map[string]*Policy{}}
	for _, file := range files {
		if root, err := weburl.Parse(file.Origin); err == nil {
			p.byOrigin[file.Origin] = NewPolicy(s, sc.Zone(root), file)
		}
	}
	return p
}

// For returns the policy for a URL. That of an origin that was never asked allows everything.
func (p *Policies) For(u weburl.URL) *Policy {
	if p.given != nil && p.scope.Zone(u) == scope.Internal {
		return p.given
	}
	if policy := p.byOrigin[u.Origin()]; policy != nil {
		return policy
	}
	return &Policy{File: page.RobotsFile{Status: http.StatusNotFound}}
}

// DirectiveAgents returns the names whose robots meta tags and X-Robots-Tag headers apply. Unless it poses
// as another robot, a crawl reads what is addressed to Googlebot too, since that decides what gets indexed.
func DirectiveAgents(s *setup.Setup) []string {
	if len(s.RobotsAgents) == 0 || s.RobotsAgents[0] == "crawlgauge" {
		return []string{"crawlgauge", "googlebot"}
	}
	return s.RobotsAgents
}
