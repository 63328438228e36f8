package crawl

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/extract"
	"github.com/crawlgauge/crawlgauge/internal/extract/custom"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// reading is a response's document.
type reading struct {
	doc *page.Document
	// html says that it was read as a web page, and source is its body if that is to be kept.
	html   bool
	source []byte
	// leavesFor is where a script sends the browser, or "".
	leavesFor weburl.URL
}

// read extracts the facts of a response and, unless it fails, calls use with them. The document's text, IDs and
// list of links are valid only during that call. As for a search engine, only a success has any facts. A page
// that cannot be rendered gets its failure in r.
func (c *Crawler) read(ctx context.Context, j job, r *fetch.Result, use func(reading)) error {
	if j.use == page.AsCheck || r.Failure != "" || r.Status < http.StatusOK || r.Status >= http.StatusMultipleChoices {
		use(reading{doc: &page.Document{}})
		return nil
	}
	if c.renderer != nil && !j.unrendered && j.use == page.AsPage && r.HTML() && len(r.Body) > 0 {
		read, err := c.readRendered(ctx, j, r)
		if err == nil {
			use(read)
		}
		return err
	}
	return c.extracting(ctx, func(e *extract.Extractor) error {
		read := reading{doc: e.Borrow(j.url, r.ContentType, r.Header, r.Body), html: j.use == page.AsPage && r.HTML()}
		err := c.readSource(ctx, j.url, &read, r.Body)
		if err == nil {
			use(read)
		}
		return err
	})
}

// extracting calls use once an extractor is free.
func (c *Crawler) extracting(ctx context.Context, use func(*extract.Extractor) error) error {
	select {
	case extractor := <-c.extractors:
		defer func() { c.extractors <- extractor }()
		return use(extractor)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// readSource does what --keep-html and --extract ask with the HTML that a page was read from.
func (c *Crawler) readSource(ctx context.Context, u weburl.URL, read *reading, source []byte) error {
	if !read.html {
		return nil
	}
	if c.setup.KeepHTML {
		read.source = source
	}
	return c.extractCustom(ctx, u, source, read.doc)
}

// extractCustom fills a page's custom columns. It fails only when ctx has cut them short.
func (c *Crawler) extractCustom(ctx context.Context, u weburl.URL, body []byte, doc *page.Document) (err error) {
	// An expression that fails on one page may fail on all.
	const maxNotices = 3
	if doc.Extracted, err = custom.Extract(ctx, c.setup.Extractions, body, doc.Charset); err == nil {
		return nil
	}
	if ctx.Err() == nil {
		switch pages := c.incomplete.Add(1); {
		case pages <= maxNotices:
			c.Notice(fmt.Sprintf("On %s the column %v.", u, err))
		case pages == maxNotices+1:
			c.Notice("Custom columns are incomplete on more pages.")
		}
	}
	return ctx.Err()
}

// judge turns a response and its document into what is stored.
func (c *Crawler) judge(j job, r page.Response, read reading) *outcome {
	doc := read.doc
	c.rewrite(doc)
	r.Flags |= c.flags(j.url, doc)
	if doc.Truncated && r.Detail == "" {
		r.Detail = "the page is past a limit on its links, text or other facts"
	}
	o := &outcome{job: j}
	for i := range doc.Links {
		l := &doc.Links[i]
		if l.Marks &^= page.PageNofollow; r.Flags.Has(page.Nofollow) && obeysPageNofollow(l) {
			l.Marks |= page.PageNofollow
		}
		if l.Type == page.LinkRefresh && walk.Redirects(c.setup, l.Edge()) && doc.Targets[l.Target] != j.url {
			o.redirect = doc.Targets[l.Target]
		}
	}
	if r.Redirects() && r.Location != "" {
		o.redirect = c.redirectTarget(j.url, r.Location)
		addRedirect(doc, o.redirect, 0)
	}
	if read.leavesFor != "" {
		o.redirect = read.leavesFor
		r.Flags |= page.ScriptRedirect
		addRedirect(doc, o.redirect, page.RenderedOnly)
	}
	// The first answer's link stays, or nothing in the file would lead to the gate.
	if j.gate != "" && j.gate != o.redirect {
		r.Flags |= page.NeedsCookie
		addRedirect(doc, j.gate, 0)
	}
	o.targets = doc.Targets
	o.record = &store.Record{
		Use: j.use, Response: r, Cookies: j.cookies && o.redirect != "", Links: doc.Links,
		Digest: store.NewDigest(r.Header, doc, read.html, read.source),
	}
	if c.writer != nil {
		c.writer.Pack(o.record)
	} else {
		o.record.Links = slices.Clone(doc.Links)
	}
	return o
}

func (c *Crawler) redirectTarget(from, to weburl.URL) weburl.URL {
	// Staging that redirects to the same path on production has not redirected to itself.
	if rewritten := c.scope.Rewrite(to); rewritten != from || to.Origin() == from.Origin() {
		return rewritten
	}
	return to
}

func (c *Crawler) rewrite(doc *page.Document) {
	if len(c.setup.MapHosts) == 0 && len(c.setup.StripParams) == 0 {
		return
	}
	rewrite := func(u *weburl.URL) {
		if *u != "" {
			*u = c.scope.Rewrite(*u)
		}
	}
	for i := range doc.Targets {
		rewrite(&doc.Targets[i])
	}
	for _, references := range [][]page.Reference{doc.Canonicals, doc.Alternates} {
		for i := range references {
			rewrite(&references[i].URL)
		}
	}
	if doc.Refresh != nil {
		rewrite(&doc.Refresh.URL)
	}
}

func (c *Crawler) flags(u weburl.URL, doc *page.Document) page.Flags {
	flags := doc.Robots(c.agents)
	if canonical := doc.Canonical(); canonical != "" && canonical != u {
		flags |= page.Canonicalized
	}
	if doc.Refresh != nil && doc.Refresh.URL != "" && doc.Refresh.URL != u {
		flags |= page.MetaRefresh
	}
	if doc.Rendering != nil {
		flags |= page.Rendered
	}
	if doc.Truncated {
		flags |= page.Truncated
	}
	return flags
}

// obeysPageNofollow reports whether a page's nofollow covers a link. It does not cover what the page
// loads, nor what it says about itself.
func obeysPageNofollow(l *page.Link) bool {
	return l.Type == page.LinkA || l.Type == page.LinkPagination || l.Type == page.LinkFrame || l.Type.Guessed() && !l.Embeds()
}

func addRedirect(doc *page.Document, to weburl.URL, marks page.Marks) {
	doc.Links = append(doc.Links, page.Link{Target: page.ID(len(doc.Targets)), Type: page.LinkRedirect, Marks: marks})
	doc.Targets = append(doc.Targets, to)
}
