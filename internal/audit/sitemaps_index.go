package audit

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/sitemap"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// OnlyListed reports whether the crawl came to a URL by a sitemap alone. Other such pages may link to it.
func OnlyListed(row *store.Row) bool {
	return row.Parent == 0 && row.Level < 0 && row.Flags.Has(page.InSitemap)
}

// sitemapIndex is what the crawl's sitemaps say, from one pass over their entries.
type sitemapIndex struct {
	files    store.Sitemaps
	byOrigin map[string][]*store.Sitemap
	// tallies is indexed like files.
	tallies []fileTally
	// listed holds the URLs that they list, each once. first is indexed by ID, and nil if there are none.
	listed []*urlRow
	first  []listing
	// again holds the second listing of each URL that has one too many, and how many it has beyond that.
	again      map[page.ID]repeatedListing
	alternates sitemapAlternates
}

// sitemapLine is a line of the sitemap with an ID.
type sitemapLine struct{ file, line int32 }

// listing is where a URL is listed, and the key of how it is written there.
type listing struct {
	sitemapLine
	written uint64
}

type repeatedListing struct {
	sitemapLine
	more int32
}

type fileTally struct {
	dates lastmodTally
	// foreign counts its URLs on other sites.
	foreign int
	// extra says that it adds to the ordinary sitemaps, and so rightly repeats them.
	extra bool
}

func (s *site) loadSitemaps(ctx context.Context) (err error) {
	x := &s.sitemaps
	if x.files, err = s.File.Sitemaps(ctx); err != nil || len(x.files) == 0 {
		return err
	}
	x.tallies, x.again = make([]fileTally, len(x.files)), map[page.ID]repeatedListing{}
	x.byOrigin = map[string][]*store.Sitemap{}
	for i := range x.files {
		file := &x.files[i]
		x.tallies[i].extra, x.byOrigin[file.URL.Origin()] = isExtraSitemap(file), append(x.byOrigin[file.URL.Origin()], file)
	}
	return s.File.EachListing(ctx, s.addListing)
}

func (s *site) addListing(l store.Listing) {
	x := &s.sitemaps
	tally := &x.tallies[l.Sitemap-1]
	tally.dates.add(l, s.now)
	if l.ID == 0 {
		tally.foreign++
		return
	}
	if x.first == nil {
		x.first = make([]listing, len(s.rows))
	}
	here, first := listing{sitemapLine{int32(l.Sitemap), int32(l.Line)}, keyOf(string(l.Written))}, &x.first[l.ID]
	x.alternates.add(s, l, here.sitemapLine)
	switch {
	case first.file == 0:
		*first, x.listed = here, append(x.listed, s.rows[l.ID])
	case first.file != here.file && x.tallies[first.file-1].extra && !tally.extra:
		*first = here
	case first.written != here.written:
	// Shopify and Yoast open several of their files with the home page.
	case first.file != here.file && (tally.extra || s.rows[l.ID].URL.Target() == "/"):
	default:
		second, seen := x.again[l.ID]
		if second.more++; !seen {
			second = repeatedListing{sitemapLine: here.sitemapLine}
		}
		x.again[l.ID] = second
	}
}

// isExtraSitemap tells a feed, or by its name a sitemap for news, images or videos.
func isExtraSitemap(file *store.Sitemap) bool {
	name := strings.ToLower(path.Base(file.URL.Path()) + file.URL.Query())
	return file.Format == string(sitemap.RSS) || file.Format == string(sitemap.Atom) ||
		strings.Contains(name, "news") || strings.Contains(name, "image") || strings.Contains(name, "video")
}

// place names a sitemap and a line of it.
func (x *sitemapIndex) place(l sitemapLine) string {
	return fmt.Sprintf("%s line %d", x.files[l.file-1].URL, l.line)
}

// listedIn continues evidence with where a URL is listed, if it is.
func (s *site) listedIn(row *urlRow) string {
	if x := &s.sitemaps; x.first != nil && x.first[row.ID].file != 0 {
		return "; listed in " + x.place(x.first[row.ID].sitemapLine)
	}
	return ""
}

// noteUnread records each sitemap of which some entries are unknown.
func (r *run) noteUnread() {
	for i := range r.sitemaps.files {
		if file := &r.sitemaps.files[i]; !file.Whole() {
			r.uncheckedURL(file.URL, "%s %s", file.URL, whyUnreadSitemap(file))
		}
	}
}

// whyUnreadSitemap says why a file is not known whole, as the predicate of a sentence.
func whyUnreadSitemap(file *store.Sitemap) string {
	switch {
	case file.State == store.SitemapPending:
		return "was not read before the crawl stopped"
	case file.State == store.SitemapSkipped:
		return fmt.Sprintf("was not requested (%s)", file.Detail)
	case file.State == store.SitemapPartial:
		return "was not read to its end"
	case file.Reason == "" && file.Status >= http.StatusBadRequest:
		return fmt.Sprintf("answers %d", file.Status)
	default:
		return fmt.Sprintf("could not be read (%s)", file.Detail)
	}
}
