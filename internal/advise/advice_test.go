package advise_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestAMagentoShopWithoutCanonicalsKeepsItsPagination(t *testing.T) {
	t.Parallel()
	s := magento()
	site := s.serve(t)
	c := crawl(t, site)
	a := adviseOn(t, c, advise.Request{})
	wantVerdicts(t, a, "?color= filter disallow", "?x7= sort disallow", "?limit= view disallow", "?p= pagination withheld", "/checkout/cart/add/ action disallow")
	if w := withheldFor(t, a, "?p="); w.Lost.Total != 16 || !strings.Contains(w.Reason, "safe alone, but together") || w.Lost.Items[0].Via.Query() != "p=3" {
		t.Errorf("got %+v", w)
	}
	wantAccess(t, a, "googlebot", false, "/boots.html?color=red", "/boots.html?p=2&x7=a", "/boots.html?gclid=1&color=red", "/account/?a=1&gclid=1")
	wantAccess(t, a, "googlebot", true, "/boots.html?p=2", "/boots.html?bgcolor=red", "/boots.html?gclid=1")
	for _, mark := range strings.Fields("gclid gbraid wbraid msclkid fbclid srsltid utm_source") {
		wantAccess(t, a, "googlebot", true, "/boots.html?color=red&x7=a&limit=all&"+mark+"=1")
	}
	if !a.Proven || !slices.ContainsFunc(a.Tools, func(b advise.BetterTool) bool { return b.Tool == "noindex" }) {
		t.Errorf("proven %t, notes %v, tools %v", a.Proven, a.Notes, a.Tools)
	}
	if again := adviseOn(t, c, advise.Request{Question: advise.Question{Against: file(t, a.After)}}); again.After != a.After || len(again.Rules) > 0 {
		t.Errorf("advising on the advised file gave\n%s", again.After)
	}
	kept := adviseOn(t, c, advise.Request{Keep: []string{"x7", "/tents.html"}})
	wantAccess(t, kept, "googlebot", true, "/boots.html?x7=a", "/tents.html?color=red")
	wantAccess(t, kept, "googlebot", false, "/boots.html?color=red")
	wantHarmless(t, s, site, a)
}

func TestOfTwoWaysToTheProductsOneStaysOpen(t *testing.T) {
	t.Parallel()
	s := magento()
	s.withoutPlainPage, s.canonicals, s.sort = true, true, ""
	var listed []string
	for n := range 12 {
		listed = append(listed, fmt.Sprintf(s.product, "boots", n), fmt.Sprintf(s.product, "tents", n))
	}
	s.extra = sitetest.Pages{"/sitemap.xml": sitemap(listed...)}
	site := s.serve(t)
	a := adviseOn(t, crawl(t, site), advise.Request{})
	wantVerdicts(t, a, "?color= filter disallow", "?limit= view withheld")
	if w := withheldFor(t, a, "?limit="); !strings.Contains(w.Reason, "together with the rule for ?color=") {
		t.Error(w.Reason)
	}
	wantSet(t, "sitemaps", a.Sitemaps, site.URL+"/sitemap.xml")
	wantHarmless(t, s, site, a)
}

func TestAFilterPageOfItsOwnIsNotBlocked(t *testing.T) {
	t.Parallel()
	own, listed := magento(), magento()
	own.landing, listed.extra = "/boots.html?color=red", sitetest.Pages{"/sitemap.xml": sitemap("/boots.html?color=red")}
	for _, s := range []shop{own, listed} {
		a := adviseOn(t, crawl(t, s.serve(t)), advise.Request{})
		wantAccess(t, a, "googlebot", true, "/boots.html?color=red")
		wantAccess(t, a, "googlebot", false, "/tents.html?color=red", "/boots.html?color=red&x7=a")
		if w := withheldFor(t, a, "?color="); w.Under != "/boots.html" || w.Lost.Items[0].URL.Target() != "/boots.html?color=red" {
			t.Errorf("got %+v", w)
		}
	}
}

