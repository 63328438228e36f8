package botload_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/accesslog"
	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func joinedShop() sitetest.Pages {
	return sitetest.Pages{
		"/robots.txt":  {Raw: "User-agent: *\nDisallow: /admin\n"},
		"/":            {Body: `<img src="/logo.png">`, Links: []string{"/tents", "/tents?o=1", "/café", "/~jo", "/terms", "/old", "/gone", "/admin"}},
		"/tents":       {Links: []string{"/tents/dome"}},
		"/tents?o=1":   {Head: `<link rel="canonical" href="/tents">`},
		"/tents/dome":  {},
		"/caf%C3%A9":   {},
		"/~jo":         {},
		"/terms":       {Head: `<meta name="robots" content="noindex">`},
		"/old":         {Redirect: "/tents"},
		"/logo.png":    {Raw: "png", ContentType: "image/png"},
		"/sitemap.xml": {Status: 404},
	}
}

func sharesOf(shares []botload.Share) map[string]int64 {
	counts := map[string]int64{}
	for _, s := range shares {
		counts[s.Code] = s.Requests
	}
	return counts
}

func unvisited(list excerpt.List[botload.UnvisitedPage]) string {
	var pages []string
	for _, p := range list.Items {
		level, _ := json.Marshal(p.Level) //nolint:errchkjson // A number or null.
		pages = append(pages, fmt.Sprintf("%s %s %t", p.URL, level, p.InSitemap))
	}
	return fmt.Sprint(list.Total, pages)
}

func TestAnOrphansLevelIsNullAndComesLast(t *testing.T) {
	var l visitLog
	l.get("Googlebot", "/robots.txt")
	c := l.against(t, crawledSite(t, sitetest.Pages{"/": {}, "/a": {}, "/sitemap.xml": sitetest.Sitemap("{origin}/a")})).Crawl
	wantPrinted(t, "unvisited", unvisited(c.Unvisited), "2 [/ 0 false /a null true]")
	if len(c.Levels) != 2 || c.Levels[0].Level == nil || c.Levels[1].Level != nil {
		t.Errorf("levels: %+v", c.Levels)
	}
}

func TestEachBotRequestHasOnePlaceInTheCrawl(t *testing.T) {
	var l visitLog
	l.get("Googlebot", "/", "/tents?sid=9", "/caf%c3%a9", "/tents?o=1", "/terms", "/admin", "/logo.png", "/other.css", "/tents?o=2", "/orphan", "/orphan", "/advert")
	l.get("bingbot", "/%7Ejo")
	l.get("fake Googlebot", "/tents/dome")
	l.get("person", "/tents/dome", "/advert")
	l.at(0, "bingbot", "/old", 301)
	l.at(0, "bingbot", "/gone", 404)
	l.at(0, "bingbot", "/ancient", 404)
	l.at(0, "Googlebot", "/tents/dome", 301)
	result := l.against(t, crawledSite(t, joinedShop(), "strip-param=sid"))
	c := result.Crawl

	wantPrinted(t, "reasons", sharesOf(c.Reasons), "map[canonicalized:1 disallowed:1 error:1 noindex:1 redirect:2]")
	wantPrinted(t, "unknown", sharesOf(c.UnknownKinds), "map[live:3 not-found:1 parameters:1]")
	wantPrinted(t, "sums", []int64{c.Indexable.Requests, c.NonIndexable.Requests, c.Resources.Requests, c.Unknown.Requests, result.AllBots.Requests}, "[5 6 2 5 18]")
	wantPrinted(t, "unvisited, since a person, a fake and a redirect do not count", unvisited(c.Unvisited), "1 [/tents/dome 2 false]")
	wantPrinted(t, "unvisited by Googlebot", unvisited(c.UnvisitedByGoogle), "2 [/~jo 1 false /tents/dome 2 false]")
	var only, levels []string
	for _, u := range c.OnlyBots.Items {
		only = append(only, u.URL)
	}
	for _, v := range c.Levels {
		levels = append(levels, fmt.Sprint(*v.Level, ":", v.Pages, v.Visited, v.VisitedByGoogle, v.Requests))
	}
	wantPrinted(t, "only bots", only, "[/orphan /ancient /tents?o=2]")
	wantPrinted(t, "levels", levels, "[0:1 1 1 1 1:3 3 2 3 2:1 0 0 1]")
	if codes := noteCodes(c.Notes); c.Partial || slices.Contains(codes, "poor-match") {
		t.Errorf("a whole crawl of the same site has the notes %v", codes)
	}
}

func TestOtherHostsAreKeptApart(t *testing.T) {
	site := crawledSite(t, joinedShop(), "map-host=shop.test={origin}")
	var l visitLog
	for _, l.host = range []string{"shop.test:443", "www.shop.test:443", "127.0.0.1:80", "blog.test:443"} {
		l.get("Googlebot", "/tents", "/admin")
	}
	result := l.against(t, site)
	wantPrinted(t, "own, other, disallowed", []int64{result.Crawl.Indexable.Requests, result.Crawl.OtherHosts.Requests, result.Conduct.Disallow[0].Requests}, "[3 2 3]")

	l.lines = l.lines[6:]
	wantPrinted(t, "first note", noteCodes(l.against(t, site).Crawl.Notes)[0], "no-match")
}

func TestAnotherSitesLogAndAPartialCrawlAreSaid(t *testing.T) {
	var l visitLog
	for i := range 20 {
		l.get("Googlebot", "/", fmt.Sprint("/recipes/", i))
	}
	wantPrinted(t, "notes", noteCodes(l.against(t, crawledSite(t, joinedShop(), "max-pages=2")).Crawl.Notes)[:2], "[poor-match partial-crawl]")
}

func TestEndlessUnknownURLsAreCountedAndTheBusyOnesKept(t *testing.T) {
	const distinct = 45_000
	var l visitLog
	for i := range distinct {
		if l.get("GPTBot", fmt.Sprint("/tents?c=", i)); i > 30_000 && i%100 == 0 {
			l.get("GPTBot", "/busy")
		}
	}
	only := l.against(t, crawledSite(t, joinedShop())).Crawl.OnlyBots
	if only.Total < distinct*0.99 || only.Total > distinct*1.01 || len(only.Items) > 20_000 || only.Items[0].URL != "/busy" {
		t.Errorf("the total is %d, with %d kept and %+v first", only.Total, len(only.Items), only.Items[0])
	}
}

func TestTheUsersOwnCrawlsAreNoLoadAndNoVisit(t *testing.T) {
	var l visitLog
	l.get("crawlgauge", "/", "/tents", "/tents/dome")
	l.get("Googlebot", "/")
	wantPrinted(t, "bots' requests without a crawl", l.against(t, nil).AllBots.Requests, "4")

	site := crawledSite(t, joinedShop())
	unverified, err := botload.Read(t.Context(), []accesslog.Input{l.input()}, botload.Options{Site: site})
	noJoinError(t, err)
	for _, result := range []*botload.Result{unverified, l.against(t, site)} {
		wantPrinted(t, "counted, left out, and bots", []int64{result.Requests, result.FilteredRequests, int64(len(result.Bots))}, "[1 3 1]")
		wantPrinted(t, "pages that no bot visited", result.Crawl.Unvisited.Total, "4")
		if !slices.ContainsFunc(result.Notes, func(n string) bool { return strings.Contains(n, "3 requests by crawlgauge") }) {
			t.Errorf("notes: %q", result.Notes)
		}
	}
}
