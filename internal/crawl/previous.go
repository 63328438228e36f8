package crawl

import (
	"context"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Previous is an earlier crawl that conditional requests ask against. It is safe for concurrent use.
type Previous struct {
	file     *store.File
	links    *store.Links
	urls     []weburl.URL
	outcomes []store.Outcome
}

// OpenPrevious prepares to ask against an analysed crawl, whose file must stay open.
func OpenPrevious(ctx context.Context, file *store.File) (*Previous, error) {
	p := &Previous{file: file}
	var err error
	if p.links, err = file.Links(ctx); err != nil {
		return nil, err
	}
	if p.urls, err = file.URLs(ctx); err != nil {
		return nil, err
	}
	p.outcomes, err = file.Outcomes(ctx)
	return p, err
}

// earlier is all that a 304 stands for.
type earlier struct {
	row    *store.Row
	header http.Header
	reading
}

// lookUp returns the earlier answer for a job, or nil when the URL must be requested in full. That is
// also the remedy for a part of the earlier file that cannot be read.
func (p *Previous) lookUp(ctx context.Context, j job, rendering bool) *earlier {
	if p == nil || j.use == page.AsCheck {
		return nil
	}
	id, err := p.file.Find(ctx, j.url)
	if err != nil || int(id) >= len(p.outcomes) {
		return nil
	}
	if o := p.outcomes[id]; o.Use != j.use || o.Status != http.StatusOK || o.Failure != "" || o.Flags.Has(page.Truncated|page.NeedsCookie) {
		return nil
	}
	e, err := p.recall(ctx, id)
	if err != nil || e == nil || !e.standsIn(rendering) {
		return nil
	}
	return e
}

// standsIn reports whether unchanged HTML means unchanged facts. Scripts can make another page of the same HTML.
func (e *earlier) standsIn(rendering bool) bool {
	if e.doc.Rendering == nil {
		return !rendering || !e.html
	}
	return rendering && e.doc.Scripts == 0
}

func (p *Previous) recall(ctx context.Context, id page.ID) (*earlier, error) {
	details, err := p.file.Details(ctx, id)
	if err != nil {
		return nil, err
	}
	e := &earlier{header: details.Header}
	if etag, modified := e.validators(); etag == "" && modified == "" {
		return nil, nil
	}
	if e.row, err = p.file.Row(ctx, id); err != nil {
		return nil, err
	}
	contents, err := p.file.Contents(ctx, id)
	if err != nil {
		return nil, err
	}
	doc := &page.Document{Facts: details.Facts, Text: contents.Text, IDs: contents.IDs, Words: e.row.Words}
	if doc.Links, err = p.links.From(ctx, id); err != nil {
		return nil, err
	}
	for i := range doc.Links {
		doc.Targets = append(doc.Targets, p.urls[doc.Links[i].Target])
		doc.Links[i].Target = page.ID(i)
	}
	e.reading = reading{doc: doc, html: e.row.HTML, source: contents.HTML}
	return e, nil
}

func (e *earlier) validators() (etag, lastModified string) {
	return e.header.Get("ETag"), e.header.Get("Last-Modified")
}

// response returns the earlier response, brought up to date by a 304 as RFC 9111 section 4.3.4 has a cache do.
func (e *earlier) response(r page.Response) page.Response {
	for _, name := range []string{"Cache-Control", "Date", "Etag", "Expires", "Last-Modified", "Vary"} {
		if values := r.Header[name]; values != nil {
			e.header[name] = values
		}
	}
	r.Status, r.Header, r.ContentType, r.Bytes = e.row.Status, e.header, e.row.ContentType, e.row.Bytes
	r.Flags |= page.NotModified
	return r
}
