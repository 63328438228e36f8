package audit_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func fixturesB() []fixture {
	return slices.Concat(titleFixtures(), descriptionFixtures(), headingFixtures(), duplicateFixtures(), contentFixtures(),
		placeFixtures(), linkFixtures(), fragmentFixtures(), urlFixtures(), markupFixtures(), imageFixtures(), renderingFixtures())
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

// onlyHome is a site of one page with this body.
func onlyHome(body string) sitetest.Pages { return sitetest.Pages{"/": {Body: body}} }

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
