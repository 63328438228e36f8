package store

import (
	"fmt"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

const urlJoin = "nodes n JOIN urls u USING (id) LEFT JOIN responses r USING (id)"

// urlTable is a table with a row for each URL of one kind.
func urlTable(name, help, where, order string, own ...Column) Table {
	first := []Column{
		{"url", Text, "The URL, normalised and without fragment.", "u.url"},
		{"state", Text, "`fetched`, `skipped`, `failed` or `pending`.", "n.state"},
		{"reason", Text, "Why it was skipped or failed.", "n.reason"},
		{"status", Integer, "The HTTP status it answered with.", "r.status"},
		{"content_type", Text, "The media type, without parameters.", "r.content_type"},
		{"redirect_to", Text, "Where it redirects, by status, by an instant refresh or by script.", urlOf("r.redirect")},
	}
	last := []Column{
		{"bytes", Integer, "The size after decompression; the declared length if it was not downloaded.", "r.bytes"},
		{"ttfb_ms", Real, "From sending the request to the first byte of the answer.", "r.ttfb_us / 1000.0"},
		{"load_ms", Real, "From sending the request to the last byte read.", "r.load_us / 1000.0"},
		{"found_on", Text, "The URL before it on its shortest route, or else one that refers to it.", urlOf("n.parent")},
		{"detail", Text, "The deciding setting or robots.txt line, or what went wrong.", "coalesce(n.detail, r.detail)"},
		{"requested_at", Time, "When it was requested.", timeOf("r.at")},
	}
	return Table{
		Name: name, Help: help, Columns: slices.Concat(first, own, last), Extras: []Column{answerColumn(), findingColumn()},
		from: urlJoin, where: where, order: order, shown: "lens_shows(n.id)", status: "status", statusOf: "url",
	}
}

func flagsColumn() Column {
	return Column{"flags", List, "Yes-or-no facts, such as `noindex`.", "flag_list(n.flags)"}
}

func inlinkColumns() []Column {
	return []Column{
		{"inlinks", Integer, "The `<a>` links to it from other pages.", "n.inlinks"},
		{"unique_inlinks", Integer, "The pages that have such a link.", "n.unique_inlinks"},
	}
}

// ExtractedColumns returns the columns of one --extract: its first match, and all of them.
func ExtractedColumns(name string) []Column {
	path := `'$.extracted."` + name + `"`
	return []Column{
		{name, Text, "The first match.", "(SELECT facts ->> " + path + "[0]' FROM details WHERE id = n.id)"},
		{name + "_all", List, "Every match.", "(SELECT coalesce(facts -> " + path + "', '[]') FROM details WHERE id = n.id AND r.words IS NOT NULL)"},
	}
}

func pagesTable(extracted []string) Table {
	t := urlTable("pages", "Every internal URL that is not a resource, requested or not.", "n.kind = 'page'", "level NULLS LAST, url",
		slices.Concat([]Column{
			{"level", Integer, "The fewest clicks from the entry page. A redirect costs none. Null when no followed link leads there.", "n.level"},
			{"directories", Integer, "The directories in the path: `/a` has 0, `/a/` and `/a/b` have 1.", "n.directories"},
			{"title", Text, "The first title.", "r.title"},
			{"description", Text, "The first meta description.", "r.description"},
			{"h1", Text, "The first `h1`.", "r.h1"},
			{"lang", Text, "The `lang` of the `html` element.", "r.lang"},
			{"canonical", Text, "The canonical that a search engine would accept.", "r.canonical"},
			{"words", Integer, "The words of main text.", "r.words"},
			{"indexable", Boolean, "It answered 200, is not disallowed, has no noindex or instant refresh, and its canonical is absent or itself. Null when the crawl cannot tell.", "n.indexable"},
			flagsColumn(),
		}, inlinkColumns(), []Column{
			{"outlinks_internal", Integer, "Its `<a>` links to the site.", "n.outlinks_internal"},
			{"outlinks_external", Integer, "Its `<a>` links to other sites.", "n.outlinks_external"},
			{"link_score", Real, "PageRank over followed links, on a logarithmic scale from 0 to 100.", "n.link_score"},
			{"transferred_bytes", Integer, "The size on the wire.", "r.transferred"},
			{"group_name", Text, "Its URL group; null without groups.", "lens_group(n.id)"},
		}, renderingColumns())...)
	t.Extras = append(pageExtras(), t.Extras...)
	for _, name := range extracted {
		t.Columns = append(t.Columns, ExtractedColumns(name)...)
	}
	return t
}

// renderingColumns read a page's facts only if it was rendered, so that they cost other crawls nothing.
func renderingColumns() []Column {
	rendered := fmt.Sprintf("n.flags & %d != 0", page.Rendered)
	fromFacts := func(value string) string {
		return "CASE WHEN " + rendered + " THEN (SELECT " + value + " FROM details WHERE id = n.id) END"
	}
	raw := func(name string) string {
		return fromFacts("nullif(coalesce(facts ->> '$.rendering.raw." + name + "', r." + name + "), '')")
	}
	return []Column{
		{"rendered", Boolean, "It was read in a browser, under `--render`. The columns above then describe the rendered page; without it those below are null.", rendered},
		{"render_ms", Integer, "How long it took to settle in the browser. No part of `load_ms`.", fromFacts("facts ->> '$.rendering.millis'")},
		{"raw_title", Text, "The title before scripts ran.", raw("title")},
		{"raw_description", Text, "The description before scripts ran.", raw("description")},
		{"raw_h1", Text, "The first `h1` before scripts ran.", raw("h1")},
		{"raw_canonical", Text, "The canonical before scripts ran.", raw("canonical")},
		{"raw_words", Integer, "The words of main text before scripts ran.", fromFacts("facts ->> '$.rendering.raw.words'")},
		{"js_errors", Integer, "The errors that no script caught. Only the first few are counted.", fromFacts("coalesce(json_array_length(facts, '$.rendering.errors'), 0)")},
	}
}

func resourcesTable() Table {
	return urlTable("resources", "The site's images, scripts, styles and media.", "n.kind = 'resource'", "url",
		Column{"type", Text, "The type of the link that led to it.", linkTypeName("n.via")},
		Column{"used_by", Integer, "The URLs that refer to it.", "n.referrers"},
		flagsColumn())
}

func externalTable() Table {
	return urlTable("external", "The URLs on other sites that the site refers to.", "n.kind = 'external'", "url",
		slices.Concat([]Column{
			{"host", Text, "Its host.", "url_host(u.url)"},
			{"type", Text, "The type of the link that led to it.", linkTypeName("n.via")},
		}, inlinkColumns(), []Column{flagsColumn()})...)
}

func redirectsTable() Table {
	return Table{
		Name: "redirects", Help: "Every redirect hop, by status, by an instant refresh or by script.",
		Columns: slices.Concat([]Column{
			{"url", Text, "The URL that redirects.", "u.url"},
			{"status", Integer, "Its status; 200 for an instant refresh or a script.", "r.status"},
			{"redirect_to", Text, "The next URL.", urlOf("r.redirect")},
			{"final_url", Text, "Where the chain ends. Null in a loop.", urlOf("n.final")},
			{"final_status", Integer, "What that answered.", "(SELECT status FROM responses WHERE id = n.final)"},
			{"hops", Integer, "The redirects from here to there.", "n.hops"},
			{"loop", Boolean, "The chain never ends.", "n.final IS NULL"},
		}, inlinkColumns(), []Column{
			{"type", Text, "`http`, `refresh` or `script`.", fmt.Sprintf(
				"CASE WHEN n.flags & %d THEN 'script' WHEN r.status IN (301, 302, 303, 307, 308) THEN 'http' ELSE 'refresh' END", page.ScriptRedirect)},
		}),
		from: urlJoin, where: "r.redirect IS NOT NULL", order: "url", shown: "lens_shows(n.id)",
	}
}
