package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	facts "github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// app is a site whose every page is the same empty shell, filled from an API.
func app() pages {
	shell := tagged("shell", `<!doctype html><title>Loading</title><div id="app"></div><script src="/app.js"></script>`)
	return pages{
		"/": shell, "/tents": shell, "/dome": shell,
		"/app.js": script(`fetch("/api" + location.pathname).then(r => r.json()).then(p => {
			document.title = p.name;
			app.innerHTML = "<h1>" + p.name + "</h1><p class=price>" + p.price + " euros</p>" + p.links.map(l => "<a href=" + l + ">more</a>").join("");
		})`),
		"/api/":      data(`{"name": "Shop", "price": 1, "links": ["/tents"]}`),
		"/api/tents": data(`{"name": "Tents", "price": 2, "links": ["/dome"]}`),
		"/api/dome":  data(`{"name": "Größe", "price": 3, "links": []}`),
	}
}

func TestASiteMadeByScriptsIsCrawledWholeAcrossAResume(t *testing.T) {
	w := newWorld(t, app())
	w.render(shop, "--max-pages", "2", "--keep-html", "--extract", "price=css:.price")
	// The script serves every page and the check of resources.
	w.wantRequested("/", "/tents", "/app.js", "/api/", "/api/tents")
	w.resume("--max-pages", "none")
	w.wantRequested("/dome", "/app.js", "/api/dome")
	w.wantRows("pages", "url,level,title,h1,price", "/ 0 Shop Shop 1 euros", "/tents 1 Tents Tents 2 euros", "/dome 2 Größe Größe 3 euros")
	w.wantRows("resources", "url,status", "/app.js 200")

	raw := w.rendering("/tents").Raw
	want(w, "raw facts", fmt.Sprintf("%q %q %v %v %d", text(raw.Title), *raw.H1, raw.Description, raw.Directives, raw.Words), `"Loading" "" <nil> <nil> 0`)
	file := w.open()
	id, err := file.Find(w.Context(), shop+"/tents")
	w.must(err)
	contents, err := file.Contents(w.Context(), id)
	w.must(err)
	w.wantText(string(contents.HTML), "<h1>Tents</h1>")
	var marked []string
	w.must(file.EachEdges(w.Context(), func(from facts.ID, edges []facts.Edge) {
		for _, e := range edges {
			if from == id {
				marked = append(marked, fmt.Sprint(e.Type, " ", e.Marks.Has(facts.RenderedOnly)))
			}
		}
	}))
	w.wantSet("links made by scripts", marked, "a true", "script false")
}

func TestAnUnchangedShellIsRenderedAgain(t *testing.T) {
	w := newWorld(t, app())
	w.sites[shop].Set("/plain", tagged("plain", "<title>Plain</title>"))
	args := list("--list", w.write("urls.txt", shop+"/dome\n"+shop+"/plain\n"))
	w.render(args...)
	w.sites[shop].Set("/api/dome", data(`{"name": "Dome", "price": 4, "links": []}`))
	w.render(append(args, "--conditional", "--previous", "latest")...)
	w.wantSet("conditional requests", w.validators(), `/plain "plain"`)
	w.wantRows("pages", "url,title", "/dome Dome", "/plain Plain")
	w.crawl(append(args, "--conditional", "--previous", "latest")...)
	w.wantRows("pages", "url,title", "/dome Loading", "/plain Plain")
}

