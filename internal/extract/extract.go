// Package extract turns a response's headers and body into facts, as a browser with scripting off reads them.
// It does no I/O and passes no judgement.
package extract

import (
	"bytes"
	"net/http"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/extract/charset"
	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/extract/htmltree"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// keptBytes is the largest body whose buffers are kept, so that one huge page does not weigh on a whole crawl.
const keptBytes = 8 << 20

// Extractor reads one response at a time and reuses its buffers. It is for one goroutine at a time.
type Extractor struct {
	options Options

	url    weburl.URL
	header http.Header
	doc    *page.Document
	pass

	decoder charset.Decoder
	scanner hs.Scanner
	tree    htmltree.Stack
	scopes  []scope
	links   linkList
	text    textBuffer
	ids     []byte
	classes classCache

	decoded, collapsed, lowered []byte // scratch for one value each
}

// New returns an Extractor.
func New(o Options) *Extractor { return &Extractor{options: o} }

// Read returns the facts of the response for u. contentType is its media type, in lower case and without
// parameters. body is nil when it was not downloaded; the headers are still read.
//
// The result shares no memory with body. Its targets are slices of one string, and the texts of its links of
// another: clone those that are to outlive it.
func (e *Extractor) Read(u weburl.URL, contentType string, header http.Header, body []byte) *page.Document {
	doc := e.Borrow(u, contentType, header, body)
	doc.Text, doc.IDs, doc.Links = bytes.Clone(doc.Text), bytes.Clone(doc.IDs), slices.Clone(doc.Links)
	return doc
}

// Borrow is Read without three copies: the slices Text, IDs and Links are the caller's only until the Extractor's
// next use. All strings stay valid.
func (e *Extractor) Borrow(u weburl.URL, contentType string, header http.Header, body []byte) *page.Document {
	e.url, e.header = u, header
	switch f := e.options.format(contentType); {
	case body == nil || f == unread:
		e.begin()
	case f == html || f == xhtml:
		e.readPage(body, f == xhtml)
	default:
		e.begin()
		e.readCode(f, e.decoder.Decode(body, charset.Code(e.contentTypeHeader(), body)))
	}
	doc := e.doc
	doc.Targets, doc.Links = e.links.finish()
	if len(body) > keptBytes || e.links.spent > keptBytes {
		*e = Extractor{options: e.options}
	}
	e.doc, e.header, e.pass = nil, nil, pass{}
	e.scanner.Reset(nil)
	return doc
}

// begin starts the document afresh, with what its headers say.
func (e *Extractor) begin() {
	e.doc, e.pass = &page.Document{}, pass{}
	e.links.reset(weburl.NewBase(e.url, nil))
	e.readHeaders()
}

// contentTypeHeader returns the last Content-Type header, which is the one that browsers go by.
func (e *Extractor) contentTypeHeader() string {
	if values := e.header["Content-Type"]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}
