package scope

import (
	"regexp"
	"strings"
)

// Outside a calendar, dates in these years are taken for an archive's and are not counted; there are only so
// many of them. The bounds are fixed because a verdict must not change with the day a crawl is read.
const firstArchiveYear, lastArchiveYear = "1990", "2039"

var (
	// plainDate has a month of two digits, so that /thread/2345/7 is not one.
	plainDate = regexp.MustCompile(`\b((?:19|20)\d\d)[-/](?:0[1-9]|1[0-2]|[Ww]\d\d)(?:[-/][0-3]?\d)?\b`)
	// eventDate is for paths that speak of events, where a number alone is an event's id.
	eventDate = regexp.MustCompile(`\b(?:19|20)\d\d[-/][Ww]?\d\d?(?:[-/]\d\d?)?\b|\b\d\d?[-.]\d\d?[-.](?:19|20)\d\d\b`)
	// calendarDate is a date or a counter right after a word for a calendar or one of its views.
	calendarDate = regexp.MustCompile(`(?i)(\b(?:cal|calendar|kalender|day|week|month|year|woche|monat|maand)/)-?\d+(?:[-/]\d\d?){0,2}\b`)

	eventWord   = regexp.MustCompile(`(?i)calendar|kalender|\b(?:cal|events?|agenda|schedule|booking|availability|termine?|veranstaltungen|evenementen)\b`)
	archiveWord = regexp.MustCompile(`(?i)archi[ve]|\b(?:blog|news|nieuws|nachrichten)\b`)
)

// calendar returns the path and query with a * for each date, or "" if the URL is no page of a calendar.
// An article's slug or id stays in, which makes each dated article a calendar of one page.
func (f *form) calendar() string {
	path := f.path
	if hasNumber(path) {
		path = withoutDates(path)
	}
	dated := path != f.path
	var query []string
	for _, p := range f.params {
		if isDate(p) && (!archiveWord.MatchString(f.path) || eventWord.MatchString(f.path) || !inArchiveYears(p.value)) {
			p.value, dated = "*", true
		}
		query = append(query, p.name+"="+p.value)
	}
	switch {
	case !dated:
		return ""
	case len(query) == 0:
		return path
	}
	return path + "?" + strings.Join(query, "&")
}

// hasNumber reports whether a segment starts with a number or a word holds a year. It spares most paths the
// regular expressions.
func hasNumber(path string) bool {
	for i := 1; i < len(path); i++ {
		if isDigit(path[i]) && (path[i-1] == '/' || path[i-1] == '-') {
			return true
		}
	}
	return false
}

func withoutDates(path string) string {
	if eventWord.MatchString(path) {
		return eventDate.ReplaceAllString(calendarDate.ReplaceAllString(path, "$1*"), "*")
	}
	if date := plainDate.FindString(path); date != "" && !inArchiveYears(date) {
		return plainDate.ReplaceAllString(path, "*")
	}
	return path
}

func isDate(p param) bool {
	return p.kind == dating || p.kind == filter && len(p.value) >= len("2026-01") && isDigit(p.value[0]) && plainDate.MatchString(p.value)
}

// inArchiveYears is also true of a day or month by itself, which has no year to judge.
func inArchiveYears(date string) bool {
	return len(date) < len(firstArchiveYear) || firstArchiveYear <= date[:4] && date[:4] <= lastArchiveYear
}
