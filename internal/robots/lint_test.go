package robots

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const (
	everyone = "User-agent: *\n"
	mapLine  = "\nSitemap: https://shop.test/sitemap.xml\n"
)

// found lists problems as "severity code lines".
func found(body string) string {
	var all []string
	for _, p := range Lint(Parse([]byte(body))) {
		all = append(all, strings.TrimSpace(fmt.Sprint(p.Severity, " ", p.Code, " ", strings.Trim(fmt.Sprint(p.Lines), "[]"))))
	}
	return strings.Join(all, "; ")
}

func TestLintOfSingleLines(t *testing.T) {
	for want, lines := range map[string][]string{
		"": {
			"Disallow:", "Disallow: /*?price=*", "Disallow: *.pdf$", "Disallow: /a # why", "Disallow: /a#no longer sold", "Disallow: /My Files/",
			"Disallow: /$metadata", "Disallow: /.*", "Disallow: /*?tx_shop[page]=", "Disallow: /*,*", "Disallow: /größe", "Disallow: /(S(*))/",
			"Content-Signal: search=yes", "Clean-param: ref /", "Crawl-delay: 0,5", "\u00a0", bom + "# joined", "Disallow: /a #" + strings.Repeat("x", MaxLineBytes),
		},
		"warning typo 2":                  {"Dissallow: /a", "Disallowed: /a", "Crawl_delay: 1", "Site-map: https://shop.test/a.xml"},
		"error typo 2":                    {"Alow: /a", "Dsiallow: /a", "Dis-allow: /a", "User_agent: bot", "Sitmap: https://shop.test/a.xml"},
		"warning missing-colon 2":         {"Disallow /a"},
		"error missing-colon 2":           {"Disallow /a /b", "Disallow/a", "Disallow=/a", "Sitemap https://shop.test/a.xml"},
		"warning invalid-line 2":          {"/private/", "keep these out of search", "https://shop.test/sitemap.xml", "<b>Warning</b>: no such file"},
		"warning unsupported-key 2":       {"Noindex: /a"},
		"notice unsupported-key 2":        {"Host: shop.test"},
		"notice unknown-key 2":            {"Llms: /llms.txt"},
		"error never-matches 2":           {"Disallow: admin/", "Disallow: https://shop.test/a", "Allow: ?p=", `Disallow: "/a"`},
		"warning never-matches 2":         {"Disallow: /a /b", "Disallow: /a/,/b/", "Disallow: /a Disallow: /b"},
		"warning misused-wildcard 2":      {`Disallow: /*\.pdf$`, "Disallow: /*.(pdf|doc)", "Disallow: /*.pdf$*"},
		"warning not-utf-8 2":             {"Disallow: /gr\xF6\xDFe"},
		"warning hash-in-pattern 2":       {"Disallow: /help#top"},
		"error bom-inside 2":              {bom + "Disallow: /a"},
		"error invisible-character 2":     {"Disallow:\u00a0/a", "Disallow: /a\u200b", "\u200bDisallow: /a"},
		"warning line-cut 2":              {"Disallow: /" + strings.Repeat("a", MaxLineBytes)},
		"error sitemap-not-absolute 2":    {"Sitemap: /sitemap.xml", "Sitemap: shop.test/sitemap.xml", "Sitemap: //shop.test/a.xml"},
		"warning crawl-delay-invalid 2":   {"Crawl-delay: slow"},
		"notice crawl-delay-excessive 2":  {"Crawl-delay: 10"},
		"warning crawl-delay-excessive 2": {"Crawl-delay: 30"},
		"warning invalid-agent 2":         {"User-agent: a, b", "User-agent: *bot", "User-agent:"},
		"notice invalid-agent 2":          {"User-agent: Mozilla/5.0 (compatible; Googlebot/2.1)"},
		"error invalid-line 2":            {"User-agent: * Disallow: /a"},
		"error blocks-all 2":              {"Disallow: /", "Disallow: *", "Disallow: /*"},
		"warning blocks-home 2":           {"Disallow: /$"},
		"warning blocks-scripts-styles 2": {"Disallow: /*.js$", "Disallow: *.css", "Disallow: /wp-includes/", "Disallow: /skin", "Disallow: /wp-*", "Disallow: /*/js/*"},
	} {
		for _, line := range lines {
			if got := found(everyone + line + mapLine); got != want {
				t.Errorf("%.60q: got %q, want %q", line, got, want)
			}
		}
	}
}

