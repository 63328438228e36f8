package store

// sitemapOf is the SQL for the URL of the sitemap with an ID.
func sitemapOf(id string) string { return "(SELECT url FROM sitemap_files WHERE id = " + id + ")" }

func sitemapsTable() Table {
	const read = "s.state IN ('read', 'partial')"
	return Table{
		Name: "sitemaps", Help: "The sitemap and index files that the crawl knows of, read or not.",
		Columns: []Column{
			{"url", Text, "The file.", "s.url"},
			{"source", Text, "What names it: `robots`, `index`, `setting` for `--sitemap`, or `guess` for `/sitemap.xml`.", "s.source"},
			{"parent", Text, "The index that names it.", sitemapOf("s.parent")},
			{"state", Text, "`read`, `partial`, `absent` (the guess found none), `repeat` (redirects make it the same file as another row), `skipped`, `failed` or `pending`.", "s.state"},
			{"status", Integer, "The HTTP status it answered with, after any redirects.", "nullif(s.status, 0)"},
			{"final_url", Text, "Where its redirects end.", "nullif(s.final, '')"},
			{"format", Text, "The form it is written in.", "nullif(s.format, '')"},
			{"bytes", Integer, "The size after decompression.", "iif(" + read + ", s.bytes, NULL)"},
			{"entries", Integer, "The pages it lists, or the sitemaps of an index.", "iif(" + read + ", s.entries, NULL)"},
			{"problems", List, "The codes of the protocol's rules that it breaks. `sitemap check` gives the lines.", "(SELECT json_group_array(value ->> 'code') FROM json_each(s.problems))"},
			{"detail", Text, "Why it was not read whole.", "nullif(s.detail, '')"},
		},
		from: "sitemap_files s", order: "url", status: "status", statusOf: "url",
	}
}

func sitemapURLsTable() Table {
	return Table{
		Name: "sitemap_urls", Help: "Every entry of every sitemap. A URL that is listed twice has two rows.",
		Columns: []Column{
			{"url", Text, "The listed URL, as in `pages`.", "coalesce(u.url, l.written)"},
			{"sitemap", Text, "The file that lists it.", sitemapOf("l.sitemap")},
			{"line", Integer, "The line in that file.", "l.line"},
			{"lastmod", Text, "Its `lastmod`, as written.", "l.lastmod"},
			{"internal", Boolean, "It is on the crawled site. Others are never requested.", "l.id <> 0"},
			{"state", Text, "As in `pages`.", "n.state"},
			{"status", Integer, "The HTTP status it answered with.", "r.status"},
			{"indexable", Boolean, "As in `pages`.", "n.indexable"},
			{"level", Integer, "As in `pages`: null when no followed link leads there.", "n.level"},
			{"inlinks", Integer, "The `<a>` links to it from other pages.", "n.inlinks"},
			{"alternates", List, "Its hreflang annotations, each as the language, a space and the URL.", "(SELECT json_group_array((value ->> 'lang') || ' ' || (value ->> 'url')) FROM json_each(l.alternates))"},
			{"listed_as", Text, "The URL in the file, if `--map-host` or `--strip-param` made it another.", "iif(l.id <> 0, l.written, NULL)"},
		},
		from:  "listings l LEFT JOIN urls u ON u.id = l.id LEFT JOIN nodes n ON n.id = l.id LEFT JOIN responses r ON r.id = l.id",
		order: "sitemap, line, url", shown: "(l.id = 0 OR lens_shows(l.id))", status: "status", statusOf: "url",
	}
}
