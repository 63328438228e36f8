package crawl

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/sitemap"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// take judges the answer to the request for a sitemap.
func (m *sitemapReader) take(o *sitemapOutcome, d *Download, source sitemap.Source) {
	r, guess := m.run, o.Source == store.FromGuess
	if o.Status = d.Status; d.URL != o.URL {
		o.Final, source.RedirectedTo = d.URL, d.URL
	}
	leaves := d.Location != "" && r.scope.Zone(d.Location) == scope.External
	switch {
	case d.Failure != "":
		o.fail(d.Failure, cmp.Or(d.Detail, string(d.Failure)))
	case d.Status == http.StatusTooManyRequests, d.Status >= http.StatusInternalServerError:
		o.fail("", "it answered "+statusText(d.Status))
	case leaves && (!guess || namesSitemap(d.Location)):
		o.Final = d.Location
		o.skip(scope.Verdict{Reason: page.NotChecked, Detail: fmt.Sprintf("it redirects to another host; --resource-host %s reads it", d.Location.Host())})
	case guess && d.Status >= http.StatusMultipleChoices:
		o.State = store.SitemapAbsent
	case d.Location != "":
		o.fail("", "it redirects without end")
	case d.Status >= http.StatusMultipleChoices:
		o.fail("", "it answered "+statusText(d.Status))
	case m.repeats(o):
		o.State = store.SitemapRepeat
	default:
		m.read(o, d, source)
	}
}

// repeats reports whether redirects led to a file that is read under another row.
func (m *sitemapReader) repeats(o *sitemapOutcome) (known bool) {
	r := m.run
	r.onLoop(func() {
		known = r.servedFrom[cmp.Or(o.Final, o.URL)] != 0 || r.sitemapAt[o.Final] != 0
	})
	return known
}

func (m *sitemapReader) read(o *sitemapOutcome, d *Download, source sitemap.Source) {
	sc, offSite := m.run.scope, false
	source.Truncated = d.Flags.Has(page.Truncated)
	file, err := sitemap.Read(d.Body, source, func(e sitemap.Entry) error {
		l := store.Listing{Sitemap: o.ID, Line: e.Line, Written: e.URL, Lastmod: e.Lastmod}
		for _, a := range e.Alternates {
			l.Alternates = append(l.Alternates, store.Alternate{Lang: a.Lang, URL: sc.Rewrite(a.URL)})
		}
		o.listings, offSite = append(o.listings, l), offSite || sc.Zone(sc.MapHost(e.URL)) == scope.External
		return m.run.ctx.Err()
	})
	switch {
	case err != nil:
		o.fail(page.ProtocolFailed, err.Error())
	case source.Truncated && max(file.Bytes, d.Transferred) < maxDownload && !has(file, sitemap.Refused):
		o.fail(page.ProtocolFailed, cmp.Or(d.Detail, "the answer broke off"))
	case o.Source == store.FromGuess && isCatchAll(file, d, len(o.listings)):
		o.State, o.listings = store.SitemapAbsent, nil
	default:
		// A staging site's sitemap names production, where it will be in its right place.
		if len(m.run.setup.MapHosts) > 0 && !offSite {
			file.Problems = slices.DeleteFunc(file.Problems, func(p sitemap.Problem) bool { return p.Code == sitemap.OtherOrigin || p.Code == sitemap.CrossSite })
		}
		o.describe(file)
	}
}

func has(file sitemap.File, code sitemap.Code) bool {
	return slices.ContainsFunc(file.Problems, func(p sitemap.Problem) bool { return p.Code == code })
}

// isCatchAll reports whether an answer is what the site sends for any address, and no attempt at a sitemap.
func isCatchAll(file sitemap.File, d *Download, listed int) bool {
	meant := strings.HasSuffix(d.ContentType, "/xml") || file.Gzip || has(file, sitemap.Refused)
	return has(file, sitemap.HTMLPage) && listed == 0 || !meant && (file.Format == "" || file.Format == sitemap.Text && listed == 0)
}

// describe records a file that was read.
func (o *sitemapOutcome) describe(file sitemap.File) {
	o.State, o.children = store.SitemapRead, file.Children
	o.Format, o.Index, o.Bytes, o.Entries = string(file.Format), file.Format == sitemap.Index, file.Bytes, file.Entries
	for _, p := range file.Problems {
		if !slices.ContainsFunc(o.Problems, func(first store.SitemapProblem) bool { return first.Code == string(p.Code) }) {
			o.Problems = append(o.Problems, store.SitemapProblem{
				Code: string(p.Code), Severity: string(p.Severity), Line: p.Line, Count: p.Count, Message: p.Message, Fix: p.Fix,
			})
		}
	}
	if file.Complete {
		return
	}
	o.State, o.Detail = store.SitemapPartial, "it does not end as a sitemap does"
	for _, code := range []sitemap.Code{sitemap.Refused, sitemap.HTMLPage, sitemap.NotSitemap, sitemap.Empty, sitemap.CutOff, sitemap.Malformed} {
		if i := slices.IndexFunc(file.Problems, func(p sitemap.Problem) bool { return p.Code == code }); i >= 0 {
			o.Detail = strings.TrimSuffix(file.Problems[i].Message, ".")
			return
		}
	}
}
