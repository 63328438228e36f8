package logview_test

import (
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/report/logview"
)

func TestTheRowsOfOneBotHaveDifferentNames(t *testing.T) {
	r := read(t, "01/Mar/2026:10:00:00 +0000")
	r.Bots = append(r.Bots, r.Bots[0], r.Bots[0])
	r.Bots[0].Identity, r.Bots[1].Identity = botload.RealBot, botload.FakeBot
	r.Conduct = &botload.Conduct{Disallow: []botload.DisallowBreach{{Name: "GPTBot", Identity: botload.Unverified, Standing: botload.Breaks}}}
	got := logview.Summarize(r).Findings
	if got[0] != "Their load is led by GPTBot (100%), fake GPTBot (100%) and unverified GPTBot (100%)." ||
		got[len(got)-1] != "The Disallow rules of robots.txt are broken by unverified GPTBot." {
		t.Errorf("got %q", got)
	}
}

func TestALogWithoutUserAgentsClaimsNoShare(t *testing.T) {
	r := read(t, "01/Mar/2026:10:00:00 +0000")
	r.NoAgent, r.AllBots.Cost, r.Bots = r.Cost, botload.Cost{}, nil
	if s := logview.Summarize(r); s.Headline != "The logs have no user agents, so the bots' share is unknown." || s.Shown != "?" || s.Shares != nil {
		t.Errorf("got %+v", s)
	}
}

func TestAnotherSitesCrawlIsDoubtedAtTheTop(t *testing.T) {
	r := read(t, "01/Mar/2026:10:00:00 +0000")
	r.Crawl = &botload.CrawlJoin{NonIndexable: r.Cost, Notes: []botload.JoinNote{{Code: botload.PoorMatch}}}
	if got := logview.Summarize(r).Findings; got[len(got)-1] != "The crawl may be of another site, so doubt the figures that rest on it." {
		t.Errorf("got %q", got)
	}
}

func TestParametersThatCostNoTimeAreNotNamed(t *testing.T) {
	r := read(t, "01/Mar/2026:10:00:00 +0000")
	r.TimedRequests, r.Seconds, r.AllBots.Seconds = r.Requests, new(1.0), new(1.0)
	for seconds, want := range map[float64]bool{0: false, 0.1: true} {
		cost := botload.Split{Bots: botload.Cost{Requests: 1, Seconds: &seconds}}
		r.WithParameters, r.Parameters.Items = cost, []botload.Row{{Name: "dir", Split: cost}}
		if got := strings.Join(logview.Summarize(r).Findings, " "); strings.Contains(got, "above all dir") != want {
			t.Errorf("at %g s: %s", seconds, got)
		}
	}
}
