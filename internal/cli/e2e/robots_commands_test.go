package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/report"
)

func (w *world) robotsTest(args ...string) (test report.RobotsTest, verdicts string) {
	w.Helper()
	r := w.exits(0, append(list("robots", "test", "--json", "--quiet"), args...)...)
	w.decode(r, &test)
	w.wantText(r.stderr, test.Warnings...)
	for _, result := range test.Results {
		verdicts += fmt.Sprintf("%s %t %d; ", short(result.URL), result.Allowed, result.Line)
	}
	return test, strings.TrimSuffix(verdicts, "; ")
}

func (w *world) robotsCheck(code int, args ...string) (check report.RobotsCheck, codes string) {
	w.Helper()
	w.decode(w.exits(code, append(list("robots", "check", "--json"), args...)...), &check)
	for _, p := range check.Problems {
		codes += fmt.Sprintf("%s %s; ", p.Severity, p.Code)
	}
	return check, strings.TrimSuffix(codes, "; ")
}

func TestRobotsTestOnFilesFromTheField(t *testing.T) {
	w := newWorld(t, nil)
	const greedy = "User-agent: GreedyBot\nDisallow: /\n\nUser-agent: *\nDisallow: /cart"
	for _, c := range []struct{ file, agent, targets, verdicts, warning string }{
		{"User-agent: *\nDisallow: /drafts/", "googlebot", "/drafts/a", "/drafts/a false 2", ""},
		{greedy, "crawlgauge", "/ /cart", "/ true 0; /cart false 5", ""},
		{greedy, "Mozilla/5.0 (compatible; GreedyBot/2.0)", "/", "/ false 2", ""},
		{"User-agent: Googlebot\nDisallow: /größe", "googlebot-mobile", "größe#a", "/gr%C3%B6%C3%9Fe false 2", ""},
		{
			"User-agent: *\nDisallow: /*?price=*\nDisallow: /*&price=*", "*", "/shoes?price=1-9 /shoes?c=red&price=1-9 /shoes?c=red",
			"/shoes?price=1-9 false 2; /shoes?c=red&price=1-9 false 3; /shoes?c=red true 0", "",
		},
		{"\uFEFFUser-agent: *\nDisallow: /", "bingbot", "/ /a", "/ false 2; /a false 2", ""},
		{"User-agent: *\nDisallow:", "bingbot", "/ /a", "/ true 0; /a true 0", ""},
		{"User-agent: *\nCrawl-delay: 5\n\nUser-agent: GreedyBot\nDisallow: /", "Googlebot", "/", "/ false 5", "Google joins it to the one on line 4"},
		{utf16File("User-agent: *\nDisallow: /a"), "googlebot", "/a /b", "/a false 2; /b true 0", "not saved as UTF-8"},
		{utf16File(strings.Repeat("# a remark\n", 30000) + "User-agent: *\nDisallow: /a"), "googlebot", "/a", "/a false 30002", "not saved as UTF-8"},
		{"User-agent: *\nDisallow: /caf\xe9", "googlebot", "/café", "/caf%C3%A9 false 2", "not saved as UTF-8"},
		{"# \xa9 Shop\nUser-agent: *\nDisallow: /a", "googlebot", "/a", "/a false 3", ""},
		{"https://shop.test/a\nhttps://shop.test/b", "googlebot", "/a", "/a true 0", "Check that it is the right file"},
		{greedy, "User-agent: GreedyBot", "/", "/ false 2", ""},
		{greedy, "GTPBot", "/", "/ true 0", "did you mean GPTBot?"},
		{greedy, "claude", "/", "/ true 0", "Claude-User or ClaudeBot?"},
		{"User-agent: Googlebot-Image\nDisallow: /", "Googlebot Image", "/", "/ false 2", ""},
		{"User-agent: Sogou web spider\nDisallow: /\nUser-agent: Sogou inst spider\nAllow: /", "Sogou web spider", "/", "/ false 2", ""},
		{"User-agent: *\nDisallow: a", "googlebot", "/a", "/a true 0", "ignore or misread 1 line"},
		{greedy, "Bytespider", "/cart", "/cart false 5", "does not obey"},
		{greedy, "AdsBot-Google", "/cart", "/cart true 0", "ignores the * group"},
	} {
		test, verdicts := w.robotsTest(append(list(w.write("robots.txt", c.file), "--agent", c.agent), strings.Fields(c.targets)...)...)
		want(w, c.file, verdicts, c.verdicts)
		want(w, c.file+": has no warning", len(test.Warnings) == 0, c.warning == "")
		w.wantText(strings.Join(test.Warnings, " "), c.warning)
	}
}

func utf16File(ascii string) string {
	return "\xFF\xFE" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00"
}

func TestTheRobotsCommandsJudgeTheAnswerAsSearchEnginesDo(t *testing.T) {
	for _, c := range []struct {
		answer             page
		verdict, problems  string
		exitCode, warnings int
	}{
		{page{Redirect: "http://cdn.test/rules"}, "/cart false 2", "notice no-sitemap", 0, 0},
		{page{Redirect: "/robots.txt"}, "/cart true 0", "warning missing", 0, 1},
		{page{Status: 404}, "/cart true 0", "notice missing", 0, 1},
		{page{Status: 401}, "/cart true 0", "warning missing", 0, 1},
		{page{Status: 503}, "/cart false 0", "error unreachable", 3, 1},
		{page{Title: "Shop", ContentType: "text/html"}, "/cart true 0", "error html-page", 3, 1},
		{page{Raw: utf16File("User-agent: *\nDisallow: /cart")}, "/cart true 0", "error utf-16; notice no-sitemap", 3, 1},
	} {
		t.Run(c.problems, func(t *testing.T) {
			w := newWorld(t, pages{"/robots.txt": c.answer})
			w.serve("http://cdn.test", pages{"/rules": robotsTxt("User-agent: *", "Disallow: /cart")})
			test, verdict := w.robotsTest(shop + "/cart")
			want(w, "verdict", verdict, c.verdict)
			want(w, "warnings", len(test.Warnings), c.warnings)
			_, problems := w.robotsCheck(c.exitCode, "shop.test")
			want(w, "problems", problems, c.problems)
			want(w, "requests for the page", w.sites[shop].Count("/cart"), 0)
		})
	}
}

