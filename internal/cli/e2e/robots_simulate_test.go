package e2e

import (
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/advise"
)

const blockPaging = "User-agent: *\nDisallow: /*?p=\n"

func pagedShop() pages {
	return pages{
		"/":     {Links: []string{"/a", "/?p=2"}},
		"/?p=2": {Head: `<link rel="canonical" href="/">`, Links: []string{"/b", "/c"}},
		"/a":    {}, "/b": {}, "/c": {},
	}
}

func (w *world) simulation(rules string, flags ...string) (s advise.Simulation) {
	w.Helper()
	r := w.exits(0, append([]string{"robots", "simulate", "latest", w.write("new.txt", rules), "--json"}, flags...)...)
	w.decode(r, &s)
	return s
}

func TestSimulateReportsAndGatesOffline(t *testing.T) {
	w := newWorld(t, pagedShop())
	w.crawl(shop)
	w.forget()
	command := []string{"robots", "simulate", "latest", w.write("paging.txt", blockPaging), "--fail-on-loss"}
	r := w.exits(3, append(command, "--limit", "1")...)
	w.wantText(r.stdout, "for googlebot", "2 of 4 indexable pages would be lost: 0 blocked, 2 cut off", "/b behind /?p=2", "and 1 more")
	w.wantText(r.stderr, "The gate failed")
	w.wantText(w.exits(0, append(command, "--hide", "/b", "--hide", "/c")...).stdout, "No indexable page is lost", "hides 2 more changes")
	want(w, "hidden URLs that the rule decides", w.simulation(blockPaging, "--hide", "/*?p=").Rules[0].Decides, 1)
	w.exits(0, append(command, "--against", command[3])...)
	want(w, "listed in JSON", len(w.simulation(blockPaging).CutOff.Items), 2)
	w.wantText(w.exits(2, "robots", "simulate", "latest", shop+"/robots.txt").stderr, "save the robots.txt")
	w.wantText(w.exits(1, "robots", "simulate", "latest", w.dir+"/absent.txt").stderr, "there is no file")
	w.wantRequested()
}

func TestSimulateJudgesGooglebotUnlessToldOtherwise(t *testing.T) {
	w := newWorld(t, pagedShop())
	const rules = blockPaging + "\nUser-agent: Googlebot\nDisallow: /a\n"
	w.crawl(shop)
	s := w.simulation(rules)
	want(w, "Googlebot's loss", s.Group+" "+short(s.BlockedIndexable.Items[0].URL), "googlebot /a")
	w.wantText(s.Notes[0].Message, "would lose 2 indexable pages")
	for _, agent := range []string{"*", "Bingbot", "Mozilla/5.0 (compatible; bingbot/2.0)"} {
		want(w, agent, w.simulation(rules, "--agent", agent).CutOff.Total, 2)
	}
	w.wantText(w.simulation(blockPaging, "--agent", "GTPBot").Notes[0].Message, "did you mean GPTBot?")
	w.wantText(w.simulation(blockPaging + "Alow: /*?p=2").Notes[0].Message, "ignore or misread 1 line")
	want(w, "a preset", w.simulation(rules, "--agent", "googlebot-mobile").Group, "googlebot")
	w.crawl(shop, "--user-agent", "bingbot")
	want(w, "the agent posed as", w.simulation(rules).Agent, "bingbot")
}

func TestSimulateReplacesTheFileOfOneHost(t *testing.T) {
	w := newWorld(t, pages{"/": {Links: []string{"/go", "http://blog.shop.test/"}}, "/go": {Redirect: "http://blog.shop.test/hidden"}})
	w.serve("http://blog.shop.test", pages{"/": {Links: []string{"/go"}}, "/go": {}, "/hidden": {}})
	w.crawl(shop, "--subdomains")
	const rules = "User-agent: *\nDisallow: /go\n"
	s := w.simulation(rules)
	want(w, "blocked", s.Blocked.Total, 1)
	want(w, "cut off on the other host", s.CutOff.Items[0].URL, "http://blog.shop.test/hidden")
	want(w, "note", s.Notes[0].Code, "other-hosts")
	want(w, "blocked there", w.simulation(rules, "--host", "BLOG.shop.test").BlockedIndexable.Items[0].URL, "http://blog.shop.test/go")
	w.wantText(w.exits(2, "robots", "simulate", "latest", w.write("new.txt", rules), "--host", "other.test").stderr, "it has blog.shop.test, shop.test")
}

func TestSimulateSaysWhenACrawlProvesNothing(t *testing.T) {
	w := newWorld(t, pagedShop())
	gated := []string{"robots", "simulate", "latest", w.write("paging.txt", blockPaging), "--fail-on-loss", "--quiet"}
	w.crawl(shop, "--max-pages", "1")
	want(w, "a partial crawl", w.simulation(blockPaging).Proven, false)
	w.wantText(w.exits(0, gated...).stderr, "unproven")

	w.crawl("--list", w.write("list.txt", shop+"/?p=2\n"+shop+"/b\n"))
	s := w.simulation(blockPaging)
	want(w, "a list", s.Notes[0].Code, "list-crawl")
	want(w, "lost from a list", s.LostPages, 0)

	w.sites[shop].Set("/robots.txt", page{Raw: "User-agent: *\nDisallow: /\n"})
	w.crawl(shop, "--ignore", "robots")
	w.wantText(w.exits(1, gated...).stdout, "--against")
	w.exits(3, append(gated, "--against", w.write("live.txt", ""))...)
}
