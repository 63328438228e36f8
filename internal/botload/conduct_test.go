package botload_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/robots"
)

func (l *visitLog) conduct(t *testing.T, file string) *botload.Conduct {
	t.Helper()
	site, err := botload.NewSite(t.Context(), nil, &botload.Rules{Name: "robots.txt", File: robots.Parse([]byte(file))})
	noJoinError(t, err)
	return l.against(t, site).Conduct
}

func TestOnlyBotsBoundByARuleAreSaidToBreakIt(t *testing.T) {
	var l visitLog
	for _, agent := range []string{"GPTBot", "Bytespider", "ChatGPT-User", "fake Googlebot", "AdsBot-Google", "AhrefsBot", "person", "Pingerbot", "Rudebot"} {
		l.get(agent, "/", "/cart", "/cart/1", "/cart/1", "/cart/2", "/cart/3")
	}
	l.get("Rudebot", "/robots.txt")
	l.get("ClaudeBot", "/", "/cart")
	l.get("CCBot", "/robots.txt", "/robots.txt?v=2")
	l.get("Googlebot", "/new", "/new", "/new")
	l.get("YandexBot", "/new", "/new", "/new")
	l.get("SemrushBot", "/cart", "/cart", "/cart")
	for i := range 20 {
		l.at(2*86400+i, "SemrushBot", "/", 200)
	}
	c := l.conduct(t, "User-agent: *\nDisallow: /cart\nDisallow: /new\n\nUser-agent: AhrefsBot\nDisallow: /x\n\nUser-agent: CCBot\nDisallow: /\n")
	got := map[string]botload.Standing{}
	for _, b := range c.Disallow {
		got[fmt.Sprint(b.Name, "/", b.Requests)] = b.Standing
	}
	wantPrinted(t, "standings", got, "map[Bytespider/5:breaks ChatGPT-User/5:on-request ClaudeBot/1:occasional GPTBot/5:breaks Googlebot/3:new-rule "+
		"Googlebot/5:fake Pingerbot/5:no-crawler Rudebot/5:breaks SemrushBot/3:stopped YandexBot/3:new-rule]")
	wantPrinted(t, "rules", c.Disallow[0].Rules, "[{2 Disallow: /cart 5 [/cart /cart/1 /cart/2]}]")
	wantPrinted(t, "notes", noteCodes(c.Notes), "[file-age]")
}

func TestCrawlDelayIsJudgedInAnyOrderOfLines(t *testing.T) {
	var l visitLog
	for i := range 100 {
		l.at(i, "AhrefsBot", "/", 200)
		l.at(i, "Googlebot", "/", 200)
		l.at(i, "SemrushBot", "/", 200)
		l.at(5*i, "bingbot", "/old", 301)
		for _, target := range []string{"/", "/a.css", "/b.js?v=1", "/c.png"} {
			l.at(5*i, "bingbot", target, 200)
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(l.lines), func(i, j int) { l.lines[i], l.lines[j] = l.lines[j], l.lines[i] })
	c := l.conduct(t, "User-agent: *\nCrawl-delay: 5\nDisallow: /x\n\nUser-agent: SemrushBot\nCrawl-delay: 1\nDisallow: /x\n")
	wantPrinted(t, "breaches", c.Delay,
		"[{AhrefsBot unverified false breaks 2 5 72 100 15 2026-03-02 00:00:00 +0000 UTC 15 4} {Googlebot real false unsupported 2 5 72 100 15 2026-03-02 00:00:00 +0000 UTC 15 4}]")
}

func TestABotThatWaitsIsNeverListed(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, delay := range []float64{0.2, 0.5, 1, 1.5, 2, 7, 10, 30} {
		var l visitLog
		for i := range 500 {
			// The log has the end of the answer, cut to the second.
			l.at(int(float64(i)*delay+r.Float64()), "bingbot", "/", 200)
		}
		slices.Reverse(l.lines)
		if c := l.conduct(t, fmt.Sprint("User-agent: *\nCrawl-delay: ", delay)); len(c.Delay) > 0 || c.Judged != 1 {
			t.Errorf("with a delay of %g: %+v", delay, c)
		}
	}
}
