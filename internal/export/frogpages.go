package export

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/serp"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

func frogPageHeaders() []string {
	return []string{
		"Address", "Content Type", "Status Code", "Status", "Indexability", "Indexability Status",
		"Title 1", "Title 1 Length", "Title 1 Pixel Width",
		"Meta Description 1", "Meta Description 1 Length", "Meta Description 1 Pixel Width",
		"H1-1", "H1-1 Length", "H2-1", "H2-1 Length",
		"Meta Robots 1", "X-Robots-Tag 1", "Meta Refresh 1", "Canonical Link Element 1",
		"Size (bytes)", "Word Count", "Crawl Depth", "Folder Depth", "Link Score",
		"Inlinks", "Unique Inlinks", "Outlinks", "Unique Outlinks", "External Outlinks", "Unique External Outlinks",
		"Hash", "Response Time", "Last Modified", "Redirect URL", "Redirect Type", "Language",
	}
}

func (f *frog) page(row []any) ([]any, error) {
	id, err := f.find(row[0])
	if err != nil {
		return nil, err
	}
	r, err := f.file.Row(f.ctx, id)
	if err != nil {
		return nil, err
	}
	d, err := f.file.Details(f.ctx, id)
	if err != nil {
		return nil, err
	}
	internal, external, err := f.uniqueOutlinks(id)
	if err != nil {
		return nil, err
	}
	code, status := frogStatus(int64(r.Status), r.Reason)
	indexability, why := frogIndexability(r)
	h2, _ := d.Facts.Heading(2)
	// read is a count that only a web page has.
	read := func(n int) any { return known(r.HTML, int64(n)) }
	length := func(text string) any { return read(utf8.RuneCountInString(text)) }
	return []any{
		row[0], cmp.Or(d.Header.Get("Content-Type"), r.ContentType), code, status, indexability, why,
		r.Title, length(r.Title), read(serp.TitleWidth(r.Title)),
		r.Description, length(r.Description), read(serp.DescriptionWidth(r.Description)),
		r.H1, length(r.H1), h2, length(h2),
		metaRobots(d.Facts), d.Header.Get("X-Robots-Tag"), metaRefresh(d.Facts), canonicalElement(d.Facts),
		known(r.Bytes >= 0, r.Bytes), read(r.Words), known(r.Level >= 0, int64(r.Level)), int64(r.Directories), known(r.Score >= 0, math.Round(r.Score)),
		int64(r.Inlinks), int64(r.UniqueInlinks), read(r.OutlinksInternal), read(internal), read(r.OutlinksExternal), read(external),
		known(r.TextHash != 0, fmt.Sprintf("%016x", r.TextHash)), known(r.Load >= 0, strconv.FormatFloat(r.Load.Seconds(), 'f', 3, 64)),
		d.Header.Get("Last-Modified"), string(f.urls[r.Redirect]), frogRedirectType(r), r.Lang,
	}, nil
}

func known(is bool, value any) any {
	if !is {
		return nil
	}
	return value
}

func (f *frog) uniqueOutlinks(id page.ID) (internal, external int, err error) {
	links, err := f.links.From(f.ctx, id)
	seen := make(map[page.ID]bool, len(links))
	for _, l := range links {
		switch {
		case l.Type != page.LinkA || seen[l.Target]:
			continue
		case !f.internal[l.Target]:
			external++
		default:
			internal++
		}
		seen[l.Target] = true
	}
	return internal, external, err
}

// frogIndexability returns Indexability and Indexability Status. Both are empty when the crawl cannot tell.
func frogIndexability(r *store.Row) (indexability, why string) {
	switch {
	case !r.Judged:
		return "", ""
	case r.Indexable:
		return "Indexable", ""
	case r.Flags.Has(page.Disallowed):
		why = "Blocked by robots.txt"
	case r.Status >= http.StatusInternalServerError:
		why = "Server Error"
	case r.Status >= http.StatusBadRequest:
		why = "Client Error"
	case r.State == page.Failed:
		why = "No Response"
	case r.Status >= http.StatusMultipleChoices || r.Redirect != 0:
		why = "Redirected"
	case r.Flags.Has(page.Noindex):
		why = "noindex"
	case r.Flags.Has(page.Canonicalized):
		why = "Canonicalised"
	case r.Flags.Has(page.MetaRefresh):
		why = "Redirected"
	}
	return "Non-Indexable", why
}

func frogRedirectType(r *store.Row) string {
	switch {
	case r.Redirect == 0:
		return ""
	case page.IsRedirect(r.Status):
		return "HTTP Redirect"
	case r.Flags.Has(page.ScriptRedirect):
		return "JavaScript Redirect"
	default:
		return "Meta Refresh Redirect"
	}
}

func metaRobots(facts page.Facts) string {
	if at := slices.IndexFunc(facts.Directives, func(d page.Directive) bool { return d.Place != page.Header }); at >= 0 {
		return strings.Join(facts.Directives[at].Rules, ", ")
	}
	return ""
}

func metaRefresh(facts page.Facts) string {
	switch r := facts.Refresh; {
	case r == nil || r.Place == page.Header:
		return ""
	case r.URL == "":
		return strconv.Itoa(r.Seconds)
	default:
		return fmt.Sprintf("%d; url=%s", r.Seconds, r.URL)
	}
}

func canonicalElement(facts page.Facts) string {
	if at := slices.IndexFunc(facts.Canonicals, func(r page.Reference) bool { return r.Place != page.Header }); at >= 0 {
		return cmp.Or(string(facts.Canonicals[at].URL), facts.Canonicals[at].Raw)
	}
	return ""
}
