package robots

import (
	"testing"
	"time"
)

func TestGroups(t *testing.T) {
	for _, c := range []verdictCase{
		{"rules before any group", "Disallow: /a\n" + star + "Disallow: /b", "bot", "/a", "/b"},
		{"blank lines end nothing", "User-agent: bot\n\nUser-agent: other\n\nDisallow: /a\n\nDisallow: /b", "bot", "", "/a /b"},
		{"nor do other keys", "User-agent: bot\nSitemap: /s\nHost: h\nUser-agent: other\nDisallow: /a\nCrawl-delay: 1\nDisallow: /b", "bot", "", "/a /b"},
		{"an empty rule ends a group", "User-agent: bot\nDisallow:\nUser-agent: other\nDisallow: /", "bot", "/", ""},
		{"groups merge", "User-agent: bot\nDisallow: /a\nUser-agent: other\nDisallow: /b\nUser-agent: BOT\nDisallow: /c", "Bot", "/b", "/a /c"},
		{"a named group replaces *", star + "Disallow: /a\nUser-agent: bot\nDisallow: /b", "bot", "/a", "/b"},
		{"even without rules", star + "Disallow: /\nUser-agent: bot", "bot", "/", ""},
	} {
		c.check(t)
	}
}

func TestWhoALineAddresses(t *testing.T) {
	for _, c := range []struct {
		value, agent string
		want         bool
	}{
		{"Googlebot/2.1", "googlebot", true},
		{"Googlebot", "Googlebot/2.1", true},
		{"Googlebot*", "googlebot", true},
		{"Googlebot, bingbot", "googlebot", true},
		{"Googlebot, bingbot", "bingbot", false},
		{"Google", "googlebot", false},
		{"Googlebot-Image", "googlebot", false},
		{"MJ12bot", "MJ", true},
		{"MJ12bot/1.4", "MJ12bot", true},
		{"MJ13bot", "MJ12bot", false},
		{"archive.org_bot", "archive.org_bot", true},
		{"Sogou web spider", "Sogou web spider", true},
		{"* and others", "bot", true},
		{"*bot", "bot", false},
		{"", "bot", false},
		{"", "", false},
	} {
		if got := !Parse([]byte("User-agent: " + c.value + "\nDisallow: /")).For(c.agent).Check("/").Allowed; got != c.want {
			t.Errorf("User-agent: %s addresses %q: %v, want %v", c.value, c.agent, got, c.want)
		}
	}
}

func TestTokensFallBack(t *testing.T) {
	const google = star + "Disallow: /*\nUser-agent: Googlebot\nDisallow: /googlebot\n"
	const news = google + "User-agent: Googlebot-News\nDisallow: /googlebot-news$"
	for _, c := range []struct{ body, agent, want string }{
		{news, "Googlebot-News", "googlebot-news"},
		{news, "Googlebot-Image", "googlebot"},
		{news, "Applebot", "googlebot"},
		{news, "bingbot", "*"},
		{news, "", "*"},
		{news, "AdsBot-Google-Mobile", ""},
		{"User-agent: AdsBot-Google", "AdsBot-Google", "adsbot-google"},
		{star, "Googlebot-Image", "*"},
		{"User-agent: other", "Googlebot", ""},
	} {
		if got := Parse([]byte(c.body)).For(Tokens(c.agent)...).Agent(); got != c.want {
			t.Errorf("%q obeys the group %q, want %q, in\n%s", c.agent, got, c.want, c.body)
		}
	}
	verdictCase{"only the most specific group counts", news, "Googlebot-News", "/googlebot /a", "/googlebot-news"}.check(t)
}

func TestCrawlDelayBelongsToTheAgentsJustAboveIt(t *testing.T) {
	f := Parse([]byte(`Crawl-delay: 99
User-agent: *
Crawl-delay: 5
User-agent: joined
Disallow: /
User-agent: one
User-agent: two
Disallow: /a
Crawl-delay: 2
User-agent: two
Crawl-delay: 3
Crawl-delay: 1`))
	for _, c := range []struct {
		agent string
		delay time.Duration
		line  int
	}{{"other", 5 * time.Second, 3}, {"joined", 0, 0}, {"one", 2 * time.Second, 9}, {"two", 3 * time.Second, 11}} {
		if delay, line := f.For(c.agent).CrawlDelay(); delay != c.delay || line != c.line {
			t.Errorf("%s waits %v by line %d, want %v by line %d", c.agent, delay, line, c.delay, c.line)
		}
	}
}

func TestCrawlDelayValues(t *testing.T) {
	const ignored = -1
	for value, want := range map[string]time.Duration{
		"0": 0, "0.5": 500 * time.Millisecond, "0,5": 500 * time.Millisecond, ".1": 100 * time.Millisecond,
		"10 Seconds": 10 * time.Second, "2s;": 2 * time.Second, "99999999999999999999999": 24 * time.Hour,
		"": ignored, "-1": ignored, "NaN": ignored, "Inf": ignored, "1e3": ignored, "500ms": ignored, "1.2.3": ignored,
	} {
		delay, line := Parse([]byte(star + "Crawl-delay: " + value)).For("bot").CrawlDelay()
		if delay != max(want, 0) || (line == 0) != (want == ignored) {
			t.Errorf("Crawl-delay: %s = %v by line %d, want %v", value, delay, line, want)
		}
	}
}

func TestJoinedGroupsAreReported(t *testing.T) {
	const delay, greedy = "Crawl-delay: 5\n", "User-agent: GreedyBot\n"
	for body, want := range map[string]Join{
		star + delay + "\n" + greedy + "Disallow: /":                              {1, 4},
		star + "Sitemap: /s\n" + greedy + greedy + "Allow:\nDisallow: /":          {1, 3},
		star + "Disallow: /a\nUser-agent: bot\n" + delay + greedy + "Disallow: /": {3, 5},
		star + greedy + delay + "Disallow: /":                                     {},
		star + delay + "Disallow:\n" + greedy + "Disallow: /":                     {},
		star + delay + greedy + "Disallow:\n" + greedy + "Disallow: /":            {},
		star + delay + greedy + star + "Disallow: /":                              {},
		greedy + delay + star + "Disallow: /":                                     {},
	} {
		if got, found := Parse([]byte(body)).For("bot").Joined(); got != want || found != (want != Join{}) {
			t.Errorf("got %+v, %v; want %+v, in\n%s", got, found, want, body)
		}
	}
}
