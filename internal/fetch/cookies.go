package fetch

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/net/publicsuffix"
)

// The limits are Chromium's.
const (
	maxCookies     = 180 // for one host
	maxCookieBytes = 4096
)

// jar returns the jar that serves r, or nil. Other sites never share the crawl's.
func (id *identity) jar(r *Request) http.CookieJar {
	if r.Own && id.kept != nil {
		return id.kept
	}
	return r.Jar
}

// addCookies writes one Cookie header. A cookie that the site set replaces the user's of that name.
func (id *identity) addCookies(h http.Header, r *Request) {
	var cookies []*http.Cookie
	if jar := id.jar(r); jar != nil {
		cookies = jar.Cookies(r.URL.Request())
	}
	if set := cookies; id.trusts(r) {
		for _, given := range id.cookies {
			if !slices.ContainsFunc(set, func(c *http.Cookie) bool { return c.Name == given.Name }) {
				cookies = append(cookies, given)
			}
		}
	}
	pairs := h["Cookie"]
	for _, c := range cookies {
		// Cookie.String would drop or quote characters that browsers send back as they came.
		if c.Quoted {
			pairs = append(pairs, c.Name+`="`+c.Value+`"`)
		} else {
			pairs = append(pairs, c.Name+"="+c.Value)
		}
	}
	if len(pairs) > 0 {
		h.Set("Cookie", strings.Join(pairs, "; "))
	}
}

// takeCookies stores the answer's cookies, and reports whether it had any.
func (id *identity) takeCookies(r *Request, resp *http.Response) bool {
	var cookies []*http.Cookie
	for _, line := range resp.Header["Set-Cookie"] {
		if c := parseCookie(line); c != nil {
			cookies = append(cookies, c)
		}
	}
	if len(cookies) == 0 {
		return false
	}
	jar := id.jar(r)
	if jar == nil {
		jar = newJar()
	}
	jar.SetCookies(r.URL.Request(), cookies)
	if r.Jar == nil {
		r.Jar = jar
	}
	return true
}

// parseCookie returns nil for a line that is no cookie. net/http reads only the attributes, because it
// refuses names and values that browsers take, such as cart[0] or JSON.
func parseCookie(line string) *http.Cookie {
	pair, attributes, _ := strings.Cut(line, ";")
	name, value, ok := strings.Cut(pair, "=")
	c, err := http.ParseSetCookie("name=value;" + attributes)
	if err != nil || !ok || trimBlanks(name) == "" || len(pair) > maxCookieBytes || !httpguts.ValidHeaderFieldValue(pair) {
		return nil
	}
	c.Name, c.Value = trimBlanks(name), trimBlanks(value)
	return c
}

// boundedJar ignores a host's new cookies once it has maxCookies, so that a site that sets one for each
// page cannot make requests grow without end. The early ones stay: they hold the session.
type boundedJar struct {
	*cookiejar.Jar

	mu     sync.Mutex
	byHost map[string]map[cookieKey]bool
}

type cookieKey struct{ name, domain, path string }

func newJar() *boundedJar {
	jar, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // It has no error to return.
	return &boundedJar{Jar: jar, byHost: map[string]map[cookieKey]bool{}}
}

func (j *boundedJar) SetCookies(u *url.URL, cookies []*http.Cookie) {
	j.mu.Lock()
	defer j.mu.Unlock()
	held := j.byHost[u.Hostname()]
	if held == nil {
		held = map[cookieKey]bool{}
		j.byHost[u.Hostname()] = held
	}
	var admitted []*http.Cookie
	for _, c := range cookies {
		key := cookieKey{c.Name, c.Domain, c.Path}
		if !strings.HasPrefix(c.Path, "/") {
			key.path = u.Path[:strings.LastIndexByte(u.Path, '/')+1]
		}
		switch {
		case c.MaxAge < 0, c.MaxAge == 0 && !c.Expires.IsZero() && c.Expires.Before(time.Now()):
			delete(held, key)
		case held[key], len(held) < maxCookies:
			held[key] = true
		default:
			continue
		}
		admitted = append(admitted, c)
	}
	j.Jar.SetCookies(u, admitted)
}
