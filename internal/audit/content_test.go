package audit_test

import "github.com/crawlgauge/crawlgauge/internal/sitetest"

func duplicateFixtures() []fixture {
	text := numberedWords("w", 300)
	return []fixture{
		{check: "content-duplicate", name: "the same main text", pages: fromHome(sitetest.Pages{
			"/a": {Title: "A", Body: "<nav>Boots</nav>" + text}, "/b": {Title: "B", Body: "<nav>Tents</nav>" + text}, "/c": {Body: text + "more"},
			"/short": {Title: "Short", Body: "Hello"}, "/short/": {Title: "Short", Body: "Hello"},
		}), finds: finds{"/a": "the same main text (300 words) as " + shop + "/b", "/b": shop + "/a", "/short": "/short/", "/short/": "1 word"}},
		{check: "content-duplicate", name: "alternates, variants, captions and apps", pages: fromHome(sitetest.Pages{
			"/en/": {Head: englishEditions, Body: text}, "/uk/": {Head: englishEditions, Body: text},
			"/en/?print": {Head: `<link rel="canonical" href="/en/">`, Body: text},
			"/lake":      {Title: "Lake", Body: "Click to enlarge"}, "/hill": {Title: "Hill", Body: "Click to enlarge"}, "/empty": {}, "/void": {},
			"/app": {Body: "Loading…" + appSkeleton}, "/app/more": {Body: "Loading…" + appSkeleton},
		}), nearMiss: true},

		{check: "content-near-duplicate", name: "a few words apart", pages: fromHome(sitetest.Pages{
			"/a": {Body: text + "in Leeds"}, "/b": {Body: text + "in York"}, "/other": {Body: numberedWords("x", 300)},
			"/zh": {Body: hanText(400) + "北京"}, "/zh2": {Body: hanText(400) + "上海"},
		}), finds: finds{"/a": "% of the main text is the same as on " + shop + "/b", "/b": shop + "/a", "/zh": "/zh2", "/zh2": "/zh"}},
		{check: "content-near-duplicate", name: "near a pair of exact copies", pages: fromHome(sitetest.Pages{
			"/a": {Body: text}, "/b": {Body: text}, "/c": {Body: text + "in York"},
		}), finds: finds{"/c": "3 pages are in this set"}},
		{check: "content-near-duplicate", name: "a lower threshold", settings: []string{"threshold=content-near-duplicate=70"},
			pages: fromHome(sitetest.Pages{"/a": {Body: text}, "/b": {Body: text + numberedWords("x", 70)}}), finds: finds{"/a": "/b", "/b": "/a"}},
		{check: "content-near-duplicate", name: "less alike, exact, or alternates", pages: fromHome(sitetest.Pages{
			"/a": {Body: text}, "/copy": {Body: text}, "/b": {Body: text + numberedWords("x", 70)},
			"/en/": {Head: englishEditions, Body: numberedWords("y", 300) + "color"}, "/uk/": {Head: englishEditions, Body: numberedWords("y", 300) + "colour"},
		}), nearMiss: true},
	}
}

func inLanguage(lang string) sitetest.Page {
	return sitetest.Page{Raw: `<html lang="` + lang + `"><p>Boots`}
}

func contentFixtures() []fixture {
	return []fixture{
		{check: "content-placeholder", name: "filler and sample pages", pages: fromHome(sitetest.Pages{
			"/text": {Body: "<h1>Boots</h1><p>Lorem ipsum dolor sit amet.</p>"}, "/meta": describedAs("lorem ipsum dolor"),
			"/server": {Title: "Welcome to nginx!"}, "/hello": {Body: "<h1>Hello</h1>Welcome to WordPress. This is your first post."},
		}), finds: finds{"/text": "“Lorem ipsum dolor sit amet.”", "/meta": "description", "/server": "title", "/hello": "WordPress"}},
		{check: "content-placeholder", name: "quoted, or the subject", pages: fromHome(sitetest.Pages{
			"/code": {Body: `<pre>wrap("Lorem ipsum dolor sit amet")</pre>`}, "/about": {Title: "What is Lorem Ipsum?", Body: "Lorem ipsum dolor sit amet"},
		}), nearMiss: true},

		{check: "content-needs-js", name: "app shells", pages: fromHome(sitetest.Pages{
			"/bare": {Body: `<noscript><iframe src="https://tags.test/ns.html?id=1"></iframe></noscript>` + appSkeleton},
			"/asks": {Body: `<nav><a href="/">Home</a></nav><noscript>You need to enable JavaScript to run this app.</noscript>` + appSkeleton},
		}), finds: finds{"/bare": "1 script but no main text", "/asks": "besides “You need to enable JavaScript"}},
		{check: "content-needs-js", name: "little to read, but not for want of scripts", pages: fromHome(sitetest.Pages{
			"/empty": {}, "/thanks": {Body: "Thank you." + someScript}, "/photo": {Body: `<img src="/lake.jpg" alt="">` + someScript},
			"/film": {Body: `<iframe src="https://video.test/7"></iframe>` + someScript}, "/form": {Body: "<form><input></form>" + someScript},
			"/class": {Body: "<h1>Uses of javax.loading.Loader</h1>" + someScript}, "/api": {Body: "No usage of netscape.javascript" + someScript},
			"/banner": {Body: "<noscript><p>Please enable JavaScript.</p></noscript>Thank you for your order." + someScript},
			"/stream": {Body: `<main>Loading...</main><div hidden id="S:0"><h1>Boots</h1>` + numberedWords("w", 260) + "</div>" + someScript},
			"/course": {Body: "Learn JavaScript" + numberedWords("w", 40) + someScript},
		}), nearMiss: true},

		{check: "content-thin", name: "menus do not count", pages: homeWithBody("<nav>" + numberedWords("m", 50) + "</nav>" + numberedWords("w", 199)),
			finds: finds{"/": "199 words"}},
		{check: "content-thin", name: "enough, also without spaces, or an app", pages: fromHome(sitetest.Pages{
			"/en": {Body: numberedWords("w", 200)}, "/zh": {Body: hanText(200)}, "/app": {Body: appSkeleton},
		}), nearMiss: true},

		{check: "lang-missing", name: "none or empty", pages: fromHome(sitetest.Pages{"/none": {Raw: "<html><p>Boots"}, "/empty": inLanguage("")}),
			finds: finds{"/none": "no lang", "/empty": "empty"}},
		{check: "lang-missing", name: "stated, even wrongly", pages: sitetest.Pages{"/": inLanguage("english")}, nearMiss: true},

		{check: "lang-invalid", name: "countries, names and underscores", pages: fromHome(sitetest.Pages{
			"/jp": inLanguage("jp"), "/name": inLanguage("english"), "/locale": inLanguage("en_GB"), "/template": inLanguage("{{ lang }}"),
		}), finds: finds{"/jp": "“jp” is not a known code", "/name": "“english”", "/locale": "write “en-GB”", "/template": "not a language code"}},
		{check: "lang-invalid", name: "all of BCP 47, or none", pages: fromHome(sitetest.Pages{
			"/a": inLanguage("EN-gb"), "/b": inLanguage("es-419"), "/c": inLanguage("zh-Hant-TW"), "/d": inLanguage("fil"),
			"/e": inLanguage("de-CH-1996"), "/f": inLanguage("iw"), "/none": inLanguage(""),
		}), nearMiss: true},
	}
}
