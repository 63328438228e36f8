package audit_test

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func pictureOf(bytes int) sitetest.Page {
	return sitetest.Page{ContentType: "image/png", Raw: strings.Repeat("x", bytes), Header: http.Header{"Content-Length": {strconv.Itoa(bytes)}}}
}

func imageFixtures() []fixture {
	const beacon = `<noscript><img src="https://social.test/tr?id=1"></noscript>`
	return []fixture{
		{check: "image-alt-missing", name: "once for a footer", pages: withFooter(`<img src="/seal.png" srcset="/seal2.png 2x"><img src="https://cdn.test/a?w=9">`),
			finds: finds{"/seal.png": "no alt attribute; image in footer on " + shop + "/ and 2 more pages", "https://cdn.test/a?w=9": "no alt"}},
		{check: "image-alt-missing", name: "empty, or no picture", nearMiss: true,
			pages: homeWithBody(`<img src="/a.png" alt=""><img src="/b.png" alt><video poster="/c.png"></video>` + beacon)},
		{check: "image-alt-missing", name: "pixels, decorations and labels", nearMiss: true, pages: homeWithBody(`<img src="/a.gif" width="1" height="1">
			<noscript><img src="/b.gif" style="display:none"></noscript><img src="/c.png" role="presentation"><img src="/d.png" aria-hidden="true">
			<img src="https://pixel.wp.com/g.gif?v=noscript"><img src="/e.png" aria-label="Lake"><img src="/f.png" aria-labelledby="caption">`)},

		{check: "image-heavy", name: "the size for a phone", pages: sitetest.Pages{
			"/":      {Body: `<img src="/a-l.png" srcset="/a.png 640w, /a-l.png 3840w"><img src="/b-l.png" srcset="/a.png 150w, /b.png 768w, /b-l.png 2048w">`},
			"/a.png": pictureOf(20_000), "/a-l.png": pictureOf(150_000), "/b.png": pictureOf(150_000), "/b-l.png": pictureOf(250_000),
		}, finds: finds{"/b.png": "150"}},
		{check: "image-heavy", name: "over the limit, also behind a redirect", pages: sitetest.Pages{
			"/": {Body: `<img src="/a.png" alt="Lake"><img src="/old.png">`}, "/a.png": pictureOf(100_001), "/old.png": {Redirect: "/b.png"}, "/b.png": pictureOf(250_000),
		}, finds: finds{"/a.png": "image “Lake” in main on " + shop + "/", "/old.png": "250"}},
		{check: "image-heavy", name: "at the limit, or only a download", nearMiss: true, pages: sitetest.Pages{
			"/": {Body: `<a href="/full.png"><img src="/a.png"></a>` + beacon}, "/a.png": pictureOf(100_000), "/full.png": pictureOf(250_000),
		}},
		{check: "image-heavy", name: "on another host", pages: homeWithBody(`<img src="https://cdn.test/a.png">`), notChecked: "not requested"},

		{check: "image-no-size", name: "only a width", pages: homeWithBody(`<img src="/a.png" alt="Lake" width="9">`), finds: finds{"/a.png": "image “Lake” in main"}},
		{check: "image-no-size", name: "out of the flow, styled or hidden", nearMiss: true,
			pages: homeWithBody(`<img src="/a.png" style="position:absolute;inset:0"><img src="/b.png" style="width:4em;height:3em"><img src="/c.gif" hidden>`)},
		{check: "image-no-size", name: "both", pages: homeWithBody(`<img src="/a.png" width="9" height="9">` + beacon), nearMiss: true},
	}
}
