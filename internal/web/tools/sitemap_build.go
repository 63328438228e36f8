package tools

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/mapgen"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// pagesShown is how many of a sitemap's pages are explained.
const pagesShown = 50

type sitemapView struct {
	site
	Fields, Switches, Rules []field
	// Refusal is why there is no sitemap, unless a field is to blame. Sitemap is nil in both cases.
	Refusal  string
	Sitemap  *mapgen.Generated
	LeftOut  int
	Dated    int
	Lastmods []counted
	Files    int
}

type counted struct {
	Count int
	Text  string
}

func sitemapRequest(r *http.Request) (*entered, projects.SitemapRequest) {
	e := &entered{prefix: "sitemap", values: r.URL.Query()}
	on := func(name string) bool { return ui.IsOn(e.values.Get(name)) }
	return e, projects.SitemapRequest{
		Format: e.values.Get("format"), BaseURL: strings.TrimSpace(e.values.Get("base-url")),
		Gzip: on("gzip"), PerGroup: on("per-group"), Images: on("images"), Hreflang: on("hreflang"), Timestamps: on("timestamps"), NoHints: on("no-hints"),
		Changefreq: e.lines("changefreq"), Priority: e.lines("priority"), Only: e.values.Get("only"), Limit: pagesShown,
	}
}

func (s screens) showSitemap(w http.ResponseWriter, r *http.Request) error {
	e, request := sitemapRequest(r)
	v := sitemapView{site: site{Paths: ui.PathsOf(r)}}
	id := v.CrawlID
	g, err := ui.Await(s.App, r, fmt.Sprintf("%#v", request), func(ctx context.Context) (*mapgen.Generated, error) { return s.Sitemap(ctx, id, request) })
	if err := e.take(err); err != nil {
		return err
	} else if g != nil {
		v.describe(*g)
	}
	v.Refusal = e.problems[""]
	delete(e.problems, "") // A crawl with nothing to list is no fault of the form.
	v.addFields(e)
	return s.showInCrawl(w, r, ui.Page{
		Title: "Sitemap", Lead: "The indexable, canonical pages that answered 200, ready to publish.",
		Template: "sitemap", View: v, Status: e.status(),
	}, true)
}

func (s screens) downloadSitemap(w http.ResponseWriter, r *http.Request) error {
	e, request := sitemapRequest(r)
	err := s.Download(w, r, func(begin ui.Begin) error { return s.WriteSitemap(r.Context(), r.PathValue("crawl"), request, begin) })
	if err = e.take(err); len(e.problems) > 0 {
		return ui.GoTo(w, r, ui.Paths{CrawlID: r.PathValue("crawl")}.To("/sitemap")+"?"+e.values.Encode())
	}
	return err
}

func (v *sitemapView) describe(g mapgen.Generated) {
	v.Sitemap, v.Origin = &g, cmp.Or(g.Sitemaps[0].CrawledAs, g.Sitemaps[0].Base.Origin())
	g.Warnings = rewordAll(g.Warnings)
	g.LeftOut = each(g.LeftOut, func(l mapgen.LeftOut) mapgen.LeftOut {
		l.Meaning, v.LeftOut = reword(l.Meaning), v.LeftOut+l.Count
		return l
	})
	g.Pages.Items = each(g.Pages.Items, func(p mapgen.SitemapPage) mapgen.SitemapPage {
		p.Evidence = reword(p.Evidence)
		return p
	})
	for _, host := range g.Sitemaps {
		v.Files += len(host.Files)
	}
	v.Dated = g.Lastmod.Kept + g.Lastmod.Page + g.Lastmod.Header
	v.Lastmods = slices.DeleteFunc([]counted{
		{g.Lastmod.Page, "The page’s own date"},
		{g.Lastmod.Header, "The Last-Modified header"},
		{g.Lastmod.Kept, "Kept, since the text is as in the crawl before"},
		{g.Lastmod.ChangedUndated, "None: the text changed on an unknown day"},
		{g.Lastmod.DeployStamp, "None: the date is only that of a deployment"},
		{g.Lastmod.NoDate, "None: the page has no credible date"},
	}, func(c counted) bool { return c.Count == 0 })
}

func (v *sitemapView) addFields(e *entered) {
	v.Fields = each([]field{
		{Name: "format", Label: "Format", Choices: []choice{{"xml", "XML"}, {"txt", "Text"}, {"html", "HTML page"}, {"ror", "ROR"}},
			Help: "XML is for search engines. Text is one URL a line. HTML is a page for visitors. ROR is an RSS form with titles."},
		{Name: "base-url", Label: "Public address", Example: "https://example.com/",
			Help: "The URL of the folder that will hold the sitemap. The pages get its scheme and host too, so a staging crawl can give the live site’s sitemap."},
	}, e.fill)
	v.Switches = each([]field{
		{Name: "images", Check: true, Label: "Images", Help: "Add each page’s own content images. XML only."},
		{Name: "hreflang", Check: true, Label: "Language versions", Help: "Add each page’s hreflang alternates. XML only."},
		{Name: "per-group", Check: true, Label: "Files per URL group", Help: "Give each URL group files of its own, so that Search Console reports on each."},
		{Name: "gzip", Check: true, Label: "Compress with gzip", Help: "Compress the lists of pages. With XML, sitemap.xml becomes their index."},
		{Name: "timestamps", Check: true, Label: "Times in lastmod", Help: "Write lastmod as a full timestamp where the time is known, not as a date."},
		{Name: "no-hints", Check: true, Label: "Leave out hints", Help: "Omit changefreq and priority, which Google and Bing ignore."},
	}, e.fill)
	v.Rules = each([]field{
		{Name: "changefreq", Rows: 2, Label: "Rules for changefreq", Example: "/news/=hourly",
			Help: "One PATTERN=FREQUENCY a line: " + strings.Join(mapgen.Frequencies(), ", ") + ". The first that matches wins; other pages go by their kind."},
		{Name: "priority", Rows: 2, Label: "Rules for priority", Example: "/sale/=0.9",
			Help: "One PATTERN=NUMBER a line, from 0.0 to 1.0. The first that matches wins; other pages go by their kind and link score."},
	}, e.fill)
}