func TestWhatScriptsDoToAPageIsRecorded(t *testing.T) {
	lifted := scripted(`document.querySelector("meta[name=robots]").remove(); history.pushState(null, "", "/elsewhere"); nothing()`)
	lifted.Head = noindex
	w := newWorld(t, pages{
		"/":       scripted(`location.replace("/home")`),
		"/home":   linking("/old", "/hung", "/lifted", "/latin"),
		"/old":    scripted(`location.href = "/older"`),
		"/older":  {Redirect: "/new"},
		"/new":    {},
		"/hung":   {Body: `<script>for (;;);</script>`, Links: list("/beyond")},
		"/beyond": {},
		"/lifted": lifted,
		"/latin":  {ContentType: "text/html; charset=iso-8859-1", Raw: "<title>Gr\xf6\xdfe &#9731;</title><a href='/new?q=\xf6'>more</a>"},
	})
	w.render(shop, "--render-timeout", "3s")
	w.wantRequested("/", "/home", "/old", "/older", "/new", "/hung", "/beyond", "/lifted", "/latin", "/new?q=%F6")
	w.wantRowsWhere("pages", "url,level,indexable,redirect_to", "redirect_to is not null", "/ 0 false /home", "/old 1 false /older", "/older 1 false /new")
	w.wantRowsWhere("pages", "url,level", "indexable", "/home 0", "/new 1", "/beyond 2", "/latin 1")
	w.wantRowsWhere("pages", "url,status,reason", "state = 'failed'", "/hung 200 render")
	w.wantRowsWhere("pages", "title", "url like '%/latin'", "Größe ☃")
	want(w, "redirects after /old", len(w.explain(shop+"/old").Redirects), 2)
	r := w.rendering("/lifted")
	want(w, "raw directives", fmt.Sprint(r.Raw.Directives), "&[{ [noindex] head}]")
	w.wantText(fmt.Sprint(r.Errors), "nothing is not defined")
}

func TestAnEntryPageThatHangsCostsOnlyItself(t *testing.T) {
	w := newWorld(t, pages{
		"/":  {Body: `<script>for (;;);</script>`, Links: list("/a")},
		"/a": {Body: `<p>So far</p><script src="/held.js"></script>`}, "/held.js": {Delay: time.Minute},
	})
	w.render(shop, "--render-timeout", "3s", "--no-resources")
	w.wantRowsWhere("pages", "url,reason", "state = 'failed'", "/ render")
	w.wantRowsWhere("findings", "url,check", `"check" in ('render-failed', 'render-unsettled')`, "/ render-failed", "/a render-unsettled")
}

func TestLinksThatScriptsRemoveAreFollowed(t *testing.T) {
	entry := scripted(`document.querySelector("a[href='/removed']").remove(); link("/added")`)
	entry.Links = list("/kept", "/removed")
	w := newWorld(t, pages{"/": entry, "/kept": {}, "/removed": {}, "/added": {}})
	w.render(shop)
	w.wantRows("pages", "url,level", "/ 0", "/kept 1", "/removed 1", "/added 1")
	w.wantText(fmt.Sprint(w.explain("/").Rendering.Values), "{linked_pages 2 2}")
}

