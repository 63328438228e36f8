package extract

import (
	"bytes"
	"strings"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// readHeaders reads the headers that say what elements can. Their URLs are relative to the response's own.
func (e *Extractor) readHeaders() {
	for _, value := range e.header["X-Robots-Tag"] {
		e.robotsHeader(string(e.collapse(headerText(value))))
	}
	for _, value := range e.header["Link"] {
		e.linkHeader(headerText(value))
	}
	for _, value := range e.header["Refresh"] {
		e.refresh(headerText(value), page.Header)
	}
	for _, value := range e.header["Content-Security-Policy"] {
		e.securityPolicy([]byte(value), page.Header)
	}
}

// securityPolicy reads a Content-Security-Policy. Browsers ignore one in the body.
func (e *Extractor) securityPolicy(policy []byte, place page.Place) {
	for directive := range bytes.FieldsFuncSeq(policy, func(r rune) bool { return r == ';' || r == ',' }) {
		if place != page.Body && hs.EqualFold(trim(directive), "upgrade-insecure-requests") {
			e.doc.UpgradesRequests = true
		}
	}
}

func headerText(value string) []byte { return []byte(strings.ToValidUTF8(value, "\uFFFD")) }

// linkHeader reads a list of `<url>; name=value; …` (RFC 8288, appendix B).
func (e *Extractor) linkHeader(rest []byte) {
	for {
		_, rest, _ = bytes.Cut(rest, []byte("<"))
		href, parameters, closed := bytes.Cut(rest, []byte(">"))
		if !closed {
			return
		}
		r, ours := relation{href: href, place: page.Header}, true
		for rest = trim(parameters); len(rest) > 0 && rest[0] == ';'; rest = trim(rest) {
			var name, value []byte
			name, value, rest = cutParameter(rest[1:])
			switch string(hs.AppendLower(nil, name)) {
			case "rel":
				if r.rel == nil { // a repeat is ignored
					r.rel = e.lower(value)
				}
			case "as":
				r.as = value
			case "hreflang":
				r.hreflang, r.qualified = value, true
			case "lang", "media", "type":
				r.qualified = true
			case "anchor": // the link is from that URL
				ours = e.resolveURL(value) == e.url
			}
		}
		if ours {
			e.relate(r)
		}
	}
}

// cutParameter reads `name`, `name=token` or `name="quoted"`.
func cutParameter(s []byte) (name, value, rest []byte) {
	name, s = cutBefore(s, "=;,")
	s, hasValue := bytes.CutPrefix(s, []byte("="))
	if !hasValue {
		return trim(name), nil, s
	}
	if s = trim(s); len(s) == 0 || s[0] != '"' {
		value, rest = cutBefore(s, ";,")
		return trim(name), bytes.Trim(value, "' \t"), rest
	}
	value = []byte{}
	i := 1
	for ; i < len(s) && s[i] != '"'; i++ {
		if s[i] == '\\' && i+1 < len(s) {
			i++
		}
		value = append(value, s[i])
	}
	return trim(name), value, s[min(i+1, len(s)):]
}

// cutBefore splits s before the first of chars.
func cutBefore(s []byte, chars string) (before, rest []byte) {
	if i := bytes.IndexAny(s, chars); i >= 0 {
		return s[:i], s[i:]
	}
	return s, nil
}
