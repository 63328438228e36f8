package store

import (
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// The extra columns sort URLs as the charts of a summary do, so that each bar has a filter.

// answerOf is the SQL for what a URL answered, given the names of its rows in nodes and responses.
func answerOf(n, r string) string {
	return fmt.Sprintf("CASE %[1]s.state WHEN 'fetched' THEN CAST(%[2]s.status AS TEXT) WHEN 'failed' THEN %[1]s.reason ELSE %[1]s.state END", n, r)
}

func answerColumn() Column {
	return Column{"answer", Text, "Its status, why it failed, `skipped` or `pending`.", answerOf("n", "r")}
}

func findingColumn() Column {
	return Column{"findings", List, "The checks that found something on it.", `(SELECT json_group_array(DISTINCT f.check_id) FROM finding_rows f
		WHERE f.id = n.id AND NOT f.unchecked AND lens_reports(f.check_id, n.id, u.url))`}
}

func indexabilityColumn() Column {
	return Column{"indexability", Text, "`indexable`, or else why not: `disallowed`, `redirect`, `error`, `noindex` or `canonicalized`.", fmt.Sprintf(
		`CASE WHEN n.indexable IS NULL THEN NULL WHEN n.indexable THEN 'indexable' WHEN n.flags & %d THEN 'disallowed'
		WHEN r.status IN (301, 302, 303, 307, 308) OR r.redirect IS NOT NULL THEN 'redirect' WHEN r.status IS NOT 200 OR n.state = 'failed' THEN 'error'
		WHEN n.flags & %d THEN 'noindex' WHEN n.flags & %d THEN 'canonicalized' ELSE 'redirect' END`, page.Disallowed, page.Noindex, page.Canonicalized)}
}

func pageExtras() []Column {
	const states = "`unique`, `duplicate` or `missing`, among the pages whose content counts."
	return []Column{
		indexabilityColumn(),
		{"error", Boolean, "It answered 400 or more, or failed.", "coalesce(r.status, 0) >= 400 OR n.state = 'failed'"},
		{"html", Boolean, "It was read as a web page.", "r.words IS NOT NULL"},
		{"title_state", Text, "Its title is " + states, "title_state(n.id)"},
		{"description_state", Text, "Its description is " + states, "description_state(n.id)"},
		{"title_length", Integer, "The characters of its title.", "length(r.title)"},
		{"description_length", Integer, "The characters of its description.", "length(r.description)"},
	}
}

// everyURLTable has the rows of pages, resources and external together. SQL does not see it.
func everyURLTable() Table {
	return urlTable("all_urls", "The pages, resources and external URLs together.", "", "url",
		append([]Column{
			{"kind", Text, "`page`, `resource` or `external`.", "n.kind"},
			{"indexable", Boolean, "As in `pages`.", "n.indexable"}, flagsColumn(),
		}, inlinkColumns()...)...)
}