func TestOneNameFiltersListsAndChoosesVariants(t *testing.T) {
	t.Parallel()
	for _, s := range []shop{{variant: "color", marked: true, canonicals: true}, {variant: "color"}, {variant: "variant", canonicals: true}} {
		s.list, s.product, s.filter, s.sort, s.page = "/collections/%s", "/products/%s-%d", "color", "sort_by", "page"
		a := adviseOn(t, crawl(t, s.serve(t)), advise.Request{})
		wantAccess(t, a, "googlebot", true, "/products/boots-1?"+s.variant+"=red", "/collections/boots?page=2", "/collections/boots?color=red&gclid=1")
		wantAccess(t, a, "googlebot", false, "/collections/boots?color=red", "/collections/boots?page=2&color=red", "/collections/tents?sort_by=a")
	}
}

func article(title, text string) sitetest.Page {
	return sitetest.Page{Title: title, Body: "<main><h1>" + title + "</h1><p>" + text + `</p><a href="/">Home</a></main>`}
}

func TestAWooCommerceShopKeepsItsPostsAndFiles(t *testing.T) {
	t.Parallel()
	s := shop{
		list: "/product-category/%s/", product: "/product/%s-%d/", filter: "filter_colour", sort: "orderby", page: "paged",
		cart: "?add-to-cart=%d", canonicals: true, nofollow: true, extra: sitetest.Pages{}, home: []string{"/guide", "/product-category/boots/?orderby=date"},
	}
	s.extra["/guide"] = article("Guide", "Choose a subject, and read what our staff have to say about it after many years of use.")
	for n, topic := range strings.Fields("lacing waxing pitching drying packing mending") {
		text := "All that we have learnt about " + topic + " in twenty years, from the first cold morning to the last walk of the season."
		sameHeading := article("Guide", text+" Nobody regrets the time spent on "+topic+".")
		results := article("Search results for "+topic, "Nothing was found.")
		results.Head = fmt.Sprintf(`<script src="/app.js?s=%d"></script>`, n)
		for target, p := range map[string]sitetest.Page{
			fmt.Sprint("/?p=", n+1): article("On "+topic, text), "/guide?sort=" + topic: sameHeading, "/?s=" + topic: results, "/search/" + topic: results,
			fmt.Sprintf("/guide?k=9f8e7d6c5b4a3210ab%d", n): s.extra["/guide"],
		} {
			s.extra[target], s.home = p, append(s.home, target)
		}
	}
	s.extra["/product-category/boots/?orderby=date"] = sitetest.Page{Redirect: "/product-category/boots/"}
	site := s.serve(t)
	a := adviseOn(t, crawl(t, site), advise.Request{})
	wantVerdicts(t, a, "?p= content open", "?sort= content open", "?add-to-cart= action disallow", "?filter_colour= filter disallow",
		"?orderby= sort disallow", "?paged= pagination withheld", "?k= session disallow", "/search/ search disallow", "?s= search disallow", "?s= content open")
	wantAccess(t, a, "googlebot", true, "/app.js?s=1", "/?p=3", "/guide?sort=lacing")
	if a.Proven || !hasNote(a, "judged-by-name") {
		t.Errorf("rules for nofollow links pass for proven: %v", a.Notes)
	}
	wantHarmless(t, s, site, a)
}

func TestFiltersInPathsAreToldFromSubcategories(t *testing.T) {
	t.Parallel()
	s := shop{list: "/%s/", product: "/%s/item-%d", page: "p", extra: sitetest.Pages{}}
	for n, colour := range strings.Fields("red blue green grey black") {
		card := fmt.Sprintf(`<a href="/boots/item-%d">%s</a></main>`, n%4, productName("boots", n%4))
		s.extra["/boots/filter/"+colour+"/"] = sitetest.Page{Title: "Boots | Fell Outfitters", Body: "<main><h1>Boots</h1>" + card}
		s.extra["/boots/for-"+colour+"/"] = sitetest.Page{Title: "Boots for " + colour + " runs", Body: "<main><h1>For " + colour + " runs</h1>" + card}
		s.home = append(s.home, "/boots/filter/"+colour+"/", "/boots/for-"+colour+"/")
	}
	a := adviseOn(t, crawl(t, s.serve(t)), advise.Request{})
	wantVerdicts(t, a, "/*/filter/ filter disallow")
	wantAccess(t, a, "googlebot", false, "/boots/filter/red/")
	wantAccess(t, a, "googlebot", true, "/boots/for-red/", "/boots/item-1")
}

