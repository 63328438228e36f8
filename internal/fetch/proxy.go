package fetch

import (
	"cmp"
	"context"
	"encoding/base64"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpproxy"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// proxies chooses the proxy for a URL: --proxy for all, or else by the environment.
type proxies struct {
	given *url.URL
	// byScheme holds the text of the variable for each scheme.
	byScheme map[string]string
	// unlessExempt returns nil for loopback and for what NO_PROXY names.
	unlessExempt func(*url.URL) (*url.URL, error)
}

func newProxies(given *url.URL, getenv func(string) string) proxies {
	get := func(name string) string {
		return strings.TrimSpace(cmp.Or(getenv(name), getenv(strings.ToUpper(name))))
	}
	// httpproxy only judges exemptions here. Given a malformed variable, it would go direct in silence.
	exemptions := httpproxy.Config{HTTPProxy: "proxy.invalid", HTTPSProxy: "proxy.invalid", NoProxy: get("no_proxy")}
	return proxies{
		given: given,
		byScheme: map[string]string{
			"http":  cmp.Or(get("http_proxy"), get("all_proxy")),
			"https": cmp.Or(get("https_proxy"), get("all_proxy")),
		},
		unlessExempt: exemptions.ProxyFunc(),
	}
}

func (p proxies) exempt(hostPort string) bool {
	proxy, err := p.unlessExempt(&url.URL{Scheme: "http", Host: hostPort})
	return proxy == nil && err == nil
}

// proxyFor returns nil for a direct connection.
func (c *connector) proxyFor(u weburl.URL) (*url.URL, *failure) {
	p, target := c.proxies, endpointOf(u)
	if p.given != nil {
		return p.given, nil
	}
	text := p.byScheme[u.Scheme()]
	address, resolved := c.dialer.resolved(target)
	if text == "" || isLocalhost(target.host) || p.exempt(target.String()) || resolved && p.exempt(address.String()) {
		return nil, nil
	}
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	proxy, err := url.Parse(text)
	if err != nil || proxy.Hostname() == "" || proxy.Scheme != "http" && proxy.Scheme != "https" && !isSOCKS(proxy) {
		return nil, lasting(page.ProxyFailed, strings.ToUpper(u.Scheme())+"_PROXY or ALL_PROXY is not an http, https or socks5 URL")
	}
	return proxy, nil
}

func isSOCKS(proxy *url.URL) bool { return proxy.Scheme == "socks5" || proxy.Scheme == "socks5h" }

func (c *connector) dialProxy(ctx context.Context, proxy *url.URL) (net.Conn, error) {
	e := proxyEndpoint(proxy)
	socket, err := c.dialer.dial(ctx, e, true)
	if err == nil && proxy.Scheme == "https" {
		socket, err = c.handshake(ctx, socket, e.host, []string{"http/1.1"})
	}
	if err != nil {
		f := explain(err, c.timeout)
		return nil, &failure{reason: page.ProxyFailed, detail: "cannot reach the proxy: " + f.detail, passing: f.passing}
	}
	return socket, nil
}

func authorizeProxy(h http.Header, proxy *url.URL) {
	if proxy.User != nil {
		password, _ := proxy.User.Password()
		h.Set("Proxy-Authorization", basic(proxy.User.Username(), password))
	}
}

func basic(user, password string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))
}

// proxyAnswer returns a failure if a forwarding proxy answered in the site's place.
func (c *conn) proxyAnswer(resp *http.Response) *failure {
	if c.proxy == nil || resp.StatusCode < http.StatusBadRequest {
		return nil
	}
	// Proxy-Status (RFC 9209) is no sign: the site's own CDN may have sent it.
	if resp.StatusCode == http.StatusProxyAuthRequired || resp.Header.Get("X-Squid-Error") != "" ||
		strings.HasPrefix(resp.Header.Get("Server"), "tinyproxy") {
		return proxyRefusal(resp.StatusCode)
	}
	return nil
}

func proxyRefusal(status int) *failure {
	switch {
	case status == http.StatusProxyAuthRequired, status == http.StatusUnauthorized:
		return proxyLoginFailed()
	case status >= http.StatusInternalServerError:
		return proxyCannotConnect()
	default:
		return lasting(page.ProxyFailed, "the proxy refused the request with status "+strconv.Itoa(status))
	}
}

func proxyLoginFailed() *failure {
	return lasting(page.ProxyFailed, "the proxy's name and password are missing or wrong")
}

// proxyCannotConnect is the site's failure, as it would be without the proxy.
func proxyCannotConnect() *failure {
	return passing(page.ConnectFailed, "the proxy could not reach the host")
}
