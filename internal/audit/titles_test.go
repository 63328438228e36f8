package audit_test

import (
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func titleFixtures() []fixture {
	return []fixture{
		{check: "title-missing", name: "none, blank or hidden", pages: fromHome(sitetest.Pages{
			"/none": {Body: "<svg><title>Basket</title></svg>"}, "/blank": {Head: "<title> </title>"},
			"/hidden": {Head: "<title></title><title>Boots</title>"},
		}), finds: finds{"/none": "no <title>", "/blank": "empty", "/hidden": "hides “Boots”"}},
		{check: "title-missing", name: "only pages kept out lack one", pages: fromHome(sitetest.Pages{"/a": {Title: "Boots"}}), nearMiss: true},

		{check: "title-duplicate", name: "three alike", pages: fromHome(sitetest.Pages{
			"/a": {Title: "Boots"}, "/b": {Title: "Boots"}, "/c": {Title: "Boots"}, "/d": {Title: "Tents"},
		}), finds: finds{"/a": "“Boots” is also the title of " + shop + "/b and 1 more", "/b": shop + "/a", "/c": shop + "/a"}},
		{check: "title-duplicate", name: "chapters joined by rel=next", pages: fromHome(sitetest.Pages{
			"/boots": {Title: "Guide", Head: `<link rel="next" href="/tents">`}, "/tents": {Title: "Guide"},
		}), finds: finds{"/boots": "/tents", "/tents": "/boots"}},
		{check: "title-duplicate", name: "alternates that do not name each other", pages: fromHome(sitetest.Pages{
			"/a": {Title: "Boots", Head: englishEditions}, "/b": {Title: "Boots", Head: englishEditions}, "/en/": {}, "/uk/": {},
		}), finds: finds{"/a": "/b", "/b": "/a"}},
		{check: "title-duplicate", name: "a filter is no page number", pages: fromHome(sitetest.Pages{
			"/a?page=2": {Title: "Boots"}, "/a?colour=red": {Title: "Boots"},
		}), finds: finds{"/a?page=2": "colour", "/a?colour=red": "page"}},
		{check: "title-duplicate", name: "series, alternates, copies and variants", pages: fromHome(sitetest.Pages{
			"/boots/": {Title: "Boots"}, "/boots/page/2/": {Title: "Boots"}, "/boots/?page=3": {Title: "Boots"},
			"/news.html": {Title: "News", Body: `<a rel="next" href="/news-2.html">Older</a>`}, "/news-2.html": {Title: "News"},
			"/en/": {Title: "Shop", Head: englishEditions}, "/uk/": {Title: "Shop", Head: englishEditions},
			"/copy": {Title: "Copy", Body: numberedWords("w", 20)}, "/copy/": {Title: "Copy", Body: numberedWords("w", 20)},
			"/hat": {Title: "Hat"}, "/hat?ref=nav": {Title: "Hat", Head: `<link rel="canonical" href="/hat">`}, "/old": {Redirect: "/hat"},
			"/app": {Title: "App", Body: appSkeleton}, "/app/more": {Title: "App", Body: appSkeleton}, "/none": {}, "/neither": {},
		}), nearMiss: true},

		{check: "title-multiple", name: "two", pages: sitetest.Pages{"/": {Head: "<title>Boots</title><title>Shop</title>"}},
			finds: finds{"/": "2 titles: “Boots”, “Shop”"}},
		{check: "title-multiple", name: "an icon's title", pages: sitetest.Pages{"/": {Title: "Boots", Body: "<svg><title>Basket</title></svg>"}}, nearMiss: true},

		{check: "title-long", name: "by characters or pixels", pages: fromHome(sitetest.Pages{
			"/narrow": {Title: strings.Repeat("i", 61)}, "/wide": {Title: strings.Repeat("W", 30)}, "/zh": {Title: hanText(29)},
		}), finds: finds{"/narrow": "61 characters", "/wide": "566 px", "/zh": "29 characters, 580 px"}},
		{check: "title-long", name: "at the limits", pages: fromHome(sitetest.Pages{
			"/narrow": {Title: strings.Repeat("i\u0301", 60)}, "/zh": {Title: hanText(28)}, "/ru": {Title: strings.Repeat("т", 60)},
		}), nearMiss: true},
		{check: "title-long", name: "higher thresholds", settings: []string{"threshold=title-long=70", "threshold=title-long-px=800"},
			pages: sitetest.Pages{"/": {Title: strings.Repeat("a", 70)}}, nearMiss: true},
		{check: "title-long", name: "the pixels follow the characters", settings: []string{"threshold=title-long=100"},
			pages: sitetest.Pages{"/": {Title: strings.Repeat("boot ", 19)}}, nearMiss: true},

		{check: "title-short", name: "under the limit", pages: fromHome(sitetest.Pages{
			"/ru": {Title: strings.Repeat("д", 29)}, "/ja": {Title: "登山靴"},
		}), finds: finds{"/ru": "29 characters", "/ja": "3 characters: “登山靴”"}},
		{check: "title-short", name: "enough, or missing", pages: fromHome(sitetest.Pages{
			"/en": {Title: strings.Repeat("a", 30)}, "/ja": {Title: "防水の登山靴を通販で買うなら山の店"}, "/none": {},
		}), nearMiss: true},

		{check: "title-outside-head", name: "in the body", pages: homeWithBody("<title>Boots</title>"), finds: finds{"/": "“Boots” stands in the body"}},
		{check: "title-outside-head", name: "in the head, even one that ends early", pages: fromHome(sitetest.Pages{
			"/a": {Title: "Boots"}, "/early": {Head: "<div></div><title>Tents</title>"},
		}), nearMiss: true},
	}
}
