package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// judgeFilterMixes counts only URLs with several filters: a lone unknown parameter may name a product. Mixes that
// ran into a trap limit are left to crawl-trap.
func judgeFilterMixes(r *run) {
	listings := urlsBy(r, isOfferedToRobots, func(row *urlRow) uint64 {
		if n := natureOfURL(row.URL); n.Filters > 1 && n.Session == "" && trackingParameter(row.URL) == "" && !row.repeated {
			return n.Listing
		}
		return 0
	})
	for key, rows := range listings {
		if float64(len(rows)) <= r.threshold("parameter-explosion") || slices.ContainsFunc(rows, func(row *urlRow) bool { return row.Reason == page.InTrap }) {
			continue
		}
		names := map[string]bool{}
		for _, row := range rows {
			for name := range row.URL.Params() {
				names[name] = true
			}
		}
		listing := rows[0]
		if bare := r.find(withoutQuery(listing.URL)); bare != nil && scope.NatureOf(bare.URL).Listing == key {
			listing = bare
		}
		r.report(listing, "%s mix the parameters %s, such as %s", termtext.Count(len(rows), "crawlable URL"),
			quote(strings.Join(slices.Sorted(maps.Keys(names)), ", ")), rows[0].URL)
	}
}

func withoutQuery(u weburl.URL) weburl.URL {
	bare, _, _ := strings.Cut(string(u), "?")
	return weburl.URL(bare)
}

func judgeParameterOrder(r *run) {
	for _, rows := range sharing(r.rows[1:], func(row *urlRow) uint64 {
		if !row.content || !strings.Contains(row.URL.Query(), "&") {
			return 0
		}
		r.judge()
		return keyOf(inParameterOrder(row))
	}) {
		slices.SortFunc(rows, byProminence)
		for _, row := range rows[1:] {
			r.reportLinked(row, "the same parameters as %s", rows[0].URL)
		}
	}
}

// inParameterOrder keeps the order among the values of one name, which may be meant.
func inParameterOrder(row *urlRow) string {
	pairs := strings.Split(row.URL.Query(), "&")
	slices.SortStableFunc(pairs, func(a, b string) int {
		a, _, _ = strings.Cut(a, "=")
		b, _, _ = strings.Cut(b, "=")
		return strings.Compare(a, b)
	})
	return string(withoutQuery(row.URL)) + "?" + strings.Join(pairs, "&")
}

// judgeSiteSearch reports each search once, on its most prominent results page.
func judgeSiteSearch(r *run) {
	type search struct {
		page      weburl.URL
		parameter string
	}
	searches := urlsBy(r, isContent, func(row *urlRow) search {
		if name := r.searchParameter(row); name != "" {
			return search{withoutQuery(row.URL), name}
		}
		return search{}
	})
	for s, rows := range searches {
		r.reportLinked(rows[0], "indexable results for the parameter %s%s", quote(s.parameter), inSoManyURLs(len(rows)))
	}
}

// searchParameter names the parameter that holds the words searched for. Short names have other uses too, such as
// Drupal's q for the path, so the page must also call itself a search.
func (s *site) searchParameter(row *urlRow) string {
	if row.URL.Query() == "" {
		return ""
	}
	for name, value := range row.URL.Params() {
		if value == "" {
			continue
		}
		switch strings.ToLower(name) {
		case "search", "search_query", "searchterm", "search_term", "searchword", "searchtext", "ssearch", "suche", "suchbegriff":
			return name
		case "q", "s", "k", "query", "keyword", "keywords", "keys", "term", "text":
			says := s.textsOf(row)
			about := strings.ReplaceAll(strings.ToLower(row.URL.Path()+" "+says.Title+" "+says.H1), "research", "")
			if containsAnyOf(about, "search", "results for", "suche", "suchergebnis", "recherche", "busca", "búsqueda", "ricerca",
				"zoek", "szukaj", "поиск", "検索", "搜索", "검색") {
				return name
			}
		}
	}
	return ""
}
