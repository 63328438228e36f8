package audit_test

import "github.com/crawlgauge/crawlgauge/internal/sitetest"

func withJSONLD(blocks ...string) (p sitetest.Page) {
	for _, block := range blocks {
		p.Head += `<script type="application/ld+json">` + block + `</script>`
	}
	return p
}

func markupFixtures() []fixture {
	return []fixture{
		{check: "jsonld-invalid", name: "where it breaks", pages: fromHome(sitetest.Pages{
			"/comma": withJSONLD(`{}`, "{\n\"name\": \"Zoë\",}"), "/quote": withJSONLD(`{"name": "A 15" screen"}`), "/line": withJSONLD("{\"a\": \"b\nc\"}"),
			"/cut": withJSONLD(`{"name": "Boots"`), "/two": withJSONLD(`{}{}`), "/curly": withJSONLD(`“name”`),
		}), finds: finds{
			"/comma": `block 2 of 2 breaks at line 2, column 15: unexpected “}” after “{ "name": "Zoë",”`, "/quote": "column 17: unexpected “s”",
			"/line": "unexpected line break", "/cut": "ends too soon", "/two": "column 3", "/curly": "column 1: unexpected ““”",
		}},
		{check: "jsonld-invalid", name: "valid, wrapped or empty", nearMiss: true, pages: sitetest.Pages{"/": withJSONLD(
			`{"name": "A &amp; B <\/b>"}`, `[{}]`, " ", "//<![CDATA[\n{}\n//]]>", "/*<![CDATA[*/{}/*]]>*/", "<!-- {} -->", "\uFEFF{}")}},

		{check: "open-graph-missing", name: "nothing to show", pages: fromHome(sitetest.Pages{"/a": {}, "/b": {Head: `<meta property="og:locale" content="en_GB">`}}),
			finds: finds{"/a": "og:title", "/b": "og:image"}},
		{check: "open-graph-missing", name: "a title or a picture", nearMiss: true, pages: fromHome(sitetest.Pages{
			"/a": {Head: `<meta property="og:title" content="Boots">`}, "/b": {Head: `<meta name="og:image" content="{origin}/b.png">`},
		})},
	}
}