func TestAPagesRequestsObeyTheCrawlsRules(t *testing.T) {
	const cdn, tracker, intranet = "http://cdn.test", "http://www.google-analytics.com", "http://intranet.test"
	w := newWorld(t, nil)
	home := scripted(`
		document.cookie = "theme=dark";
		const post = (url, body) => fetch(url, {method: "POST", body, headers: {"X-Token": document.cookie.match(/token=(\w+)/)[1]}});
		await Promise.allSettled([
			...["/private/data", "/excluded", "/cart/add?id=1", "/gone", "` + cdn + `/closed", "` + intranet + `/data"].map(u => fetch(u)),
			post("/graphql", '{"query": "{ tents }"}').then(r => r.text()).then(link),
			post("/change", '{"query": "mutation { empty }"}'), post("/subscribe", new URLSearchParams("a=b")),
		]);`)
	home.Head = `<script src="` + cdn + `/lib.js"></script><script src="` + tracker + `/analytics.js"></script>`
	home.Body += `<img src="` + cdn + `/a.png"><iframe src="` + cdn + `/video"></iframe>`
	home.Header = http.Header{"Set-Cookie": {"token=t0k3n"}}
	w.serveAt(shop, publicAddress, pages{
		"/": home, "/found": {}, "/robots.txt": robotsTxt("User-agent: *", "Disallow: /private"),
		"/graphql": {Handler: func(rw http.ResponseWriter, r *http.Request) {
			cookies := len(r.CookiesNamed("token")) + len(r.CookiesNamed("theme")) + len(r.CookiesNamed("session"))
			if r.Method == http.MethodPost && r.ContentLength == 22 && r.Header.Get("X-Token") == "t0k3n" && cookies == 3 {
				fmt.Fprint(rw, "/found")
			}
		}},
	})
	w.serveAt(cdn, "93.184.216.35", pages{"/lib.js": script(";"), "/robots.txt": robotsTxt("User-agent: *", "Disallow: /closed")})
	w.serveAt(tracker, "93.184.216.36", pages{})
	w.serveAt(intranet, "10.0.0.5", pages{})
	w.render(shop, "--exclude", "/excluded", "--cookie", "session=s3cr3t", "--header", "X-Key: k3y")

	w.wantRequested("/", "/gone", "/graphql", "/found", cdn+"/lib.js")
	want(w, "requests to the tracker and the intranet", len(w.sites[tracker].Requests())+len(w.sites[intranet].Requests()), 0)
	w.wantSet("X-Key", w.sent("X-Key"), shop+" k3y")
	for _, line := range w.sent("Cookie") {
		want(w, "the session goes with "+line, strings.Contains(line, "s3cr3t"), strings.HasPrefix(line, shop))
	}
	w.wantMissed("/", "/private/data robots 0", cdn+"/closed robots 0", "/excluded excluded-url 0", "/cart/add?id=1 action 0",
		"/change action 0", "/subscribe action 0", "/gone  404", intranet+"/data private-address 0")
	stored, err := os.ReadFile(w.summary().Crawl.File)
	w.must(err)
	want(w, "the file holds the site's cookie", strings.Contains(string(stored), "t0k3n"), false)
}

func TestAPagesRequestsTakeTheProxyAndThePace(t *testing.T) {
	const calls, rate = 8, 3
	w := newWorld(t, open(pages{"/": scripted(fmt.Sprintf(`await Promise.all([...Array(%d).keys()].map(n => fetch("/data/" + n))); document.title = "Done"`, calls))}))
	// The calls wait for longer than the time-out.
	w.render(shop, "--proxy", w.serveProxy("de"), "--max-rate", fmt.Sprint(rate), "--render-timeout", "2s", "--no-sitemaps")
	w.wantRowsWhere("pages", "title", "load_ms < 2000", "Done")
	requests := w.sites[shop].Requests()
	for _, r := range requests {
		want(w, "the proxy of "+r.Target, r.Header.Get("Via"), "de")
	}
	// The proxy leads the www twin to the same server, and that host has a pace of its own.
	requests = slices.DeleteFunc(requests, func(r sitetest.Request) bool { return r.Host != "shop.test" })
	want(w, "requests besides robots.txt, the page and a probe", len(requests)-3, calls)
	if took := requests[len(requests)-1].At.Sub(requests[0].At); took.Seconds() < float64(len(requests)-2)/rate {
		t.Errorf("%d requests took only %s", len(requests), took)
	}
}

func TestAMissingBrowserIsToldBeforeAnythingHappens(t *testing.T) {
	w := newWorld(t, home())
	absent := filepath.Join(w.dir, "absent")
	w.wantText(w.exits(2, "crawl", shop, "--render", "--chromium", absent).stderr, "absent", "Chromium")
	w.env["CRAWLGAUGE_CHROMIUM"] = absent
	w.wantText(w.exits(2, "crawl", shop, "--render").stderr, "absent")
	want(w, "requests", len(w.sites[shop].Requests()), 0)
	made, err := os.ReadDir(w.dir)
	w.must(err)
	want(w, "files made", len(made), 0)
	w.exits(0, "project", "add", shop, "--render")
	w.wantText(w.exits(2, "project", "crawl", "shop.test").stderr, "absent")
	// Whatever carries settings, as the API and crawl files do too, cannot name a program.
	w.wantText(w.exits(2, "crawl", shop, "--config", w.write("crawl.toml", `chromium = "a"`)).stderr, `no setting "chromium"`)
	w.crawl(shop)
}
