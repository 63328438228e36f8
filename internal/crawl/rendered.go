package crawl

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"golang.org/x/text/encoding"

	"github.com/crawlgauge/crawlgauge/internal/extract"
	"github.com/crawlgauge/crawlgauge/internal/extract/charset"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/render"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// readRendered reads a page once its scripts have run. Where that leaves no document, as after a redirect or
// a failure, the raw one stands in, so that its links are still followed.
func (c *Crawler) readRendered(ctx context.Context, j job, r *fetch.Result) (reading, error) {
	u := j.url
	s := &supplier{Crawler: c, own: c.scope.Own(u) && !j.anonymous, jar: r.Jar, denied: map[string]scope.Verdict{}}
	result, err := c.renderer.browser.Render(ctx, render.Page{
		URL: string(u), Response: render.Response{Status: r.Status, Header: r.BrowserHeader(), Body: r.Body}, Fetch: s.fetch,
	})
	if err != nil {
		return reading{}, cmp.Or[error](ctx.Err(), &browserError{err})
	}
	read := reading{html: true}
	var failure string
	if read.leavesFor, failure = c.ending(u, result); failure != "" {
		r.Failure, r.Detail = page.RenderFailed, failure
	}
	err = c.extracting(ctx, func(e *extract.Extractor) error {
		raw, source := e.Read(u, r.ContentType, r.Header, r.Body), r.Body
		if read.doc = raw; failure != "" {
			return c.readSource(ctx, u, &read, source)
		}
		if read.leavesFor == "" {
			var header http.Header
			header, source = encodeAs(charset.Name(raw.Charset), r.Header, result.HTML)
			read.doc = e.Read(u, "text/html", header, source)
			read.doc.Truncated = read.doc.Truncated || result.Truncated
		}
		c.rewrite(raw)
		c.rewrite(read.doc)
		read.doc.Rendering = &page.Rendering{
			Millis: int(result.Took.Milliseconds()), Unsettled: !result.Settled && read.leavesFor == "",
			Raw: differences(raw, read.doc), Errors: scriptErrors(result.Errors), Missed: s.missed(result.Resources),
		}
		mergeLinks(raw, read.doc)
		err := c.readSource(ctx, u, &read, source)
		keepSourceFacts(raw, read.doc)
		return err
	})
	return read, err
}

// ending says where a script sent the browser, or why there is no document.
func (c *Crawler) ending(u weburl.URL, result *render.Result) (to weburl.URL, failure string) {
	switch {
	case result.Failure == render.Hung:
		return "", fmt.Sprintf("its scripts still kept the tab busy after %s", c.setup.RenderTimeout)
	case result.Failure == render.Crashed:
		return "", "its tab crashed"
	case result.Failure != "":
		return "", "the browser did not show it as a page"
	case result.Redirect == "":
		return "", ""
	}
	to, _, err := weburl.NewBase(u, nil).Resolve(result.Redirect)
	if err != nil {
		return "", "a script sends the browser to an address that is no web page"
	}
	if to = c.redirectTarget(u, to); to == u {
		return "", "a script sends the browser to this page again, with a parameter that the crawl removes"
	}
	return to, ""
}

// encodeAs gives the browser's UTF-8 the page's own encoding, in which the queries of its links are written.
func encodeAs(name charset.Name, header http.Header, html []byte) (http.Header, []byte) {
	header = header.Clone()
	header.Set("Content-Type", "text/html; charset=utf-8")
	if legacy := name.ForQueries(); legacy != nil {
		if encoded, err := encoding.HTMLEscapeUnsupported(legacy.NewEncoder()).Bytes(html); err == nil {
			header.Set("Content-Type", "text/html; charset="+string(name))
			return header, encoded
		}
	}
	return header, html
}

// keepSourceFacts carries over what only the HTML as it was sent can tell.
func keepSourceFacts(raw, rendered *page.Document) {
	rendered.Charset, rendered.CharsetDeclared = raw.Charset, raw.CharsetDeclared
	rendered.HeadEndedBy, rendered.HeadLost = raw.HeadEndedBy, raw.HeadLost
	rendered.Scripts = max(raw.Scripts, rendered.Scripts) // A script may remove itself.
}

func differences(raw, rendered *page.Document) page.Raw {
	text := func(s string, _ bool) string { return s }
	d := page.Raw{
		Title:       ifChanged(text(raw.Title()), text(rendered.Title())),
		Description: ifChanged(text(raw.Description()), text(rendered.Description())),
		H1:          ifChanged(text(raw.Heading(1)), text(rendered.Heading(1))),
		Canonical:   ifChanged(raw.Canonical(), rendered.Canonical()),
		Words:       raw.Words,
	}
	if !slices.Equal(rules(raw), rules(rendered)) {
		d.Directives = new(append([]page.Directive{}, raw.Directives...))
	}
	return d
}

func ifChanged[T comparable](raw, rendered T) *T {
	if raw == rendered {
		return nil
	}
	return &raw
}

// rules lists what a page's directives say, whatever their order and place.
func rules(doc *page.Document) []string {
	var all []string
	for _, d := range doc.Directives {
		for _, rule := range d.Rules {
			all = append(all, d.Agent+" "+rule)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// mergeLinks marks the links that scripts add. It keeps those to pages that they remove, since Google follows
// the links of the HTML too.
func mergeLinks(raw, rendered *page.Document) {
	before, after := linkSet(raw), linkSet(rendered)
	for i := range rendered.Links {
		if l := &rendered.Links[i]; !before[linkKey{l.Type, rendered.Targets[l.Target]}] {
			l.Marks |= page.RenderedOnly
		}
	}
	places := make(map[weburl.URL]page.ID, len(rendered.Targets))
	for i, u := range rendered.Targets {
		places[u] = page.ID(i)
	}
	for _, l := range raw.Links {
		to := raw.Targets[l.Target]
		if l.Type != page.LinkA || after[linkKey{l.Type, to}] {
			continue
		}
		if _, known := places[to]; !known {
			places[to], rendered.Targets = page.ID(len(rendered.Targets)), append(rendered.Targets, to)
		}
		l.Target, l.Marks = places[to], l.Marks|page.RawOnly
		rendered.Links = append(rendered.Links, l)
	}
}

type linkKey struct {
	page.LinkType
	weburl.URL
}

func linkSet(doc *page.Document) map[linkKey]bool {
	set := make(map[linkKey]bool, len(doc.Targets))
	for _, l := range doc.Links {
		set[linkKey{l.Type, doc.Targets[l.Target]}] = true
	}
	return set
}

func scriptErrors(thrown []render.ScriptError) []page.ScriptError {
	var errors []page.ScriptError
	for _, e := range thrown {
		errors = append(errors, page.ScriptError{Message: e.Message, Source: e.URL, Line: e.Line})
	}
	return errors
}
