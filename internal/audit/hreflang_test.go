package audit_test

import (
	"maps"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func translated(lang string, entries ...string) sitetest.Page {
	return sitetest.Page{Raw: `<!doctype html><html lang="` + lang + `"><head>` + alternateTags(entries...) + `</head><body>`}
}

func hreflangFixtures() (all []fixture) {
	set := []string{"nl=/nl/", "DE-at=/de/", "de=/de/", "zh-Hant-TW=/zh/", "no=/no/", "iw=/he/", "x-default=/nl/"}
	sound := allLinked(served{
		"/nl/": translated("nl-BE", set...), "/de/": translated("de", set...), "/zh/": translated("zh_TW", set...),
		"/no/": translated("nb", set...), "/he/": translated("he", set...),
		"/nl/?sort=price": {Head: canonicalTag(shop+"/nl/") + alternateTags(set...)},
		"/alone":          translated("en", "en=/alone"),
		"/en":             translated("en", "en=/en", "x-default=/choose"), "/choose": {Redirect: "/en", Status: 302},
	})
	own := func(code string) served { return served{"/" + code: translated("", code+"=/"+code)} }
	invalid := served{"/url": translated("en", "en=mailto:a@shop.test"), "/body": {Body: alternateTags("en=/body")}}
	for _, code := range []string{"en-UK", "en_GB", "jp", "gb", "es-419", "eng", "en-EU", "en-UN", "en-GB-x"} {
		maps.Copy(invalid, own(code))
	}
	targets := linkedFromHome(served{
		"/a":     translated("en", "en=/a", "de=/gone", "fr=/moved", "it=/hidden", "es=/copy", "nl=/blocked", "pl=/silent", "sv=/b"),
		"/b":     translated("sv", "sv=/b", "en=/a", "de=/gone"),
		"/moved": {Redirect: "/b"}, "/hidden": {Head: robotsTag("noindex")}, "/copy": canonicalPage("/a"), "/silent": {}, "/robots.txt": disallowing("/blocked"),
	}, "/a")
	abroad := homeOnly(translated("en", "en=/", "de=https://other.test/"))
	all = []fixture{
		{check: "hreflang-invalid", pages: allLinked(invalid), finds: finds{
			"/en-UK": "is GB", "/en_GB": "hyphen", "/jp": "“jp” is no two-letter language", "/gb": "language", "/es-419": "“419” is no two-letter country",
			"/eng": "language", "/en-EU": "country", "/en-UN": "country", "/en-GB-x": "country", "/url": "no http or https URL", "/body": "in the body",
		}},
		{check: "hreflang-broken", pages: targets, finds: finds{"/gone": "answers 404; hreflang “de” on https://shop.test/a and 1 more"}},
		{check: "hreflang-conflict", pages: served{"/": translated("en", "en=/", "EN=/a"), "/a": {}}, finds: finds{"/": "both https://shop.test/ and https://shop.test/a"}},
		{check: "hreflang-no-return", pages: targets, finds: finds{"/a": "back from https://shop.test/silent"}},
		{check: "hreflang-no-self", pages: homeOnly(translated("en", "de=/de")), finds: finds{"/": "but not this URL"}},
		{check: "hreflang-to-nonindexable", pages: targets, finds: finds{"/moved": "301 to", "/hidden": "noindex", "/copy": "its canonical is", "/blocked": "Disallow"}},
		{check: "hreflang-relative", pages: homeOnly(translated("en", "en=/", "de=de/")), finds: finds{"/": "“de” has the URL “de/”"}},
		{check: "hreflang-no-default", pages: abroad, finds: finds{"/": "no x-default"}},
		{check: "hreflang-lang-mismatch", pages: homeOnly(translated("en-US", "de=/")), finds: finds{"/": "“de”, but its lang is “en-US”"}},
	}
	for i, f := range slices.Clone(all) {
		all[i].name = "faulty"
		all = append(all, fixture{check: f.check, name: "sound", pages: sound, nearMiss: true})
	}
	return append(all, []fixture{
		{check: "hreflang-broken", name: "target not requested", pages: abroad, notChecked: "not requested"},
		{check: "hreflang-no-return", name: "target not read", settings: []string{"check-external"}, pages: abroad,
			hosts: hosts{"https://other.test": {"/": {}}}, notChecked: "was not read"},
		{check: "hreflang-no-return", name: "partial crawl", settings: []string{"max-pages=2"}, pages: sound, notChecked: "complete crawl"},
		{check: "hreflang-no-return", name: "canonicals ignored", settings: []string{"ignore=canonical"}, pages: sound, nearMiss: true},
		{check: "hreflang-no-self", name: "canonicals ignored", settings: []string{"ignore=canonical"}, pages: sound, nearMiss: true},
	}...)
}
