package ui

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Paths makes the addresses of one crawl's screens. They keep the URL group being looked at.
type Paths struct{ CrawlID, Only string }

// To returns the address of a screen, such as "/levels", with a query given as names and values in turn.
func (p Paths) To(screen string, query ...string) string {
	values := url.Values{}
	for i := 0; i+1 < len(query); i += 2 {
		values.Add(query[i], query[i+1])
	}
	if p.Only != "" && !values.Has("only") {
		values.Set("only", p.Only)
	}
	return strings.TrimSuffix("/crawls/"+url.PathEscape(p.CrawlID)+screen+"?"+values.Encode(), "?")
}

// ToURL returns the address of a URL's page.
func (p Paths) ToURL(u weburl.URL) string { return p.To("/url", "url", string(u)) }

// PathsOf returns those of the crawl that a request is about.
func PathsOf(r *http.Request) Paths { return Paths{r.PathValue("crawl"), r.URL.Query().Get("only")} }

// ProjectPath returns the address of a project's page.
func ProjectPath(id string) string { return "/projects/" + url.PathEscape(id) }