func TestARobotsFileThatTimesOutClosesTheSite(t *testing.T) {
	w := newWorld(t, pages{"/": {}, "/robots.txt": {Delay: time.Minute}})
	_, verdict := w.robotsTest(shop, "--timeout", "100ms")
	want(w, "verdict", verdict, "/ false 0")
	_, problems := w.robotsCheck(3, shop, "--timeout", "100ms")
	want(w, "problems", problems, "error unreachable")
	w.wantText(w.exits(1, "crawl", shop, "--timeout", "100ms").stderr, "robots.txt", "--ignore robots")
	want(w, "requests for the page", w.sites[shop].Count("/"), 0)
}

func TestRobotsTestReadsListsAndTabulatesCrawlers(t *testing.T) {
	w := newWorld(t, pages{"/robots.txt": robotsTxt("User-agent: *", "Disallow: /cart", "User-agent: GPTBot", "Disallow: /")})
	test, verdicts := w.robotsTest(shop, "@"+w.write("urls.csv", "\uFEFFAddress,Title\r\n"+shop+"/a,A\r\nhttp://blog.test/cart,B\r\n"))
	want(w, "verdicts", verdicts, "/a true 0; http://blog.test/cart false 2")
	w.wantText(strings.Join(test.Warnings, " "), "http://blog.test/robots.txt")
	want(w, "look-ups of the other host", strings.Contains(fmt.Sprint(w.internet.Lookups()), "blog"), false)
	w.wantText(w.exits(0, "robots", "test", shop, "/", "/cart").stdout,
		"blocked /cart line 2: Disallow: /cart", "Bingbot search allowed blocked (2)", "GPTBot AI training blocked (4) blocked (4)")
	w.wantText(w.exits(0, "robots", "test", shop, "/", "/a", "/b", "/cart", "--all-crawlers").stdout, "AhrefsBot seo 3 1", "AdsBot-Google ads 4 0")

	w.wantText(w.exits(2, "robots", "test", shop, "--agent", "googelbot").stderr, "did you mean googlebot?")
	w.wantText(w.exits(2, "robots", "test", shop, "--agent", "googlebot,bingbot").stderr, "name one crawler")
	w.wantText(w.exits(2, "robots", "test", shop, "robots_commands_test.go").stderr, "write @robots_commands_test.go")
	w.wantText(w.exits(2, "robots", "test", shop, "mailto:a@shop.test").stderr, "not a URL or a path")
	w.wantText(w.exits(1, "robots", "test", "robots.txt", "/").stderr, "there is no file robots.txt")
}

func TestRobotsCheckFailsFromASeverityOn(t *testing.T) {
	w := newWorld(t, pages{"/de/robots.txt": robotsTxt("User-agent: *", "Disallow: /a")})
	slow := w.write("slow.txt", "User-agent: *\nCrawl-delay: 30\nDisallow:\nUser-agent: Googlebot\nCrawl-delay: 1\n")
	w.wantText(w.exits(0, "robots", "check", slow).stdout, "at most 2,880 pages a day. It is ignored by Googlebot", "Obeyed by Bingbot", "Crawl-delay is ignored by Googlebot, Applebot.")
	w.exits(3, "robots", "check", slow, "--fail-on", "warning")
	w.exits(2, "robots", "check", slow, "--fail-on", "")

	_, problems := w.robotsCheck(3, w.write("wide.txt", utf16File("User-agent: *\nDisallow: a")))
	want(w, "UTF-16", problems, "error utf-16; error never-matches; notice no-sitemap")
	_, problems = w.robotsCheck(0, shop+"/de/robots.txt")
	want(w, "in a folder", problems, "warning misplaced; notice no-sitemap")
	check, _ := w.robotsCheck(0, "-")
	want(w, "source", check.Source, "standard input")
}

func TestRobotsCheckNamesTheScriptsAndStylesOfACrawl(t *testing.T) {
	const head = `<link rel=stylesheet href="/a.css?v=1"><script src="/b.js"></script><script src="/cdn/wpm/c.js?v=1"></script>`
	w := newWorld(t, pages{
		"/":     {Head: head, Body: `<img src="/a.png?v=1">`, Links: list("/a", "/cart")},
		"/a":    {Head: head + head},
		"/cart": {Head: `<script src="/cart.js"></script>`},
	})
	w.crawl(shop)
	file := w.write("robots.txt", "User-agent: *\nDisallow: /js/\nDisallow: /*?\nDisallow: /cart\nSitemap: http://shop.test/sitemap.xml")
	guessed, _ := w.robotsCheck(0, file)
	want(w, "guessed lines", fmt.Sprint(guessed.Problems[0].Lines), "[2]")
	exact, problems := w.robotsCheck(0, file, "--crawl", "latest")
	want(w, "problems", problems, "warning blocks-scripts-styles")
	want(w, "lines", fmt.Sprint(exact.Problems[0].Lines), "[3]")
	want(w, "files", fmt.Sprint(exact.Assets.Items), "[{http://shop.test/a.css?v=1 3 2}]")
}
