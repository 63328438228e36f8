package audit_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

type served = sitetest.Pages

// linkedFromHome adds an entry page that links to some targets.
func linkedFromHome(pages served, targets ...string) served {
	pages["/"] = sitetest.Page{Links: targets}
	return pages
}

// allLinked adds an entry page that links to every page.
func allLinked(pages served) served {
	targets := slices.DeleteFunc(slices.Sorted(maps.Keys(pages)), func(target string) bool { return target == "/robots.txt" })
	return linkedFromHome(pages, targets...)
}

func homeOnly(home sitetest.Page) served { return served{"/": home} }

func canonicalTag(href string) string { return `<link rel="canonical" href="` + href + `">` }

func canonicalPage(path string) sitetest.Page { return sitetest.Page{Head: canonicalTag(shop + path)} }

func robotsTag(content string) string { return `<meta name="robots" content="` + content + `">` }

func disallowing(path string) sitetest.Page {
	return sitetest.Page{Raw: "User-agent: *\nDisallow: " + path}
}

func oneHeader(name, value string) http.Header { return http.Header{name: {value}} }

// alternateTags takes entries such as "de=/de". A path is on the shop.
func alternateTags(entries ...string) (tags string) {
	for _, entry := range entries {
		code, href, _ := strings.Cut(entry, "=")
		if strings.HasPrefix(href, "/") {
			href = shop + href
		}
		tags += `<link rel="alternate" hreflang="` + code + `" href="` + href + `">`
	}
	return tags
}

const (
	keptOut     = `<meta name="robots" content="noindex">`
	someScript  = `<script>start()</script>`
	appSkeleton = `<div id="app"></div>` + someScript
)

// fromHome returns the pages with a home page that links to each, and is kept out of the checks on content.
func fromHome(pages sitetest.Pages) sitetest.Pages {
	pages["/"] = sitetest.Page{Head: keptOut, Links: slices.Sorted(maps.Keys(pages))}
	return pages
}

// homeWithBody is a site of one page with this body.
func homeWithBody(body string) sitetest.Pages { return sitetest.Pages{"/": {Body: body}} }

// numberedWords returns a paragraph of n different words.
func numberedWords(stem string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "%s%d ", stem, i)
	}
	return "<p>" + text.String() + "</p>"
}

// hanText returns n different Chinese characters.
func hanText(n int) string {
	runes := make([]rune, n)
	for i := range runes {
		runes[i] = '一' + rune(i)
	}
	return string(runes)
}

// englishEditions holds the hreflang links to /en/ and /uk/.
const englishEditions = `<link rel="alternate" hreflang="en" href="{origin}/en/"><link rel="alternate" hreflang="en-GB" href="{origin}/uk/">`
