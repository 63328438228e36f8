package e2e

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/servertest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// reachOnly lets the crawler connect to one real server that the test has started, and to nothing else.
func (w *world) reachOnly(hostPort string) {
	server := netip.MustParseAddrPort(hostPort)
	w.network.Dial = func(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
		if addr != server {
			w.Errorf("the crawler dialled %s, not %s", addr, server)
			return nil, fmt.Errorf("%s is not the test's server", addr)
		}
		return new(net.Dialer).DialContext(ctx, "tcp", addr.String())
	}
}

func staticSite(t *testing.T) string {
	return servertest.Folder(t, map[string]string{
		"index.html":   `<title>Home</title><a href="/a.html?x=1">a</a>`,
		"a.html":       `<title>A</title><a href="/b/">b</a>`,
		"b/index.html": `<title>B</title>`,
	})
}

// answered lists the targets that got a status, with the scheme of their login.
func answered(requests []servertest.Request, status int) []string {
	var lines []string
	for _, r := range requests {
		if r.Status == status {
			lines = append(lines, strings.TrimSpace(r.Target+" "+r.Scheme))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestRealServersLetThePasswordIn(t *testing.T) {
	for scheme, start := range map[string]func(testing.TB, servertest.Site) *servertest.Web{"Basic": servertest.Nginx, "Digest": servertest.Apache} {
		t.Run(scheme, func(t *testing.T) {
			w := newWorld(t, nil)
			web := start(t, servertest.Site{Root: staticSite(t), Login: servertest.Login{User: "preview", Password: password}})
			w.reachOnly(strings.TrimPrefix(web.URL, "http://"))
			w.wantText(w.exits(1, "crawl", web.URL).stderr, "401", "--user")
			w.wantText(w.exits(1, "crawl", web.URL, "--user", "preview:wrong").stderr, "401", "--user")
			w.wantSet("let in", answered(web.Requests(), 200))

			w.crawl(web.URL, "--user", "preview:"+password, "--max-pages", "2")
			w.env["CRAWLGAUGE_PASSWORD"] = password
			w.resume("--max-pages", "none")
			w.wantSet("let in", answered(web.Requests(), 200), "/ "+scheme, "/a.html?x=1 "+scheme, "/b/ "+scheme)
			w.wantRows("pages", "title,status", "Home 200", "A 200", "B 200")
			w.wantNowhere(password, basic("preview:"+password))
		})
	}
}

func TestRealServersAnswerConditionalRequests(t *testing.T) {
	for name, start := range map[string]func(testing.TB, servertest.Site) *servertest.Web{"nginx": servertest.Nginx, "Apache": servertest.Apache} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			web := start(t, servertest.Site{Root: staticSite(t)})
			w.reachOnly(strings.TrimPrefix(web.URL, "http://"))
			w.crawl(web.URL)
			before := len(web.Requests())
			w.crawl(web.URL, "--previous", "latest", "--conditional")
			w.wantSet("not modified", answered(web.Requests()[before:], 304), "/", "/a.html?x=1", "/b/")
			w.wantRows("pages", "title,status,flags", "Home 200 [not-modified]", "A 200 [not-modified]", "B 200 [not-modified]")
		})
	}
}

func TestRealProxiesCarryEveryRequest(t *testing.T) {
	type (
		startProxy = func(testing.TB, servertest.Login) *servertest.Proxy
		startSite  = func(testing.TB, pages) *sitetest.Site
	)
	for name, c := range map[string]struct {
		proxy startProxy
		site  startSite
	}{
		"tinyproxy http": {servertest.Tinyproxy, sitetest.Serve}, "tinyproxy https": {servertest.Tinyproxy, sitetest.ServeTLS},
		"microsocks http": {servertest.Microsocks, sitetest.Serve}, "microsocks https": {servertest.Microsocks, sitetest.ServeTLS},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			site, proxy := c.site(t, home("/a")), c.proxy(t, servertest.Login{User: "name", Password: password})
			w.sites[site.URL] = site
			w.reachOnly(proxy.URL.Host)
			w.wantText(w.exits(1, "crawl", site.URL, "--proxy", strings.Replace(proxy.URL.String(), password, "wrong", 1)).stderr, "proxy", "password")
			w.wantRequested()

			w.writeUserConfig(fmt.Sprintf("[proxies]\nde = '%s'\n", proxy.URL))
			w.crawl(site.URL, "--proxy", "de")
			w.wantRequested(site.URL+"/", site.URL+"/a")
			w.wantText(strings.Join(proxy.Requests(), " "), site.Addr().String())
			w.wantSet("the proxy's login at the site", w.sent("Proxy-Authorization"))
			w.wantNowhere(password, basic("name:"+password))
		})
	}
}
