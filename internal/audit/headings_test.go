package audit_test

import (
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func headingFixtures() []fixture {
	return []fixture{
		{check: "h1-missing", name: "none or empty", pages: fromHome(sitetest.Pages{"/none": {Body: "<h2>Boots</h2>"}, "/empty": {Body: "<h1> </h1>"}}),
			finds: finds{"/none": "no <h1>", "/empty": "is empty"}},
		{check: "h1-missing", name: "a picture, a second one, an app", pages: fromHome(sitetest.Pages{
			"/logo": {Body: `<h1><img src="/logo.png" alt="Shop"></h1>`}, "/second": {Body: "<h1></h1><h1>Boots</h1>"}, "/app": {Body: appSkeleton},
		}), nearMiss: true},

		{check: "h1-multiple", name: "two", pages: homeWithBody("<h1>Shop</h1><h1>Boots</h1>"), finds: finds{"/": "2 <h1> headings: “Shop”, “Boots”"}},
		{check: "h1-multiple", name: "the other is empty or a template", pages: homeWithBody("<h1></h1><h1>Boots</h1><template><h1>Name</h1></template>"), nearMiss: true},

		{check: "h1-duplicate", name: "two alike", pages: fromHome(sitetest.Pages{"/a": {Body: "<h1>Boots</h1>red"}, "/b": {Body: "<h1>Boots</h1>blue"}}),
			finds: finds{"/a": "“Boots” is also the <h1> of " + shop + "/b", "/b": shop + "/a"}},
		{check: "h1-duplicate", name: "a series, and a logo before the headline", pages: fromHome(sitetest.Pages{
			"/a": {Body: "<h1>Boots</h1>red"}, "/a/page/2": {Body: "<h1>Boots</h1>blue"},
			"/b": {Body: "<h1>Shop</h1><h1>Tents</h1>"}, "/c": {Body: "<h1>Shop</h1><h1>Stoves</h1>"},
		}), nearMiss: true},

		{check: "h1-long", name: "over the limit", pages: homeWithBody("<h1>" + strings.Repeat("a", 71) + "</h1>"), finds: finds{"/": "71 characters"}},
		{check: "h1-long", name: "at the limit", pages: homeWithBody("<h1>" + strings.Repeat("д", 70) + "</h1>"), nearMiss: true},

		{check: "heading-order", name: "a level skipped", pages: homeWithBody("<h1>Boots</h1><h2>Sizes</h2><h4>Widths</h4>Two"),
			finds: finds{"/": "<h4> “Widths” follows <h2> “Sizes”"}},
		{check: "heading-order", name: "going up, and around the main text", nearMiss: true,
			pages: homeWithBody("<nav><h3>Menu</h3></nav><h1>Boots</h1><h2>A</h2><h3>B</h3><h4>C</h4><h2>D</h2>Contact us<footer><h5>Contact</h5></footer>")},
	}
}
