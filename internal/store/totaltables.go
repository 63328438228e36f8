package store

import "slices"

// pageTotals are the columns of a table that sums pages up.
func pageTotals() []Column {
	return []Column{
		{"pages", Integer, "Its rows in `pages`.", "count(*)"},
		{"fetched", Integer, "Those that answered.", "count(*) FILTER (WHERE state = 'fetched')"},
		{"indexable", Integer, "Those that are indexable.", "count(*) FILTER (WHERE indexable)"},
		{"redirects", Integer, "Those that redirect.", "count(redirect_to)"},
		{"errors", Integer, "Those that answered 400 or more, or failed.", "count(*) FILTER (WHERE status >= 400 OR state = 'failed')"},
		{"skipped", Integer, "Those that a rule kept from being requested.", "count(*) FILTER (WHERE state = 'skipped')"},
		{"pending", Integer, "Those that the crawl stopped before.", "count(*) FILTER (WHERE state = 'pending')"},
		{"mean_words", Real, "The mean words of main text.", "round(avg(words), 1)"},
		{"mean_inlinks", Real, "The mean of `inlinks`.", "round(avg(inlinks), 1)"},
		{"mean_link_score", Real, "The mean link score.", "round(avg(link_score), 1)"},
		{"mean_load_ms", Real, "The mean load time.", "round(avg(load_ms), 1)"},
	}
}

func levelsTable() Table {
	return Table{
		Name: "levels", Help: "The pages at each level.",
		Columns: append([]Column{{"level", Integer, "Clicks from the entry page.", "level"}}, pageTotals()...),
		from:    "pages", where: "level IS NOT NULL", groupBy: "level", order: "level",
	}
}

func groupsTable() Table {
	return Table{
		Name: "groups", Help: "The pages in each URL group. It is empty without groups.",
		Columns: slices.Concat([]Column{{"name", Text, "The group.", "group_name"}}, pageTotals(), []Column{
			{"mean_level", Real, "The mean level.", "round(avg(level), 1)"},
		}),
		from: "pages", where: "group_name IS NOT NULL", groupBy: "group_name", order: "pages DESC, name",
	}
}

func parametersTable() Table {
	count := func(condition string) string { return "count(DISTINCT p.url) FILTER (WHERE " + condition + ")" }
	return Table{
		Name: "parameters", Help: "The parameters in the URLs of pages.",
		Columns: []Column{
			{"name", Text, "The parameter, decoded.", "j.value ->> 0"},
			{"urls", Integer, "The rows of `pages` that have it.", "count(DISTINCT p.url)"},
			{"distinct_values", Integer, "The different values it has.", "count(DISTINCT j.value ->> 1)"},
			{"paths", Integer, "The different paths it is used on.", "count(DISTINCT url_path(p.url))"},
			{"fetched", Integer, "Its URLs that answered.", count("p.state = 'fetched'")},
			{"indexable", Integer, "Its URLs that are indexable.", count("p.indexable")},
			{"canonicalized", Integer, "Its URLs whose canonical is another.", count("p.canonical <> p.url")},
			{"example", Text, "One of its URLs.", "min(p.url)"},
		},
		from: "pages p, json_each(url_parameters(p.url)) j", where: "(instr(p.url, '?') OR instr(p.url, ';'))",
		groupBy: "j.value ->> 0", order: "urls DESC, name",
	}
}

func paceTable() Table {
	return Table{
		Name: "pace", Help: "The pace on the entry page's host over the crawl.",
		Columns: []Column{
			{"elapsed_seconds", Real, "The time spent crawling until then.", "round(seconds, 3)"},
			{"sampled_at", Time, "The moment.", timeOf("at")},
			{"parallel", Integer, "The limit on parallel requests.", "parallel"},
			{"urls_per_second", Real, "Requests a second since the row before.", "round(rate, 1)"},
			{"response_ms", Real, "The median time to first byte of the latest pages.", "response_us / 1000.0"},
			{"state", Text, "What bounds the pace.", "state"},
		},
		from: "pace_samples", order: "elapsed_seconds",
	}
}
