package audit_test

import (
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func describedAs(texts ...string) (p sitetest.Page) {
	for _, text := range texts {
		p.Head += `<meta name="Description" content="` + text + `">`
	}
	return p
}

func descriptionFixtures() []fixture {
	return []fixture{
		{check: "description-missing", name: "none or blank", pages: fromHome(sitetest.Pages{"/none": {}, "/blank": describedAs(" ")}),
			finds: finds{"/none": "no meta description", "/blank": "empty"}},
		{check: "description-missing", name: "present", pages: fromHome(sitetest.Pages{"/a": describedAs("Boots"), "/b": describedAs("", "Tents")}), nearMiss: true},

		{check: "description-duplicate", name: "two alike", pages: fromHome(sitetest.Pages{"/a": describedAs("Buy now"), "/b": describedAs("Buy now")}),
			finds: finds{"/a": "“Buy now” is also the description of " + shop + "/b", "/b": shop + "/a"}},
		{check: "description-duplicate", name: "a series, and none", pages: fromHome(sitetest.Pages{
			"/a": describedAs("Buy now"), "/a?page=2": describedAs("Buy now"), "/b": {}, "/c": {},
		}), nearMiss: true},

		{check: "description-multiple", name: "three", pages: sitetest.Pages{"/": describedAs("One", "Two", "Three")},
			finds: finds{"/": "3 descriptions: “One”, “Two” and 1 more"}},
		{check: "description-multiple", name: "one beside Open Graph's", nearMiss: true,
			pages: sitetest.Pages{"/": {Head: describedAs("One").Head + `<meta property="og:description" content="Two">`}}},

		{check: "description-long", name: "by characters or pixels", pages: fromHome(sitetest.Pages{
			"/narrow": describedAs(strings.Repeat("i", 156)), "/zh": describedAs(hanText(71)),
		}), finds: finds{"/narrow": "156 characters", "/zh": "994 px"}},
		{check: "description-long", name: "at the limits", pages: fromHome(sitetest.Pages{
			"/narrow": describedAs(strings.Repeat("í", 155)), "/zh": describedAs(hanText(70)),
		}), nearMiss: true},

		{check: "description-short", name: "under the limit", pages: sitetest.Pages{"/": describedAs(strings.Repeat("é", 69))}, finds: finds{"/": "69 characters"}},
		{check: "description-short", name: "enough, or missing", pages: fromHome(sitetest.Pages{
			"/en": describedAs(strings.Repeat("a", 70)), "/zh": describedAs(hanText(35)), "/none": {},
		}), nearMiss: true},
	}
}