func TestLintOfLinesTogether(t *testing.T) {
	const cart = everyone + "Disallow: /cart\n"
	for body, want := range map[string]string{
		"Disallow: /a\nAllow: /b\n" + cart:                                                 "error outside-group 1 2",
		"Usr-agent: *\nDisallow: /a":                                                       "error typo 1",
		bom + bom + cart:                                                                   "error bom-inside 1",
		cart + "Allow: /cart":                                                              "warning shadowed 2",
		everyone + "Allow: /a\nDisallow: /a*":                                              "warning shadowed 2",
		everyone + "Allow: /a.pdf$\nDisallow: /*a*.pdf$":                                   "warning shadowed 2",
		everyone + "Allow: /a.pdf\nDisallow: /*a*.pdf$":                                    "",
		everyone + "Allow: /\n\n" + everyone + "Disallow: /":                               "warning shadowed 5",
		everyone + "Allow: /\nDisallow: /a\nDisallow: /a/b\nAllow: /a/b/c":                 "",
		"User-agent: a\nUser-agent: b\nDisallow: /x\nUser-agent: a\nAllow: /x":             "",
		cart + "Disallow: /cart":                                                           "notice duplicate-rule 3",
		everyone + "Crawl-delay: 1\n\nUser-agent: GreedyBot\nDisallow: /":                  "error blocks-all 5; warning groups-joined 1",
		everyone + "Crawl-delay: 1\n\n" + cart:                                             "",
		"User-agent: a\n\n# and\nUser-agent: b\nDisallow: /":                               "",
		cart + "User-agent: Googlebot\nDisallow: /b":                                       "warning drops-star-rules 3",
		cart + "User-agent: Googlebot\nAllow: /":                                           "warning drops-star-rules 3",
		cart + "User-agent: Googlebot\nAllow: /cart":                                       "",
		cart + "User-agent: Googlebot\nDisallow: /ca":                                      "",
		cart + "User-agent: Googlebot\n" + cart:                                            "",
		cart + "User-agent: AhrefsBot\nCrawl-delay: 60":                                    "notice drops-star-rules 3",
		cart + "User-agent: GPTBot\nDisallow: /":                                           "",
		cart + "User-agent: AdsBot-Google\nDisallow: /b":                                   "",
		cart + "User-agent: Bingbot\nDisallow: /":                                          "error blocks-all 4",
		everyone + "Disallow: /\nAllow: /$":                                                "",
		everyone + "Disallow: /\nAllow: /blog/":                                            "warning blocks-home 2",
		everyone + "Disallow: /\nUser-agent: Googlebot\nUser-agent: Bingbot\nDisallow:":    "notice blocks-all 2",
		everyone + "Disallow: /themes/\nAllow: /themes/*.css$\nAllow: /themes/*.js$":       "",
		"<!DOCTYPE html>\n<html><style>\nbody {\nmargin: 0;\n}</style>\n<p>Not found here": "error html-page",
		"<br />\n" + cart: "warning invalid-line 1",
	} {
		if got := found(body + mapLine); got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

func TestLintOfWholeFiles(t *testing.T) {
	wide := strings.Join(strings.Split(everyone+"Disallow: /", ""), "\x00") + "\x00"
	for body, want := range map[string]string{
		"":                                       "notice no-sitemap",
		everyone + "Disallow: /":                 "error blocks-all 2",
		"\x1F\x8B\x08\x00\x00\x00\x00\x00\n\x03": "error not-text",
		"{\\rtf1\n" + everyone + "Disallow: /a\\\n}": "error not-text",
		wide:              "error utf-16",
		"\xFF\xFE" + wide: "error utf-16",
		everyone + strings.Repeat("# filler\n", MaxBytes/9+1) + mapLine: "warning too-large",
	} {
		if got := found(body); got != want {
			t.Errorf("%.40q: got %q, want %q", body, got, want)
		}
	}
}

// The files have the shapes of those that these systems write.
func TestLintIsQuietOnWhatCommonSystemsWrite(t *testing.T) {
	disallow := func(paths string) string {
		return "Disallow: " + strings.Join(strings.Fields(paths), "\nDisallow: ") + "\n"
	}
	wordPress := everyone + disallow("/wp-content/uploads/wc-logs/ /*?add-to-cart= /*?*add-to-cart= /wp-admin/ /?s=") + "Allow: /wp-admin/admin-ajax.php\n"
	shop := disallow("/admin /cart /checkouts/ /checkout /collections/*sort_by* /collections/*+* /collections/*%2B* /collections/*%2b* " +
		"*/collections/*filter*&*filter* /*?*oseid=* /cdn/wpm/*.js /products/*-[a-f0-9][a-f0-9]-remote")
	for name, body := range map[string]string{
		"WordPress with Yoast": wordPress + "# START YOAST BLOCK\n" + everyone + "Disallow:\n",
		"Cloudflare":           everyone + "Content-Signal: search=yes,ai-train=no\nAllow: /\n\nUser-agent: GPTBot\nDisallow: /\n\nUser-agent: Google-Extended\nDisallow: /\n\n" + wordPress,
		"Magento":              everyone + disallow("/index.php/ /*? /checkout/ /app/ /lib/ /*.php$ /pkginfo/ /report/ /var/ /catalog/ /customer/ /*SID="),
		"Shopware":             everyone + "Allow: /\n" + disallow("/*? /account/ /widgets/") + "Allow: /*theme/\nAllow: /media/*?ts=\n",
		"Shopify": everyone + shop + "User-agent: adsbot-google\n" + disallow("/checkout") + "User-agent: Nutch\nDisallow: /\n" +
			"User-agent: AhrefsBot\nCrawl-delay: 10\n" + shop + "User-agent: MJ12bot\nCrawl-delay: 10\n\nUser-agent: Pinterest\nCrawl-delay: 1\n",
	} {
		problems := Lint(Parse([]byte(body + mapLine)))
		if len(problems) > 2 || slices.ContainsFunc(problems, func(p Problem) bool { return p.Severity != Notice }) {
			t.Errorf("%s: %s", name, found(body+mapLine))
		}
	}
}
