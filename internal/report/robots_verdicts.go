package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/bots"
	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// RobotsTest says who may fetch what.
type RobotsTest struct {
	RobotsAbout
	// Agent is whom Results are for, and Group the token of the group that it obeys: "*", or "" for none.
	Agent   string         `json:"agent"`
	Group   string         `json:"group"`
	Results []RobotsResult `json:"results"`
	// Crawlers is empty unless the table was asked for.
	Crawlers []CrawlerAccess `json:"crawlers"`
	Warnings []string        `json:"warnings"`
}

// RobotsResult is the verdict on one target. Line is 0 when no rule decided.
type RobotsResult struct {
	// URL is a path if neither the target nor the file names a host.
	URL     string `json:"url"`
	Allowed bool   `json:"allowed"`
	Line    int    `json:"line"`
	Rule    string `json:"rule"`
}

// CrawlerAccess is what a file asks of one crawler. Allowed and Lines run parallel to the test's results.
type CrawlerAccess struct {
	bots.Bot
	Group   string `json:"group"`
	Allowed []bool `json:"allowed"`
	Lines   []int  `json:"lines"`
}

// unknownOrigin stands for the host of a path that is tested against a user's file.
const unknownOrigin = "https://site.invalid"

// Target reads a URL or a path as it was typed. A path is on the file's own site.
func (s RobotsSource) Target(typed string) (weburl.URL, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return "", errors.New("a target is empty; give a URL, or a path such as /cart")
	}
	site := weburl.URL(cmp.Or(s.Origin, unknownOrigin) + "/")
	switch first, _, _ := strings.Cut(typed, "/"); {
	case strings.Contains(first, ":") && strings.Contains(first, "@"):
		return "", fmt.Errorf("%q is not a URL or a path; start it with https:// or /", typed)
	case s.Origin == "" && strings.HasPrefix(first, "www."):
		typed = "//" + typed
	}
	return resolveOn(site, typed)
}

// TestRobots judges targets for the agent with the given tokens, and for each of some crawlers.
func TestRobots(s RobotsSource, targets []weburl.URL, tokens []string, crawlers []bots.Bot) *RobotsTest {
	file, recoded := s.obeyed()
	rules := file.For(tokens...)
	t := &RobotsTest{RobotsAbout: s.about(), Agent: "*", Group: rules.Agent(), Results: s.judge(rules, targets), Crawlers: []CrawlerAccess{}}
	if len(tokens) > 0 {
		t.Agent = tokens[0]
	}
	if bot, known := bots.Find(t.Agent); known {
		t.Agent = bot.Name
	}
	used := []*robots.Rules{rules}
	byGroup := map[string]CrawlerAccess{}
	for _, bot := range crawlers {
		own := bot.Rules(file)
		access, seen := byGroup[own.Agent()]
		if !seen {
			access.Allowed, access.Lines = make([]bool, len(targets)), make([]int, len(targets))
			for i, u := range targets {
				result := s.verdict(own, u)
				access.Allowed[i], access.Lines[i] = result.Allowed, result.Line
			}
			byGroup[own.Agent()], used = access, append(used, own)
		}
		access.Bot, access.Group = bot, own.Agent()
		t.Crawlers = append(t.Crawlers, access)
	}
	t.Warnings = slices.Concat(s.unreadWarnings(file, tokens, targets), joinWarnings(file, used), s.hostWarnings(targets), t.agentWarnings())
	if recoded {
		t.Warnings = slices.Insert(t.Warnings, 0, robots.EncodingWarning(s.Name))
	}
	if t.Warnings == nil {
		t.Warnings = []string{}
	}
	return t
}

func (s RobotsSource) judge(rules *robots.Rules, targets []weburl.URL) []RobotsResult {
	results := make([]RobotsResult, len(targets))
	for i, u := range targets {
		results[i] = s.verdict(rules, u)
	}
	return results
}

func (s RobotsSource) verdict(rules *robots.Rules, u weburl.URL) RobotsResult {
	v := rules.Check(u.Target())
	result := RobotsResult{URL: string(u), Allowed: v.Allowed, Line: v.Line, Rule: v.Rule}
	if s.access() == robots.DisallowAll {
		result.Allowed = u.Target() == "/robots.txt"
	}
	if u.Origin() == unknownOrigin {
		result.URL = u.Target()
	}
	return result
}
