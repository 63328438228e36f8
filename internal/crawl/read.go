package crawl

import (
	"context"
	"fmt"
	"net/http"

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
}

// read extracts the facts of a response. As for a search engine, only a success has any.
func (c *Crawler) read(ctx context.Context, u weburl.URL, use page.Use, r *fetch.Result) (reading, error) {
	if use == page.AsCheck || r.Failure != "" || r.Status < http.StatusOK || r.Status >= http.StatusMultipleChoices {
		return reading{doc: &page.Document{}}, nil
	}
	select {
	case extractor := <-c.extractors:
		defer func() { c.extractors <- extractor }()
		read := reading{doc: extractor.Read(u, r.ContentType, r.Header, r.Body), html: use == page.AsPage && r.HTML()}
		if read.html && c.setup.KeepHTML {
			read.source = r.Body
		}
		if read.html {
			return read, c.extractCustom(ctx, u, r.Body, read.doc)
		}
		return read, nil
	case <-ctx.Done():
		return reading{}, ctx.Err()
	}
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
		o.redirect = c.scope.Rewrite(r.Location)
		// Staging that redirects to the same path on production has not redirected to itself.
		if o.redirect == j.url && r.Location.Origin() != j.url.Origin() {
			o.redirect = r.Location
		}
		addRedirect(doc, o.redirect)
	}
	// The first answer's link stays, or nothing in the file would lead to the gate.
	if j.gate != "" && j.gate != o.redirect {
		r.Flags |= page.NeedsCookie
		addRedirect(doc, j.gate)
	}
	o.targets = doc.Targets
	o.record = &store.Record{
		Use: j.use, Response: r, Cookies: j.cookies && o.redirect != "", Links: doc.Links,
		Digest: store.NewDigest(r.Header, doc, read.html, read.source),
	}
	return o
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

func addRedirect(doc *page.Document, to weburl.URL) {
	doc.Links = append(doc.Links, page.Link{Target: page.ID(len(doc.Targets)), Type: page.LinkRedirect})
	doc.Targets = append(doc.Targets, to)
}
