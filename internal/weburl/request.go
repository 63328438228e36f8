package weburl

import (
	"net/url"
	"strings"
)

// Request returns the value for http.Request.URL with which net/http sends u.Target() unchanged. Assign
// it to that field: its String method is not meant to be parsed again.
//
// net/url re-escapes a path holding "|" or a stray "%" unless it is given as Opaque, and net/http sends
// Opaque as it stands, proxy or not. So a plain http request through an HTTP proxy needs ProxyRequest for
// such paths. If such a path also starts with "//", HTTP/1.1 gets the absolute form, which every server
// must accept (RFC 9112 section 3.2.2).
func (u URL) Request() *url.URL {
	path, query, hasQuery := strings.Cut(u.Target(), "?")
	r := &url.URL{
		Scheme: u.Scheme(), Host: u.Host(),
		Path: path, RawPath: path,
		RawQuery: query, ForceQuery: hasQuery && query == "",
	}
	if strings.IndexByte(path, '%') >= 0 {
		r.Path = string(appendUnescaped(nil, path, false))
	}
	switch {
	case r.EscapedPath() == path:
	case strings.HasPrefix(path, "//"):
		r.Opaque = "//" + r.Host + path
	default:
		r.Opaque = path
	}
	return r
}

// ProxyRequest is Request for when an HTTP or HTTPS proxy is in use. It differs only for the paths named
// there, and not for https URLs, which are tunnelled.
func (u URL) ProxyRequest() *url.URL {
	r := u.Request()
	if r.Opaque != "" && r.Scheme == "http" {
		r.Opaque = "//" + r.Host + u.Path()
	}
	return r
}
