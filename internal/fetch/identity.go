package fetch

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

const (
	accept         = "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,*/*;q=0.8"
	acceptEncoding = "gzip, deflate, br, zstd"
	// hidden stands in a stored header for a secret.
	hidden = "[hidden]"
)

// urlLogin matches the name and password in an absolute URL.
var urlLogin = regexp.MustCompile(`^((?i:https?:)?//)[^/?#\\]*@`)

// identity is what the crawler tells a host about itself. It decides who gets the user's secrets.
type identity struct {
	// The headers for any host, for the site over a connection not fit for secrets, and for the site.
	anonymous, public, full http.Header
	secret                  http.Header
	httpsOnly               bool
	cookies                 []*http.Cookie
	kept                    http.CookieJar // nil without --keep-cookies
}

func newIdentity(s *setup.Setup) *identity {
	id := &identity{
		anonymous: http.Header{"User-Agent": {s.UserAgent}, "Accept": {accept}, "Accept-Encoding": {acceptEncoding}},
		secret:    http.Header{},
		httpsOnly: isHTTPS(s.Site),
		cookies:   s.Cookies,
	}
	id.public, id.full = id.anonymous.Clone(), id.anonymous.Clone()
	for name, values := range s.Headers {
		id.full[name] = values
		if alone := (setup.Setup{Headers: http.Header{name: values}}); alone.HasCredentials() {
			id.secret[name] = values
		} else {
			id.public[name] = values
		}
	}
	if s.KeepCookies {
		id.kept = newJar()
	}
	return id
}

// trusts reports whether r may carry secrets: never to another site, and never in the clear if the
// site is https.
func (id *identity) trusts(r *Request) bool { return r.Own && (isHTTPS(r.URL) || !id.httpsOnly) }

func (id *identity) header(r *Request) http.Header {
	h := id.anonymous
	if id.trusts(r) {
		h = id.full
	} else if r.Own {
		h = id.public
	}
	h = h.Clone()
	id.addCookies(h, r)
	if r.Browser != nil {
		r.Browser.addHeaders(h)
	}
	// The validators came from a server, whose header may have held anything.
	if r.ETag != "" && httpguts.ValidHeaderFieldValue(r.ETag) {
		h.Set("If-None-Match", r.ETag)
	}
	if r.LastModified != "" && httpguts.ValidHeaderFieldValue(r.LastModified) {
		h.Set("If-Modified-Since", r.LastModified)
	}
	if r.Probe {
		h.Set("X-Crawlgauge-Probe", "1")
	}
	return h
}

// scrub removes from an answer's header what could log someone in.
func (id *identity) scrub(h http.Header) {
	for name, values := range h {
		for i, value := range values {
			switch name {
			case "Set-Cookie", "Set-Cookie2":
				values[i] = cookieName(value)
			case "Authorization", "Proxy-Authorization", "Cookie", "Authentication-Info", "Proxy-Authentication-Info":
				values[i] = hidden
			case "Location", "Content-Location":
				values[i] = urlLogin.ReplaceAllString(value, "$1")
			default:
				if slices.Contains(id.secret[name], value) { // Gateways echo tokens.
					values[i] = hidden
				}
			}
		}
	}
}

// cookieName returns "" for a cookie that is only a value.
func cookieName(setCookie string) string {
	pair, _, _ := strings.Cut(setCookie, ";")
	if name, _, ok := strings.Cut(pair, "="); ok {
		return trimBlanks(name)
	}
	return ""
}
