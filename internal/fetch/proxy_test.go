package fetch

import (
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/servertest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func through(t *testing.T, proxy *url.URL, site string) *Client {
	s := setupFor(t, site)
	s.Proxy, s.User = proxy, "site-user"
	return start(t, s, Network{})
}

func TestRealProxies(t *testing.T) {
	const target = "/a|b?c"
	for name, launch := range map[string]func(testing.TB, servertest.Login) *servertest.Proxy{
		"tinyproxy": servertest.Tinyproxy, "microsocks": servertest.Microsocks,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			proxy := launch(t, servertest.Login{User: "ann", Password: "secret"})
			bothProtocols(t, sitetest.Pages{target: {Raw: "hello"}}, func(t *testing.T, site *sitetest.Site) {
				wantBody(t, get(t, through(t, proxy.URL, site.URL), site.URL+target), "hello")
				want := site.Addr().String()
				if name == "tinyproxy" {
					want = map[bool]string{false: "GET " + site.URL + target, true: "CONNECT " + want}[strings.HasPrefix(site.URL, "https")]
				}
				if seen := proxy.Requests(); !slices.Contains(seen, want) {
					t.Errorf("the proxy saw %q, want %q", seen, want)
				}
				if got := lastHeader(site).Get("Proxy-Authorization"); got != "" {
					t.Errorf("the site got the proxy's login %q", got)
				}

				for _, user := range []*url.Userinfo{nil, url.UserPassword("ann", "wrong")} {
					c := through(t, &url.URL{Scheme: proxy.URL.Scheme, Host: proxy.URL.Host, User: user}, site.URL)
					wantFailure(t, get(t, c, site.URL), page.ProxyFailed, "the proxy's name and password are missing or wrong", 1)
				}

				named := parse(t, site.URL+target).WithOrigin(parse(t, site.URL).Scheme(), "shop.test:81")
				s := setupFor(t, string(named))
				s.Proxy, s.Resolve = proxy.URL, map[string]string{"shop.test:81": site.Addr().String()}
				wantBody(t, get(t, start(t, s, Network{}), string(named)), "hello")
				if seen := site.Requests(); len(seen) != 2 || seen[1].Host != "shop.test:81" {
					t.Errorf("the site saw %v", seen)
				}
			})

			var closed string
			t.Run("server that stops", func(t *testing.T) { closed = serveConns(t, func(net.Conn) {}).URL })
			for _, site := range []string{closed, strings.Replace(closed, "http", "https", 1)} {
				wantFailure(t, get(t, through(t, proxy.URL, site), site), page.ConnectFailed, "the proxy could not reach the host", 3)
			}
		})
	}
}

// mockProxy answers plain requests itself, with the host they are for.
func mockProxy() sitetest.Pages {
	return sitetest.Pages{"*": {Handler: func(w http.ResponseWriter, r *http.Request) {
		write(w, r.RequestURI+" "+r.Header.Get("Proxy-Authorization"))
	}}}
}

func TestHTTPSProxyAndTheGuard(t *testing.T) {
	proxy, internet := sitetest.ServeTLS(t, mockProxy()), sitetest.NewInternet()
	internet.Add("proxy.test:443", "10.0.0.8", proxy)
	s := setupFor(t, "http://shop.test")
	s.Proxy = &url.URL{Scheme: "https", Host: "proxy.test", User: url.UserPassword("a", "b")}
	c := start(t, s, via(internet))
	wantBody(t, get(t, c, "http://shop.test/page"), "http://shop.test/page Basic YTpi")
	for _, host := range []string{"10.0.0.8", "localhost", "app.localhost.", "[::ffff:127.0.0.1]"} {
		if r := get(t, c, "http://"+host); r.Failure != page.PrivateAddress {
			t.Errorf("%s: got %+v", host, r.Response)
		}
	}
	if lookups := internet.Lookups(); !slices.Equal(lookups, []string{"proxy.test"}) || len(proxy.Requests()) != 1 {
		t.Errorf("looked up %v, and the proxy saw %v", lookups, proxy.Requests())
	}

	n := via(internet)
	n.RootCAs = x509.NewCertPool()
	if r := get(t, start(t, s, n), "http://shop.test"); r.Failure != page.ProxyFailed || r.BadCertificate() {
		t.Errorf("the proxy's certificate gave %+v", r)
	}
	s.Proxy.Host = "proxy.test:3128"
	wantFailure(t, get(t, start(t, s, via(internet)), "http://shop.test"), page.ProxyFailed, "cannot reach the proxy: connection refused", 3)
}

