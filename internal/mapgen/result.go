package mapgen

import (
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Generated says what Generate wrote, or in a dry run would write.
type Generated struct {
	// Crawl is the crawl's file, and Previous the name of the crawl that dates were compared with.
	Crawl    string `json:"crawl"`
	Previous string `json:"previous"`
	Written  bool   `json:"written"`
	URLs     int    `json:"urls"`
	// Sitemaps has one for each host, the site's own first.
	Sitemaps []HostSitemap `json:"sitemaps"`
	LeftOut  []LeftOut     `json:"left_out"`
	Lastmod  Lastmods      `json:"lastmod"`
	Kinds    []KindCount   `json:"kinds"`
	// Images and Alternates count the elements of the two extensions.
	Images     int      `json:"images"`
	Alternates int      `json:"alternates"`
	Warnings   []string `json:"warnings"`
	// Pages has as many items as Options.Listed asks for.
	Pages SitemapPages `json:"pages"`
}

// HostSitemap is the set of files for one host.
type HostSitemap struct {
	// Dir is the folder that holds it, and Base the address at which that folder must be served.
	Dir  string     `json:"dir"`
	Base weburl.URL `json:"base_url"`
	// CrawledAs is the origin on which its pages were crawled, if that is not the one written.
	CrawledAs string `json:"crawled_as"`
	URLs      int    `json:"urls"`
	// URLsBefore counts the URLs of the sitemap that it replaces, and URLsLost those of them that it lacks.
	URLsBefore int `json:"urls_before"`
	URLsLost   int `json:"urls_lost"`
	// Files and RobotsLines are empty in a dry run.
	Files       []GeneratedFile `json:"files"`
	RobotsLines []string        `json:"robots_lines"`
}

// GeneratedFile is one file of a sitemap.
type GeneratedFile struct {
	Path  string `json:"path"`
	URLs  int    `json:"urls"`
	Bytes int64  `json:"bytes"`
}

// LeftOut counts the pages that are in no sitemap for one reason.
type LeftOut struct {
	Reason   Reason       `json:"reason"`
	Meaning  string       `json:"meaning"`
	Count    int          `json:"count"`
	Examples []weburl.URL `json:"examples"`
}

// Lastmods counts the listed pages by where their lastmod comes from. The last three have none.
type Lastmods struct {
	Page           int `json:"page"`
	Header         int `json:"header"`
	Kept           int `json:"kept"`
	ChangedUndated int `json:"changed_undated"`
	DeployStamp    int `json:"deploy_stamp"`
	NoDate         int `json:"no_date"`
}

func (l *Lastmods) add(source dateSource) {
	*[...]*int{
		noDate: &l.NoDate, fromPage: &l.Page, fromHeader: &l.Header, kept: &l.Kept, changedUndated: &l.ChangedUndated, deployOnly: &l.DeployStamp,
	}[source]++
}

// KindCount counts the listed pages of one kind.
type KindCount struct {
	Kind  Kind `json:"kind"`
	Count int  `json:"count"`
}

// SitemapPages is the start of the list of pages, by URL.
type SitemapPages struct {
	Total int           `json:"total"`
	Items []SitemapPage `json:"items"`
}

// SitemapPage explains what a sitemap says about a page. The three values are as in the XML form.
type SitemapPage struct {
	URL  weburl.URL `json:"url"`
	Kind Kind       `json:"kind"`
	// Evidence is that for the kind, and the rules and changes that count for more than it.
	Evidence   string `json:"evidence"`
	Changefreq string `json:"changefreq"`
	Priority   string `json:"priority"`
	Lastmod    string `json:"lastmod"`
	// LastmodSource is one of the keys of Lastmods.
	LastmodSource string `json:"lastmod_source"`
}

func (r *Generated) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

func (r Reason) meaning() string {
	return map[Reason]string{
		Hidden: "hidden by --hide", OtherGroup: "outside the group of --only", Disallowed: "disallowed by robots.txt",
		Skipped: "skipped by the crawl's rules", Pending: "not reached before the crawl stopped",
		Failed: "failed, or a server error", Redirect: "redirect", OtherStatus: "404, or another status than 200",
		Noindex: "noindex", Canonicalized: "canonical is another URL", NoDocument: "neither page nor document",
		TooLong: "2,048 characters or longer", Repeated: "listed under another spelling",
	}[r]
}
