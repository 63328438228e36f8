package demosite

// flaw is something wrong with the shop on purpose.
type flaw struct {
	check string // the audit check that reports it
	path  string // the URL at fault
	in    edition
	plant planter // nil where the flaw follows from the row above
}

// flaws lists all that is planted: the tests crawl the served shop and require exactly these and no others.
// The audit also reports, rightly, the layered navigation and the lack of HSTS.
func flaws() []flaw {
	return []flaw{
		{"status-4xx", "/stockists/", today, linkedFromFooter("Stockists")},
		{"status-4xx", "/guides/winter-layers/", always, linkedFrom("Layering for winter", "/guides/", "/jackets/")},
		{"status-4xx", discontinued, today, linkedFrom("Quinag Trail Shoe", "/guides/fitting-boots/")},
		{"status-4xx", "/catalogue.pdf", lastMonth, linkedFrom("Printed catalogue", "/about/")},
		{"status-5xx", "/gift-cards/", today, all(failing, linkedFrom("Gift cards", "/", "/delivery/"))},
		{"resource-broken", "/media/1205.svg", today, pictureLost},
		{"blocked-by-robots", basketPath, always, disallowed(accountFolder)},
		{"blocked-by-robots", accountFolder + "sign-in/", always, nil},

		{"redirect-chain", "/sale/", always,
			all(redirected("/offers/", "/jackets/"), linkedFrom("Jacket sale", "/", "/about/"))},
		{"redirect-loop", "/size-guide/", today,
			all(redirected("/sizing/", "/size-guide/"), linkedFrom("Size guide", "/footwear/", "/returns/"))},

		{"title-missing", "/stoves/errigal-cook-system/", today, titled("")},
		{"title-missing", "/lighting/pillar-clip-light/", lastMonth, titled("")},
		{"title-duplicate", "/rucksacks/slioch-daypack/", always, titled("Daypack for Hill Walking" + titleSuffix)},
		{"title-duplicate", "/rucksacks/brandon-daypack/", always, titled("Daypack for Hill Walking" + titleSuffix)},
		{"title-long", "/jackets/wetherlam-rain-jacket/", always,
			titled("Rain Jacket, Waterproof and Breathable, for Walking, Hiking and Trekking" + titleSuffix)},
		{"description-missing", "/terms/", always, described("")},
		{"description-missing", "/sleeping-mats/cadair-air-mat/", always, described("")},
		{"description-missing", "/guides/packing-a-rucksack/", lastMonth, described("")},
		{"description-duplicate", "/lighting/grasmoor-head-torch/", always, described(stockDescription)},
		{"description-duplicate", "/lighting/cnicht-head-torch/", always, described(stockDescription)},
		{"description-long", "/footwear/", always,
			described(stockDescription + " Sandals, trail shoes, walking boots and winter boots in half sizes and two widths, for every path.")},
		{"h1-missing", "/returns/", lastMonth, edited(func(p *page) { p.Heading = "" })},

		{"noindex", "/jackets/pillar-fleece-jacket/", today, edited(func(p *page) { p.NoIndex = true })},
		{"sitemap-url-nonindexable", "/jackets/pillar-fleece-jacket/", today, nil},
		{"canonical-broken", "/stoves/harter-pocket-stove/", today, canonicalTo("/products/harter-pocket-stove/")},
		{"canonical-to-redirect", "/sleeping-mats/lomond-snow-mat/", always, canonicalToOldAddress},
		{"hreflang-no-return", "/tents/pillar-dome-tent/", always, translationSilent},

		{"content-near-duplicate", "/shipping/", always,
			all(copyOfDelivery, linkedFrom("Shipping", "/terms/", "/returns/"))},
		{"content-near-duplicate", "/delivery/", always, nil},
		{"content-thin", "/contact/", always, nil}, // written that way in content/articles
		{"orphan", "/spring-meet/", always, nil},   // likewise: no article links it
		{"level-deep", "/rucksacks/errigal-trekking-pack-mk-1/", always,
			behindOlderModels("/rucksacks/errigal-trekking-pack/")},
		{"single-inlink", "/rucksacks/errigal-trekking-pack-mk-1/", always, nil},

		{"image-alt-missing", "/tents/tryfan-solo-tent/", always, edited(func(p *page) { p.NoAlt = true })},
		{"image-alt-missing", "/footwear/siabod-walking-boot/", lastMonth, edited(func(p *page) { p.NoAlt = true })},
		{"jsonld-invalid", "/sleeping-bags/kinder-summer-bag/", today, edited(func(p *page) { p.brokenJSONLD = true })},
		{"response-slow", "/tents/cadair-mountain-tent/", always, slow},
		{"response-slow", "/stoves/page/2/", today, slow},
		{"response-slow", "/guides/first-wild-camp/", today, slow},
	}
}

const stockDescription = "Order online from Tarn & Tor, with free delivery over £60 and sixty days to change your mind."
