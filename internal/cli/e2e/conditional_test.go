package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestUnchangedPagesKeepTheirFactsAndLeadOn(t *testing.T) {
	const (
		homeHTML  = `<title>Home</title><h1>Tents</h1><a href="/dated">Dated</a><a rel="nofollow" href="/never">Never</a><img src="/a.png" alt="A tent">`
		datedHTML = `<title>Dated</title>` + noindex + `<nav><a href="/changed#top">Changed</a></nav><a href="/plain">Plain</a>`
		facts     = "url,status,level,title,h1,words,indexable,inlinks,outlinks_internal,bytes"
		links     = "source,target,type,anchor,rel,follow,position,fragment"
	)
	modified := time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)
	w := newWorld(t, open(pages{
		"/": tagged("v1", homeHTML), "/changed": tagged("v1", "<title>Old</title>"),
		"/dated": {Header: http.Header{"Content-Type": {"text/html"}}, Handler: func(rw http.ResponseWriter, r *http.Request) {
			http.ServeContent(rw, r, "", modified, strings.NewReader(datedHTML))
		}},
	}))
	w.crawl(shop)
	const oldPages, oldLinks = "url NOT LIKE '%/changed' AND url NOT LIKE '%/new'", "source NOT LIKE '%/changed'"
	factsBefore, linksBefore := w.rows("pages", facts, "--where", oldPages), w.rows("links", links)

	w.sites[shop].Set("/changed", tagged("v2", `<title>New</title><a href="/new">New</a>`))
	printed := w.crawl(shop, "--previous", "latest", "--conditional").stdout
	w.wantRequested("/", "/a.png", "/dated", "/changed", "/plain", "/new")
	w.wantSet("validators", w.validators(), `/ "v1"`, `/changed "v1"`, "/dated "+modified.Format(http.TimeFormat))
	w.wantRowsWhere("pages", facts, oldPages, factsBefore...)
	w.wantRowsWhere("links", links, oldLinks, linksBefore...)
	w.wantRowsWhere("pages", "url,title,flags", "status = 200 AND load_ms IS NULL AND ttfb_ms IS NULL", "/ Home [not-modified]", "/dated Dated [noindex not-modified]")
	w.wantRowsWhere("pages", "title,flags", "url LIKE '%/changed'", "New []")
	saved := w.summary().Transfer
	want(w, "pages not modified", saved.NotModified, 2)
	want(w, "bytes saved", saved.SavedBytes, int64(len(homeHTML)+len(datedHTML)))
	w.wantText(printed, fmt.Sprintf("2 URLs answered 304 Not Modified, which saved %d B", saved.SavedBytes))

	// A page that was itself carried over is as good to ask against.
	w.crawl(shop, "--previous", "latest", "--conditional")
	want(w, "pages not modified", w.summary().Transfer.NotModified, 3)
	w.wantRowsWhere("pages", facts, oldPages, factsBefore...)
}

func TestAConditionalCrawlResumesAgainstTheSameEarlierOne(t *testing.T) {
	w := newWorld(t, pages{"/": tagged("v1", `<a href="/a">a</a>`), "/a": tagged("v1", "<title>A</title>")})
	w.crawl(shop)
	w.crawl(shop, "--previous", "latest", "--conditional", "--max-pages", "1")
	w.resume("--max-pages", "none")
	w.wantSet("validators", w.validators(), `/a "v1"`)
	w.wantRowsWhere("pages", "title,flags", "level = 1", "A [not-modified]")
}

func TestNewSettingsApplyToTheLinksOfUnchangedPages(t *testing.T) {
	w := newWorld(t, open(pages{"/": tagged("v1", `<a href="/a">a</a><a href="/b" rel="nofollow">b</a><a href="/c">c</a>`)}))
	w.crawl(shop, "--exclude", "/a")
	w.crawl(shop, "--previous", "latest", "--conditional", "--ignore", "rel-nofollow", "--exclude", "/c")
	w.wantSet("validators", w.validators(), `/ "v1"`)
	w.wantRequested("/", "/a", "/b")
}

func TestAnEarlierCrawlThatCannotStandInIsRefused(t *testing.T) {
	w := newWorld(t, home())
	w.serve("http://other.test", home())
	w.crawl(shop)
	w.forget()
	w.wantText(w.exits(2, "crawl", shop, "--previous", "latest", "--conditional", "--scan", "js").stderr, "--scan")
	w.wantText(w.exits(2, "crawl", "http://other.test", "--previous", "latest", "--conditional").stderr, "--previous", "shop.test")
	w.wantText(w.exits(2, "crawl", shop, "--previous", "last-week", "--conditional").stderr, "--previous", "last-week")
	w.wantSet("agents of requests", w.sent("User-Agent"))
}