func TestEveryGroupIsReplayed(t *testing.T) {
	t.Parallel()
	s := magento()
	s.filter, s.sort = "", ""
	s.extra = sitetest.Pages{"/robots.txt": {Raw: everyone + "Allow: /\n\nUser-agent: Bingbot\nDisallow: /*?p=\n"}}
	for n := range 5 {
		s.home = append(s.home, fmt.Sprintf("/boots.html?limit=%d", 20+n))
	}
	if w := withheldFor(t, adviseOn(t, crawl(t, s.serve(t)), advise.Request{}), "?limit="); w.Lost.Total != 16 {
		t.Errorf("got %+v", w)
	}
}

func TestALongerAllowIsOutbidOrReported(t *testing.T) {
	t.Parallel()
	s := shop{list: "/departments/%s/", product: "/p/%s-%d", filter: "color", sort: "x7", page: "p"}
	s.extra = sitetest.Pages{"/robots.txt": {Raw: everyone + "Allow: /departments/\nAllow: /departments/*?*x7=*****************\n"}}
	a := adviseOn(t, crawl(t, s.serve(t)), advise.Request{})
	wantAccess(t, a, "googlebot", false, "/departments/boots/?color=red")
	if wantVerdicts(t, a, "?x7= sort open"); !hasNote(a, "allow-wins") {
		t.Error(a.Notes)
	}
}

func TestBlindSpotsOfTheCrawlMakeAdviceUnproven(t *testing.T) {
	t.Parallel()
	s := magento()
	s.withoutPlainPage, s.filter, s.sort = true, "", "sort_by"
	site := s.serve(t)
	for _, setting := range []string{"max-pages=14", "exclude=/boots-*", "strip-param=sid"} {
		a := adviseOn(t, crawl(t, site, setting), advise.Request{})
		if a.Proven {
			t.Errorf("proven under %s", setting)
		}
		if setting != "max-pages=14" {
			wantHarmless(t, s, s.serve(t), a)
		}
	}
}

func TestATrapGetsARule(t *testing.T) {
	t.Parallel()
	maze := sitetest.Page{Title: "Help", Body: "<main><h1>Help</h1><p>Ring us on any weekday, and we will sort it out.</p></main>", Links: []string{"more/"}}
	site := sitetest.Serve(t, sitetest.Pages{"/": {Title: "Home", Links: []string{"/help/"}}, "/robots.txt": {Raw: everyone}, "*": maze})
	a := adviseOn(t, crawl(t, site), advise.Request{})
	wantAccess(t, a, "googlebot", true, "/help/")
	wantAccess(t, a, "googlebot", false, "/help/more/more/more/more/more/more/")
}

func TestProductsThatScriptsDrawAreNoDuplicates(t *testing.T) {
	t.Parallel()
	home := sitetest.Page{Title: "Shop", Links: []string{"/item", "/list"}}
	pages := sitetest.Pages{"/robots.txt": {Raw: everyone}, "*": {Title: "Shop", Body: "<main>Loading the product</main>"}}
	for n := range 40 {
		list := fmt.Sprint("/list?orderby=", n)
		home.Links = append(home.Links, fmt.Sprint("/item?n=", n), list)
		pages[list] = sitetest.Page{Title: "All", Head: `<link rel="canonical" href="/list">`, Links: []string{"/a/first", fmt.Sprint("/a/product-", n)}}
	}
	pages["/"], pages["/list"] = home, sitetest.Page{Title: "All", Links: []string{"/a/first"}}
	a := adviseOn(t, crawl(t, sitetest.Serve(t, pages)), advise.Request{})
	wantVerdicts(t, a, "?n= content open", "?orderby= view withheld")
	if w := withheldFor(t, a, "?orderby="); w.Lost.Total != 40 {
		t.Errorf("got %+v", w)
	}
}

func TestOnceTheRulesAreLiveTheirParametersAreNotCalledOpen(t *testing.T) {
	t.Parallel()
	s := shop{list: "/c/%s", product: "/p/%s-%d", filter: "f3", sort: "x7", page: "p", home: []string{"/c/boots?f3=1&gclid=1"}}
	first := adviseOn(t, crawl(t, s.serve(t)), advise.Request{})
	wantVerdicts(t, first, "?f3= filter disallow", "?x7= sort disallow")

	s.extra = sitetest.Pages{"/robots.txt": {Raw: first.After}}
	again := adviseOn(t, crawl(t, s.serve(t)), advise.Request{})
	wantVerdicts(t, again, "?f3= unknown already-blocked", "?x7= unknown already-blocked", "?gclid= tracking open")
}
