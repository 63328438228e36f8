package tables

import (
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

// tab is a table as the screen offers it, with the columns that it opens with.
type tab struct{ table, title, columns string }

func tabs() []tab {
	return []tab{
		{"pages", "Pages", "url status indexability title level inlinks words load_ms"},
		{"resources", "Resources", "url status type content_type bytes used_by"},
		{"external", "External", "url status type inlinks redirect_to"},
		{"all_urls", "All URLs", "url kind state status reason inlinks"},
		{"links", "Links", "source target target_status anchor type position follow"},
		{"redirects", "Redirects", "url status type redirect_to final_url final_status hops inlinks"},
		{"findings", "Findings", "severity check url evidence"},
		{"duplicates", "Duplicates", "check first_url url evidence"},
		{"levels", "Levels", "level pages fetched indexable redirects errors mean_words mean_inlinks mean_load_ms"},
		{"groups", "Groups", "name pages indexable redirects errors mean_level mean_words mean_inlinks mean_load_ms"},
		{"parameters", "Parameters", "name urls distinct_values paths indexable canonicalized example"},
		{"sitemaps", "Sitemaps", "url source state status entries bytes problems"},
		{"sitemap_urls", "Sitemap URLs", "url status indexable level inlinks lastmod sitemap"},
		{"pace", "Pace", "elapsed_seconds sampled_at parallel urls_per_second response_ms state"},
	}
}

func tabOf(table string) (tab, bool) {
	all := tabs()
	at := slices.IndexFunc(all, func(t tab) bool { return t.table == table })
	return all[max(at, 0)], at >= 0
}

// shownColumns returns the columns that a query names, or else its table's usual ones with those that tell
// why a row matches and where it sorts.
func shownColumns(t store.Table, q store.Query) []string {
	if len(q.Columns) > 0 {
		return q.Columns
	}
	own, _ := tabOf(t.Name)
	names, telling := strings.Fields(own.columns), []string{strings.TrimPrefix(q.Sort, "-")}
	for _, f := range q.Filters {
		switch text, ofText := strings.CutSuffix(f.Column, "_state"); {
		case ofText:
			telling = append(telling, text)
		case f.Column == "reason", f.Value == "skipped", f.Value == "failed":
			telling = append(telling, "reason", "detail")
		case f.Op != store.Eq && f.Op != store.Empty:
			telling = append(telling, f.Column)
		}
	}
	for _, name := range telling {
		if c, err := t.Column(name); err == nil && !slices.Contains(names, c.Name) {
			names = append(names, c.Name)
		}
	}
	return names
}

// label returns a column's name as a heading.
func label(column string) string {
	switch column {
	case "":
		return ""
	case "group_name":
		return "Group"
	case "js_errors":
		return "JavaScript errors"
	case "lang":
		return "Language"
	case "outlinks_internal":
		return "Internal links"
	case "outlinks_external":
		return "External links"
	}
	words := strings.NewReplacer("_ms", " (ms)", "ttfb", "first byte", "url", "URL", "html", "HTML", "h1", "H1", "_", " ").Replace(column)
	return strings.ToUpper(words[:1]) + words[1:]
}

// help returns a column's or table's description without its Markdown.
func help(text string) string { return strings.ReplaceAll(text, "`", "") }

func operators() []choice {
	return []choice{
		{Value: string(store.Has), Text: "contains"}, {Value: string(store.Lacks), Text: "does not contain"},
		{Value: string(store.Eq), Text: "is"}, {Value: string(store.Ne), Text: "is not"}, {Value: string(store.Starts), Text: "starts with"},
		{Value: string(store.Ge), Text: "is at least"}, {Value: string(store.Le), Text: "is at most"},
		{Value: string(store.Gt), Text: "is over"}, {Value: string(store.Lt), Text: "is under"},
		{Value: string(store.Empty), Text: "is empty"}, {Value: string(store.Set), Text: "is not empty"},
	}
}

// choice is an option or a checkbox.
type choice struct {
	Value, Text, Help string
	// Ops are the operators that a column takes, with spaces between them.
	Ops    string
	Chosen bool
}