func TestProxyVariables(t *testing.T) {
	const proxied = "http://shop.test/ "
	internet := town(t)
	internet.Add("proxy.test:3128", "10.0.0.8", sitetest.Serve(t, mockProxy()))
	fetch := func(env map[string]string) *Result {
		n := via(internet)
		n.Getenv = func(name string) string { return env[name] }
		return get(t, start(t, setupFor(t, "http://shop.test"), n), "http://shop.test")
	}
	wantBody(t, fetch(map[string]string{"http_proxy": "proxy.test:3128"}), proxied)
	wantBody(t, fetch(map[string]string{"HTTP_PROXY": "http://a:b@proxy.test:3128/"}), proxied+"Basic YTpi")
	wantBody(t, fetch(map[string]string{"ALL_PROXY": "proxy.test:3128", "NO_PROXY": "other.test"}), proxied)
	wantBody(t, fetch(map[string]string{"ALL_PROXY": "proxy.test:3128", "no_proxy": "other.test, shop.test"}), "shop")
	wantBody(t, fetch(map[string]string{"HTTPS_PROXY": "proxy.test:3128"}), "shop")
	for _, bad := range []string{"socks4://proxy.test", "http://ann:se cret@proxy.test"} {
		wantFailure(t, fetch(map[string]string{"HTTP_PROXY": bad}), page.ProxyFailed, "HTTP_PROXY or ALL_PROXY is not an http, https or socks5 URL", 1)
	}
}

func TestTunnelInsideAnHTTPSProxy(t *testing.T) {
	site := sitetest.ServeTLS(t, sitetest.Pages{"/": {Raw: "{origin}"}})
	proxy := sitetest.ServeTLS(t, sitetest.Pages{"*": {Handler: func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || r.Host != "shop.test:443" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		upstream, err := dialTCP(t.Context(), site.Addr())
		if err != nil {
			t.Error(err)
			return
		}
		defer hangUp(upstream)
		client, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			t.Error(err)
			return
		}
		defer hangUp(client)
		write(client, okLine+"\r\n")
		go func() { _, _ = io.Copy(client, upstream) }()
		_, _ = io.Copy(upstream, client)
	}}})
	s := setupFor(t, "https://shop.test")
	s.Proxy = &url.URL{Scheme: "https", Host: proxy.Addr().String()}
	internet := sitetest.NewInternet()
	internet.Add(s.Proxy.Host, "127.0.0.1", proxy)
	c := start(t, s, via(internet))
	wantBody(t, get(t, c, "https://shop.test"), "https://shop.test")
	wantFailure(t, get(t, c, "https://other.test"), page.ProxyFailed, "the proxy refused the request with status 403", 1)
}

func TestProxiesThatMisbehave(t *testing.T) {
	silent := serveConns(t, func(net.Conn) { <-t.Context().Done() })
	foreign := serveConns(t, func(conn net.Conn) { write(conn, "SSH-2.0-OpenSSH\r\n"); <-t.Context().Done() })
	for _, scheme := range []string{"http", "socks5"} {
		s := setupFor(t, "https://shop.test")
		s.Proxy = &url.URL{Scheme: scheme, Host: parse(t, foreign.URL).Host()}
		wantFailure(t, get(t, start(t, s, Network{}), "https://shop.test"), page.ProxyFailed, "the proxy does not speak "+scheme, 1)
		s.Proxy.Host, s.Timeout = parse(t, silent.URL).Host(), 50*time.Millisecond
		if r := get(t, start(t, s, Network{}), "https://shop.test"); r.Failure != page.TimedOut {
			t.Errorf("a silent %s proxy gave %+v", scheme, r.Response)
		}
	}
}
