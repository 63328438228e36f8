package setup

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/crawlgauge/crawlgauge/internal/textfile"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// The errors in this file never quote a value that could be or hold a secret.

// HasCredentials reports whether the crawl sends a secret to the site. Such a crawl must not fall back
// from a guessed https to http.
func (s *Setup) HasCredentials() bool {
	for name := range s.Headers {
		if publicHeader(name) == "" {
			return true
		}
	}
	return s.User != "" || len(s.Cookies) > 0
}

func (b *builder) setUser(login string) error {
	if _, err := parseText(login); err != nil {
		return err
	}
	name, password, _ := strings.Cut(login, ":")
	if name = textfile.Trim(name); name == "" {
		return errors.New("the name is missing; write NAME:PASSWORD")
	}
	b.User, b.Password = name, password
	return nil
}

// takeURLLogins makes a login typed inside a URL the crawl's --user.
func (b *builder) takeURLLogins() {
	typed := b.values.urlLogins()
	if len(typed) == 0 || b.Site == "" {
		return
	}
	login, site := b.values.login(), b.Hosts()
	if err := b.setUser(login); err != nil {
		b.refuse("user", "in the URL's login, %v", err)
	}
	for _, e := range typed {
		if u, _, err := b.parseOnSite(e.text); err == nil && !site.Has(u) {
			b.refuse("user", "%s", e.locate("the URL has a login for "+u.Host()+
				", but a crawl logs in only to its own site; remove the login or crawl that site by itself"))
			return
		}
		if e.login != login && e.login != b.User {
			b.refuse("user", "%s", e.locate("the URL holds another login than was given before; give one login, with --user"))
			return
		}
	}
}

func (b *builder) addHeader(text string) error {
	name, value, ok := strings.Cut(text, ":")
	name, value = http.CanonicalHeaderKey(textfile.Trim(name)), textfile.Trim(value)
	switch {
	case !ok || !httpguts.ValidHeaderFieldName(name):
		return errors.New("a value does not start with a header's name and a colon; write it as in 'Accept-Language: de'")
	case !httpguts.ValidHeaderFieldValue(value):
		return errors.New("a value holds a line break or another control character; remove it, and give each header by itself")
	}
	switch name {
	case "User-Agent":
		return errors.New("the User-Agent header also decides which robots.txt rules apply; use --user-agent")
	case "Host":
		return errors.New("the Host header follows from the URL; to reach a host at another address, use --resolve HOST:PORT:ADDRESS")
	case "Proxy-Authorization":
		return errors.New("headers go to the site, not to the proxy; put the proxy's login in its URL, with --proxy")
	case "If-Modified-Since", "If-None-Match":
		return fmt.Errorf("%s differs for each page; use --previous with --conditional", name)
	case "Accept-Encoding", "Connection", "Content-Length", "Range", "Te", "Transfer-Encoding", "Upgrade":
		return fmt.Errorf("the crawler manages %s itself; leave it out", name)
	}
	if b.Headers == nil {
		b.Headers = http.Header{}
	}
	b.Headers.Add(name, value)
	return nil
}

// addCookies reads one cookie, or a Cookie header as copied from a browser. The last of one name counts.
func (b *builder) addCookies(text string) error {
	if name, rest, ok := strings.Cut(text, ":"); ok && strings.EqualFold(name, "cookie") {
		text = rest
	}
	cookies, err := http.ParseCookie(strings.Trim(text, "; "))
	if err != nil {
		return errors.New("a value is not NAME=VALUE, or holds quotes, backslashes or letters beyond ASCII; " +
			"write it as in 'session=abc; lang=de', or send it unchecked with --header 'Cookie: …'")
	}
	for _, cookie := range cookies {
		b.Cookies = slices.DeleteFunc(b.Cookies, func(earlier *http.Cookie) bool { return earlier.Name == cookie.Name })
		if b.Cookies = append(b.Cookies, cookie); len(b.Cookies) > maxCookies {
			b.Cookies = b.Cookies[:maxCookies]
			return fmt.Errorf("there are more than %d cookies; give only those that the site needs", maxCookies)
		}
	}
	return nil
}

// maxCookies is what Chromium keeps for one site.
const maxCookies = 180

// addResolve reads curl's HOST:PORT:ADDRESS. The address may have a port of its own.
func (b *builder) addResolve(text string) error {
	name, rest, _ := strings.Cut(text, ":")
	port, address, _ := strings.Cut(rest, ":")
	host, hostErr := weburl.ParseHost(name)
	number, portErr := strconv.ParseUint(port, 10, 16)
	if hostErr != nil || portErr != nil || number == 0 {
		return errors.New("a value is not HOST:PORT:ADDRESS; write it as in example.com:443:192.0.2.7")
	}
	target, err := netip.ParseAddrPort(address)
	if err != nil {
		ip, err := netip.ParseAddr(strings.Trim(address, "[]"))
		if err != nil {
			return fmt.Errorf("%s is not an IP address; write it as in %s:%d:192.0.2.7", quote(address), host, number)
		}
		target = netip.AddrPortFrom(ip, uint16(number))
	}
	if b.Resolve == nil {
		b.Resolve = map[string]string{}
	}
	b.Resolve[net.JoinHostPort(host, strconv.FormatUint(number, 10))] = target.String()
	return nil
}
