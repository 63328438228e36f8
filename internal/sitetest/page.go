// Package sitetest builds loopback sites with known graphs, delays and faults, for tests only.
package sitetest

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Page describes the answer to one request target. The zero value is an empty HTML page.
//
// In every text, "{origin}" stands for the site's origin as the client named it: Site.URL, or the
// made-up one when the site was reached through an Internet.
type Page struct {
	Title       string           // text of the title element, which is left out when this is empty
	Head        string           // markup added to the head
	Body        string           // markup that opens the body
	Links       []string         // an <a> for each, after Body
	Status      int              // 200 unless set, or 301 with Redirect
	Redirect    string           // the Location header, sent as written
	Header      http.Header      // further response headers
	ContentType string           // HTML in UTF-8 unless set here or in Header; plain text for /robots.txt
	Raw         string           // the whole body as is, in place of Title, Head, Body and Links
	Delay       time.Duration    // the wait before the first byte
	Handler     http.HandlerFunc // answers after Delay, with Header set, in place of everything else
}

// Pages maps a request target (path and query, as sent) to its answer. The key "*" answers every
// other target, /robots.txt included; without it those are 404.
type Pages map[string]Page

const originMark = "{origin}"

func (p Pages) lookup(target string) Page {
	if page, ok := p[target]; ok {
		return page
	}
	if page, ok := p["*"]; ok {
		return page
	}
	return Page{Status: http.StatusNotFound, Title: "Not found"}
}

func (p Page) status() int {
	if p.Redirect != "" {
		return cmp.Or(p.Status, http.StatusMovedPermanently)
	}
	return cmp.Or(p.Status, http.StatusOK)
}

func (p Page) serve(w http.ResponseWriter, r *http.Request) {
	if p.Delay > 0 {
		select {
		case <-time.After(p.Delay):
		case <-r.Context().Done():
			panic(http.ErrAbortHandler) // Returning would send an empty 200.
		}
	}
	expand := func(s string) string { return strings.ReplaceAll(s, originMark, originOf(r)) }
	header := w.Header()
	for name, values := range p.Header {
		for _, value := range values {
			header.Add(name, expand(value))
		}
	}
	if p.Handler != nil {
		p.Handler(w, r)
		return
	}
	if p.Redirect != "" {
		header.Set("Location", expand(p.Redirect))
	}
	body := expand(p.body())
	header.Set("Content-Type", cmp.Or(p.ContentType, header.Get("Content-Type"), defaultType(r)))
	if header.Get("Content-Length") == "" {
		header.Set("Content-Length", strconv.Itoa(len(body)))
	}
	w.WriteHeader(p.status())
	_, _ = io.WriteString(w, body) // A client may hang up early.
}

func (p Page) body() string {
	if p.Raw != "" || p.Redirect != "" {
		return p.Raw
	}
	var b strings.Builder
	b.WriteString("<!doctype html>\n<html>\n<head>\n")
	if p.Title != "" {
		fmt.Fprintf(&b, "<title>%s</title>\n", html.EscapeString(p.Title))
	}
	fmt.Fprintf(&b, "%s</head>\n<body>\n%s\n", p.Head, p.Body)
	for _, link := range p.Links {
		fmt.Fprintf(&b, "<a href=\"%[1]s\">%[1]s</a>\n", html.EscapeString(link))
	}
	b.WriteString("</body>\n</html>\n")
	return b.String()
}

func defaultType(r *http.Request) string {
	if r.URL.Path == robotsPath {
		return "text/plain; charset=utf-8"
	}
	return "text/html; charset=utf-8"
}

func originOf(r *http.Request) string {
	if r.TLS != nil {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}
