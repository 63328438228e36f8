package export_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/serp"
)

// frog returns the rows of an export with the cells under some headers, or under all, joined by bars.
func (s *shop) frog(table string, headers []string, flags ...string) (rows []string) {
	s.Helper()
	data, marked := bytes.CutPrefix([]byte(s.text(append([]string{"export", "latest", table, "--format", "screaming-frog"}, flags...)...)), []byte("\xef\xbb\xbf"))
	s.same("a byte order mark", marked, true)
	grid := export.ReadCSV(s, data)
	for _, row := range grid {
		var cells []string
		for i, cell := range row {
			if headers == nil || slices.Contains(headers, grid[0][i].(string)) {
				cells = append(cells, cell.(string))
			}
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return rows
}

func TestScreamingFrog(t *testing.T) {
	pages := shopPages()
	s := crawlShop(t, pages)
	s.same("the headers", s.frog("pages", nil, "--where", "false"), []string{"Address|Content Type|Status Code|Status|Indexability|Indexability Status|" +
		"Title 1|Title 1 Length|Title 1 Pixel Width|Meta Description 1|Meta Description 1 Length|Meta Description 1 Pixel Width|" +
		"H1-1|H1-1 Length|H2-1|H2-1 Length|Meta Robots 1|X-Robots-Tag 1|Meta Refresh 1|Canonical Link Element 1|Size (bytes)|Word Count|" +
		"Crawl Depth|Folder Depth|Link Score|Inlinks|Unique Inlinks|Outlinks|Unique Outlinks|External Outlinks|Unique External Outlinks|" +
		"Hash|Response Time|Last Modified|Redirect URL|Redirect Type|Language"})

	home := regexp.QuoteMeta(fmt.Sprintf(`/|text/html; charset=utf-8|200|OK|Indexable||'=HYPERLINK("http://example.com")|32|%d|Ünï, cödé|9|%d|`+
		`Shop|4|Sale|4|index, follow||||%d|NUMBER|0|0|NUMBER|0|0|8|7|2|1|HASH|SECONDS|Tue, 04 Mar 2025 05:06:07 GMT|||en`,
		serp.TitleWidth(`=HYPERLINK("http://example.com")`), serp.DescriptionWidth("Ünï, cödé"), len(pages["/"].Raw)))
	home = strings.NewReplacer("NUMBER", `\d+`, "HASH", `[0-9a-f]{16}`, "SECONDS", `\d+\.\d{3}`).Replace(home)
	if got := s.frog("pages", nil)[1]; !regexp.MustCompile("^" + home + "$").MatchString(got) {
		t.Errorf("the entry page:\n got %s\nwant %s", got, home)
	}

	s.same("the words for pages", s.frog("pages", []string{"Address", "Status Code", "Status", "Indexability", "Indexability Status",
		"X-Robots-Tag 1", "Meta Refresh 1", "Canonical Link Element 1", "Redirect URL", "Redirect Type"}, "--where", "level IS NOT 0", "--hide", "/b")[1:], []string{
		"/a|200|OK|Indexable||||||",
		"/gone|404|Not Found|Non-Indexable|Client Error|||||",
		"/hidden|200|OK|Non-Indexable|noindex|noindex||/hidden||",
		"/old|301|Moved Permanently|Non-Indexable|Redirected||||/a|HTTP Redirect",
		"/private|0|Blocked by robots.txt|Non-Indexable|Blocked by robots.txt|||||",
		"/refresh|200|OK|Non-Indexable|Redirected||0; url=/b||/b|Meta Refresh Redirect",
		"/a?page=2|200|OK|Non-Indexable|Canonicalised|||||",
	})

	s.same("links", s.frog("links", nil, "--where", "anchor IS NOT 'hidden'", "--hide", "/gone"), []string{
		"Type|Source|Destination|Alt Text|Anchor|Status Code|Status|Follow|Rel|Link Position|Link Origin",
		"CSS|/|/s.css|||200|OK|true|stylesheet|Head|HTML",
		"Rel Next|/|/a?page=2|||200|OK|true|next|Head|HTML",
		"Hyperlink|/|/a|Shoes||200|OK|true||Navigation|HTML",
		"Image|/|/logo.png|Shoes||200|OK|true||Navigation|HTML",
		"Hyperlink|/|/a||Shoes|200|OK|true||Content|HTML",
		"Hyperlink|/|/b||'@b|200|OK|true||Content|HTML",
		"Hyperlink|/|/old||old|301|Moved Permanently|true||Content|HTML",
		"Hyperlink|/|/private||private|0|Blocked by robots.txt|true||Content|HTML",
		"Hyperlink|/|/refresh||refresh|200|OK|true||Content|HTML",
		"Hyperlink|/|https://other.example/||other|||false|nofollow|Footer|HTML",
		"Hyperlink|/|https://other.example/||again|||true||Footer|HTML",
		"HTTP Canonical|/a?page=2|/a|||200|OK|true|canonical|Head|HTTP",
		"HTML Canonical|/hidden|/hidden|||200|OK|true|canonical|Head|HTML",
		"HTTP Redirect|/old|/a|||200|OK|true||Head|HTTP",
		"Meta Refresh Redirect|/refresh|/b|||200|OK|true||Head|HTML",
	})

	const format = "--format=screaming-frog"
	s.refuses("use --format csv for findings", "export", "latest", "findings", format)
	s.refuses("leave out --columns", "export", "latest", "pages", format, "--columns", "url")
	s.refuses("--special-codes", "export", "latest", "pages", format, "--special-codes")
	s.refuses("the columns of pages are url", "export", "latest", "pages", format, "--where", "Address = 1")
	s.refuses("crawlgauge export", "sql", "latest", "SELECT 1", format)
}
