package audit_test

import "github.com/crawlgauge/crawlgauge/internal/sitetest"

func fixturesA() []fixture {
	return []fixture{
		{check: "status-4xx", name: "missing page", pages: sitetest.Pages{"/": {Links: []string{"/gone"}}}, finds: finds{"/gone": "answers 404"}},
		{check: "status-4xx", name: "all there", pages: sitetest.Pages{"/": {Links: []string{"/a"}}, "/a": {}}, nearMiss: true},
	}
}
