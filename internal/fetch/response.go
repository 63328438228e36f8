package fetch

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/http/httpguts"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// describe fills in what the answer's head tells.
func (c *call) describe(r *Result, resp *http.Response) {
	r.Status, r.Protocol, r.Header = resp.StatusCode, resp.Proto, resp.Header
	r.ContentType = mediaType(resp.Header["Content-Type"])
	if r.Redirects() {
		r.Location = location(c.URL, resp.Header.Get("Location"))
	}
	r.cookieLines = slices.Clone(r.Header["Set-Cookie"])
	c.client.identity.scrub(r.Header)
}

// mediaType returns the last valid type, as browsers do, or "" if the body has to be sniffed.
func mediaType(values []string) string {
	found := ""
	for _, value := range values {
		for _, item := range splitList(value) {
			if end := strings.IndexAny(item, "; \t"); end >= 0 {
				item = item[:end]
			}
			item = strings.ToLower(item)
			major, minor, _ := strings.Cut(item, "/")
			if httpguts.ValidHeaderFieldName(major) && httpguts.ValidHeaderFieldName(minor) && item != "*/*" {
				found = item
			}
		}
	}
	if found == "unknown/unknown" || found == "application/unknown" {
		return ""
	}
	return found
}

// splitList splits a header value at the commas outside quotes.
func splitList(value string) []string {
	var items []string
	start, quoted := 0, false
	for i := 0; i < len(value); i++ {
		switch c := value[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\' && quoted:
			i++
		case c == ',' && !quoted:
			items, start = append(items, trimBlanks(value[start:i])), i+1
		}
	}
	return append(items, trimBlanks(value[start:]))
}

// sniff returns "" for an empty body.
func sniff(body []byte) string {
	if len(body) == 0 {
		return ""
	}
	contentType, _, _ := strings.Cut(http.DetectContentType(body), ";")
	return contentType
}

func isText(contentType string) bool {
	return strings.HasPrefix(contentType, "text/") || strings.HasSuffix(contentType, "xml") ||
		strings.HasSuffix(contentType, "json") || strings.HasSuffix(contentType, "javascript")
}

// location resolves a Location header. Browsers escape its bytes one by one, whatever their encoding.
func location(from weburl.URL, value string) weburl.URL {
	if value == "" {
		return ""
	}
	var escaped strings.Builder
	for _, b := range []byte(value) {
		if b < utf8.RuneSelf {
			escaped.WriteByte(b)
		} else {
			fmt.Fprintf(&escaped, "%%%02X", b)
		}
	}
	to, _, err := weburl.NewBase(from, nil).Resolve(escaped.String())
	if err != nil {
		return ""
	}
	return to
}
