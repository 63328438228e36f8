package e2e

import (
	"net/http"
	"testing"
)

func TestNamedProxiesShowASiteFromEachCountry(t *testing.T) {
	w := newWorld(t, open(pages{"/": {Handler: func(rw http.ResponseWriter, r *http.Request) {
		http.Redirect(rw, r, map[string]string{"de": "/de/", "us": "/us/", "": "/world/"}[r.Header.Get("Via")], http.StatusFound)
	}}}))
	de, us := w.serveProxy("de"), w.serveProxy("us")
	w.writeUserConfig("[proxies]\nde = '" + de + "'\nus = 'http://replaced.test:3128'\n")
	config := w.write("crawl.toml", "proxy = 'us'\n[proxies]\nus = '"+us+"'\n")
	for landing, args := range map[string][]string{
		"/world/": {shop},
		"/us/":    {shop, "--config", config},
		"/de/":    {shop, "--config", config, "--proxy", "DE"},
	} {
		w.crawl(args...)
		w.wantSet("the shop's requests", w.sites[shop].Targets(), "/", landing)
	}
	w.wantText(w.exits(2, "crawl", shop, "--proxy", "fr").stderr, "--proxy", `"fr"`, "de")
}

func TestTheProxyVariablesApplyWithoutTheFlag(t *testing.T) {
	w := newWorld(t, home())
	w.env["HTTP_PROXY"] = w.serveProxy("us")
	w.crawl(shop)
	w.wantSet("Via", w.sent("Via"), shop+" us")
	w.crawl(shop, "--proxy", w.serveProxy("de"))
	w.wantSet("Via", w.sent("Via"), shop+" de")
	w.env["NO_PROXY"] = "shop.test"
	w.crawl(shop)
	w.wantRequested("/")
}

func TestAProxysLoginIsNotStoredAndIsAskedForAgain(t *testing.T) {
	w := newWorld(t, home("/a"))
	origin, proxy := w.serveProxy("de"), "http://name:"+password+"@de.proxy.test:3128"
	w.crawl(shop, "--proxy", proxy, "--max-pages", "1")
	w.wantText(w.exits(2, "resume", "latest", "--max-pages", "none").stderr, "--proxy")
	w.resume("--max-pages", "none", "--proxy", proxy)
	w.wantRequested("/a", origin+"/a")
	w.wantSet("logins", w.sent("Proxy-Authorization"), origin+" Basic "+basic("name:"+password))
	w.wantNowhere(password, basic("name:"+password))
}

func TestANamedProxyIsLookedUpAgainOnResume(t *testing.T) {
	w := newWorld(t, home("/a"))
	origin := w.serveProxy("de")
	config := w.write("crawl.toml", "[proxies]\nde = 'http://name:"+password+"@de.proxy.test:3128'\n")
	w.crawl(shop, "--config", config, "--proxy", "de", "--max-pages", "1")
	w.forget()
	w.wantText(w.exits(2, "resume", "latest", "--max-pages", "none").stderr, "--proxy", `"de"`)
	w.wantRequested()
	w.resume("--max-pages", "none", "--config", config)
	w.wantRequested("/a", origin+"/a")
	w.wantNowhere(password)
}

func TestADeadProxyIsNeverBypassed(t *testing.T) {
	w := newWorld(t, home())
	w.internet.Add("dead.proxy.test:3128", "127.0.9.9", nil)
	w.wantText(w.exits(1, "crawl", shop, "--proxy", "http://dead.proxy.test:3128").stderr, "proxy")
	w.wantSet("agents of requests", w.sent("User-Agent"))
}
