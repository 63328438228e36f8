package scope

import (
	"regexp"
	"strings"
)

// Outside a calendar, dates in these years are taken for an archive's and are not counted; there are only so
// many of them. The bounds are fixed because a verdict must not change with the day a crawl is read.
const firstArchiveYear, lastArchiveYear = "1990", "2039"

// months are the names and their short forms in English, German and Dutch.
const months = `(?:jan(?:uary?|uari)?|feb(?:ruary?|ruari)?|mar(?:ch|z)?|m(?:ae|ä|%C3%A4)rz?|maart|mrt|apr(?:il)?|ma[iy]|mei|ju[nl][eiy]?|` +
	`aug(?:ust(?:us)?)?|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)`

var (
	monthName = regexp.MustCompile(`(?i)^` + months + `$`)
	// plainDate has a month of two digits, so that /thread/2345/7 is not one.
	plainDate = regexp.MustCompile(`(?i)\b((?:19|20)\d\d)[-/](?:0[1-9]|1[0-2]|w\d\d|` + months + `)(?:[-/][0-3]?\d)?\b`)
	// namedDate has its month in letters, before or after the year.
	namedDate = regexp.MustCompile(`(?i)\b(?:(?:19|20)\d\d[-/](?:month/|monat/|maand/)?` + months + `(?:[-/]\d\d?)?|` +
		`(?:\d\d?[-/])?` + months + `(?:[-/]\d\d?)?[-/](?:19|20)\d\d)\b`)
	// eventDate is for paths that speak of events, where a number alone is an event's id.
	eventDate = regexp.MustCompile(`\b(?:19|20)\d\d[-/](?:[Ww]\d\d?|0?[1-9]|1[0-2])(?:[-/]\d\d?)?\b|\b\d\d?[-.]\d\d?[-.](?:19|20)\d\d\b`)
	// calendarDate is a date or a counter right after a word for a calendar or one of its views.
	calendarDate = regexp.MustCompile(`(?i)(\b(?:cal|calendar|kalender|day|week|month|year|woche|monat|maand)/)-?\d+(?:[-/]\d\d?){0,2}\b`)
	// compactNumber has the length and century of 202606 or 20260601, and compactDate also a possible month and day.
	compactNumber = regexp.MustCompile(`\b(?:19|20)\d{4}(?:\d\d)?\b`)
	compactDate   = regexp.MustCompile(`^\d{4}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])?$`)

	eventWord = regexp.MustCompile(`(?i)calendar|kalender|\b(?:cal|(?:j|list)?events?|eventlist|agenda|schedule|timetable|whats-?on|` +
		`booking|availability|termine?|veranstaltungen|spielplan|evenementen)\b`)
	archiveWord = regexp.MustCompile(`(?i)archi[ve]|\b(?:blog|news|nieuws|nachrichten)\b`)
)

// A calendar is the pages whose URLs differ only in their dates.
type calendar struct {
	// label is the path and query with a * for each date, or "" if the URL is no page of a calendar.
	label string
	// compact says that a date was a bare number, which may be an id, and impossible that it names no day or month.
	compact, impossible bool
}

// calendar leaves an article's slug or id in the label, which makes each dated article a calendar of one page.
func (f *form) calendar() calendar {
	var c calendar
	path := f.path
	if hasNumber(path) {
		path = c.withoutDates(path)
	}
	dated := path != f.path
	var query []string
	for _, p := range f.params {
		value := p.value
		switch {
		case isDate(p) && (!archiveWord.MatchString(f.path) || eventWord.MatchString(f.path) || !inArchiveYears(value)):
			value, dated = "*", true
		case p.kind == filter && len(value) >= len("202606") && isNumber(value) && eventWord.MatchString(f.path+" "+strings.ReplaceAll(p.name, "_", " ")):
			value = c.withoutCompactDates(value)
			dated = dated || value != p.value
		}
		query = append(query, f.written(p.name)+"="+value)
	}
	if dated {
		if c.label = path; len(query) > 0 {
			c.label += "?" + strings.Join(query, "&")
		}
	}
	return c
}

// dates stops counting bare numbers where one of them is no date, since they are then ids.
func (t *Traps) dates(f *form) (Verdict, string) {
	c := f.calendar()
	if c.label == "" {
		return Verdict{}, ""
	}
	kind := f.site.with("dates").with(c.label)
	if c.impossible {
		t.seen.put(kind, struct{}{})
	}
	if c.compact && t.knows(kind) || t.take(kind, t.limits.Dates) {
		return Verdict{}, ""
	}
	return trapped("dates", t.limits.Dates), c.label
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

func (c *calendar) withoutDates(path string) string {
	if eventWord.MatchString(path) {
		path = calendarDate.ReplaceAllString(namedDate.ReplaceAllString(path, "*"), "$1*")
		return c.withoutCompactDates(eventDate.ReplaceAllString(path, "*"))
	}
	if date := plainDate.FindString(path); date != "" && !inArchiveYears(date) {
		return plainDate.ReplaceAllString(path, "*")
	}
	return path
}

func (c *calendar) withoutCompactDates(text string) string {
	return compactNumber.ReplaceAllStringFunc(text, func(number string) string {
		c.compact, c.impossible = true, c.impossible || !compactDate.MatchString(number)
		return "*"
	})
}

func isDate(p param) bool {
	return p.kind == dating || p.kind == filter && len(p.value) >= len("2026-01") && isDigit(p.value[0]) && plainDate.MatchString(p.value)
}

// inArchiveYears is also true of a day or month by itself, which has no year to judge.
func inArchiveYears(date string) bool {
	return len(date) < len(firstArchiveYear) || !isDigit(date[0]) || firstArchiveYear <= date[:4] && date[:4] <= lastArchiveYear
}
