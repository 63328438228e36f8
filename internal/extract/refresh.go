package extract

import (
	"bytes"
	"math"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// refresh reads a meta refresh or Refresh header, unless a valid one came before it.
func (e *Extractor) refresh(content []byte, place page.Place) {
	seconds, ref, ok := parseRefresh(content)
	if !ok || e.doc.Refresh != nil {
		return
	}
	url := e.url
	if len(ref) > 0 {
		if url = e.resolveURL(ref); url == "" {
			return
		}
	}
	e.doc.Refresh = &page.Refresh{Seconds: seconds, Place: place}
	if url == e.url {
		return
	}
	e.doc.Refresh.URL = url
	if d, _ := e.link(page.LinkRefresh, ref); d != nil && seconds == 0 {
		d.marks = page.Instant
	}
}

// parseRefresh follows the HTML standard's "shared declarative refresh steps".
func parseRefresh(s []byte) (seconds int, ref []byte, ok bool) {
	s = trim(s)
	rest := bytes.TrimLeft(s, "0123456789.")
	if len(rest) == len(s) || len(rest) > 0 && rest[0] != ';' && rest[0] != ',' && !isSpace(rest[0]) {
		return 0, nil, false
	}
	whole, _, _ := bytes.Cut(s[:len(s)-len(rest)], []byte("."))
	for _, digit := range whole {
		seconds = int(min(int64(seconds)*10+int64(digit-'0'), math.MaxInt32))
	}
	if rest = trim(rest); len(rest) > 0 && (rest[0] == ';' || rest[0] == ',') {
		rest = trim(rest[1:])
	}
	if hs.HasPrefixFold(rest, "url") {
		if after, found := bytes.CutPrefix(trim(rest[len("url"):]), []byte("=")); found {
			rest = trim(after)
		}
	}
	if len(rest) > 0 && (rest[0] == '"' || rest[0] == '\'') {
		rest, _, _ = bytes.Cut(rest[1:], rest[:1])
	}
	return seconds, rest, true
}
