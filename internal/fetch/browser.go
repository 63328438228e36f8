package fetch

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// BrowserRequest is what a rendered page adds to a request. Such a request takes its turn like any other and
// its failures slow the pace, but its time is no sample of the site's pages.
type BrowserRequest struct {
	Method string
	Header http.Header
	Body   []byte
	// Sent, unless nil, is called whenever the pace lets a try go.
	Sent func()
}

func (b *BrowserRequest) shape(req *http.Request) {
	req.Method = cmp.Or(b.Method, http.MethodGet)
	if len(b.Body) > 0 {
		req.Body, req.ContentLength = io.NopCloser(bytes.NewReader(b.Body)), int64(len(b.Body))
	}
}

// addHeaders adds the page's headers to the crawler's, which win.
func (b *BrowserRequest) addHeaders(h http.Header) {
	for name, values := range b.Header {
		name = http.CanonicalHeaderKey(name)
		switch {
		case !passesOn(name) || len(values) == 0 || slices.ContainsFunc(values, func(v string) bool { return !httpguts.ValidHeaderFieldValue(v) }):
		case name == "Cookie":
			h.Set(name, mergeCookies(strings.Join(values, "; "), h.Get(name)))
		case h[name] == nil, name == "Accept" && h.Get(name) == accept:
			h[name] = values
		}
	}
}

// passesOn is false for what belongs to the connection, and for hints that would contradict the user agent.
func passesOn(name string) bool {
	switch name {
	case "Host", "Connection", "Keep-Alive", "Content-Length", "Transfer-Encoding", "Te", "Trailer", "Upgrade", "Expect":
		return false
	default:
		return httpguts.ValidHeaderFieldName(name) && !strings.HasPrefix(name, "Proxy-") && !strings.HasPrefix(name, "Sec-Ch-")
	}
}

// mergeCookies joins two Cookie headers. Of two cookies with one name the newer stays.
func mergeCookies(newer, older string) string {
	pairs := strings.Split(newer, "; ")
	names := make(map[string]bool, len(pairs))
	for _, pair := range pairs {
		names[cookieName(pair)] = true
	}
	for pair := range strings.SplitSeq(older, "; ") {
		if pair != "" && !names[cookieName(pair)] {
			pairs = append(pairs, pair)
		}
	}
	return strings.Join(pairs, "; ")
}

// BrowserHeader returns the header as a browser needs it beside Body: with whole cookies, which scripts
// read, and without the coding that Body is free of. It must not be stored.
func (r *Result) BrowserHeader() http.Header {
	h := r.Header.Clone()
	for _, name := range []string{"Content-Encoding", "Content-Length", "Transfer-Encoding"} {
		delete(h, name)
	}
	if len(r.cookieLines) > 0 {
		h["Set-Cookie"] = r.cookieLines
	}
	return h
}
