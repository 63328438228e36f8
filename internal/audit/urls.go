package audit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func urlChecks() []Check { return slices.Concat(urlParameterChecks(), urlSpellingChecks()) }

func urlSpellingChecks() []Check {
	const renaming = " Change an existing URL only with a 301 redirect from the old one."
	return []Check{
		{
			ID: "url-long", Severity: Notice, Title: "URL is long",
			Why:        "A long address is hard to read and to share, and is cut short in search results.",
			Fix:        "Give new pages a few telling words as their address." + renaming,
			Thresholds: []Threshold{{"url-long", 115, "characters"}},
			logic:      onContentRow(judgeURLLength),
		},
		{
			ID: "url-uppercase", Severity: Notice, Title: "URL has capital letters",
			Why:   "/Boots and /boots are different addresses. People mix them up, and get an error page or a second copy of the page.",
			Fix:   "Write the addresses of new pages in lower case." + renaming,
			logic: onPathPart("capitals in", hasCapitals),
		},
		{
			ID: "url-space", Severity: Notice, Title: "URL has a space",
			Why:   "A space shows as %20, and often breaks the link when it is pasted into an email or a chat.",
			Fix:   "Put hyphens between words." + renaming,
			logic: onPathPart("a space in", func(segment string) bool { return strings.Contains(segment, "%20") }),
		},
		{
			ID: "url-double-slash", Severity: Notice, Title: "URL has two slashes in a row", Touches: TouchesSources,
			Why: "Most servers answer with the same page as for one slash, so search engines find it twice.",
			Fix: "Correct the links. The cause is usually a template that joins an address ending in / to one starting with /.",
			logic: onContentRow(func(r *run, row *urlRow) {
				// A path may hold another URL, as those of archives and proxies do.
				if path := row.URL.Path(); strings.Count(path, "//") > strings.Count(path, "://") {
					r.reportLinked(row, "“//” in the path")
				}
			}),
		},
	}
}

// judgeURLLength counts a letter of any script once, not its escapes. A session id or tracking is its own finding.
func judgeURLLength(r *run, row *urlRow) {
	limit := r.threshold("url-long")
	if float64(len(row.URL)) <= limit || natureOfURL(row.URL).Session != "" || trackingParameter(row.URL) != "" {
		return
	}
	if n := utf8.RuneCountInString(row.URL.Display()); float64(n) > limit {
		r.report(row, "%s", termtext.Count(n, "character"))
	}
}

// onPathPart makes the logic of a check on each segment of a path. Parameters are data, and may be spelt anyhow.
func onPathPart(what string, faulty func(segment string) bool) func(*run) {
	return onContentRow(func(r *run, row *urlRow) {
		for segment := range strings.SplitSeq(row.URL.Path(), "/") {
			if segment, _, _ = strings.Cut(segment, ";"); faulty(segment) && !strings.HasPrefix(segment, "(S(") {
				r.report(row, "%s %s", what, quote(segment))
				return
			}
		}
	})
}

// hasCapitals passes over escapes, whose hexadecimal digits are capitals by convention.
func hasCapitals(segment string) bool {
	for i := 0; i < len(segment); i++ {
		if c := segment[i]; c == '%' {
			i += 2
		} else if 'A' <= c && c <= 'Z' {
			return true
		}
	}
	return false
}
