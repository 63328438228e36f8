package store

import (
	"bytes"
	"encoding/json"
	"net/http"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Record is what one request added to the crawl.
type Record struct {
	ID  page.ID
	Use page.Use
	page.Response
	// Redirect is the URL it redirects to, or 0.
	Redirect page.ID
	// Cookies says that the redirect hands cookies to its target.
	Cookies bool
	// Links, or once they are packed Edges, must have IDs as targets when the record is committed.
	Links     []page.Link
	Edges     []page.Edge
	linkTexts []byte
	Digest
}

// Digest is a document in the form in which it is stored. Making it is most of the work of storing, so
// that is done apart from the one writer.
type Digest struct {
	// TextHash is the same for documents with the same main text, and 0 for none.
	TextHash uint64

	html                    bool
	title, description, h1  *string
	lang                    string
	canonical               weburl.URL
	words                   int
	header, facts, headings string
	ids, text, source       []byte
}

var digestBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// NewDigest prepares a document for storing. isHTML says that it was read as a web page; source is its
// body, or nil when that is not kept.
func NewDigest(header http.Header, doc *page.Document, isHTML bool, source []byte) Digest {
	buffer := digestBuffers.Get().(*bytes.Buffer)
	defer digestBuffers.Put(buffer)
	buffer.Reset()
	// Neither can fail: the buffer grows, and the facts are plain values.
	_ = header.Write(buffer)
	wire := buffer.String()
	buffer.Reset()
	rest := doc.Facts
	rest.Headings = nil
	_ = json.NewEncoder(buffer).Encode(&rest)
	facts := bytes.TrimSpace(buffer.Bytes())
	d := Digest{
		html: isHTML, title: present(doc.Title()), description: present(doc.Description()), h1: present(doc.Heading(1)),
		lang: doc.Lang, canonical: doc.Canonical(), words: doc.Words, header: wire, facts: string(facts),
		headings: packHeadings(doc.Headings),
		ids:      compress(doc.IDs), text: compress(doc.Text), source: compress(source),
	}
	if len(doc.Text) > 0 {
		d.TextHash = xxh3.Hash(doc.Text)
	}
	return d
}

func present(text string, is bool) *string {
	if !is {
		return nil
	}
	return &text
}

// Title returns the document's title, or "".
func (d *Digest) Title() string {
	if d.title == nil {
		return ""
	}
	return *d.title
}

// size estimates the memory a record holds.
func (r *Record) size() int {
	const linkBytes, edgeBytes, fixedBytes = 100, 8, 2000
	return fixedBytes + linkBytes*len(r.Links) + edgeBytes*len(r.Edges) + len(r.linkTexts) +
		len(r.facts) + len(r.headings) + len(r.ids) + len(r.text) + len(r.source)
}
