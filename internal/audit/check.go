// Package audit judges a stored crawl, offline. A check is one value: its id, severity, explanation and logic.
package audit

import (
	"fmt"
	"slices"
	"strings"
)

// Severity says how much a finding matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Notice  Severity = "notice"
)

// Severities lists them, the gravest first.
func Severities() []Severity { return []Severity{Error, Warning, Notice} }

// ParseSeverity reads a severity's name, also in the plural.
func ParseSeverity(text string) (Severity, error) {
	s := Severity(strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), "s"))
	if !slices.Contains(Severities(), s) {
		return "", fmt.Errorf("%q is not a severity; choose error, warning or notice", text)
	}
	return s, nil
}

// Compare orders the gravest first.
func (s Severity) Compare(other Severity) int {
	return slices.Index(Severities(), s) - slices.Index(Severities(), other)
}

// Touch says which pages suffer from a finding.
type Touch uint8

// The ways to touch pages.
const (
	TouchesItself  Touch = iota // the URL at fault
	TouchesSources              // the pages that refer to it
	TouchesSite                 // every page
)

// Check is one thing that the audit looks for.
type Check struct {
	ID       string   `json:"id"`
	Severity Severity `json:"severity"`
	Topic    string   `json:"topic"`
	// Title names what is wrong, in a few words. Why says why it matters and Fix how to mend it, in a
	// sentence or three each, for someone who is no SEO expert.
	Title      string      `json:"title"`
	Why        string      `json:"why"`
	Fix        string      `json:"fix"`
	Thresholds []Threshold `json:"thresholds"`

	Touches Touch `json:"-"`
	// Probes says that a finding can also be on a probe's URL, and then touches every page.
	Probes bool `json:"-"`
	// AcrossPages says that a finding rests on pages other than its URL and what that refers to, so that a
	// partial crawl can lack it although nothing was mended.
	AcrossPages bool `json:"-"`

	logic func(*run)
}

// Threshold is a number that a check judges by. Its name is the check's id, or starts with it.
type Threshold struct {
	Name    string  `json:"name"`
	Default float64 `json:"default"`
	Unit    string  `json:"unit"`
}

// The topics that other packages treat apart.
const (
	SitemapsTopic  = "Sitemaps"
	RenderingTopic = "Rendering"
)

// Checks lists every check, by topic.
func Checks() []Check {
	var all []Check
	for _, topic := range []struct {
		name   string
		checks []Check
	}{
		{"Responses", responseChecks()},
		{"Redirects", redirectChecks()},
		{"Directives", directiveChecks()},
		{"Canonicals", canonicalChecks()},
		{"Titles", titleChecks()},
		{"Descriptions", descriptionChecks()},
		{"Headings", headingChecks()},
		{"Content", contentChecks()},
		{"Structure", structureChecks()},
		{"URLs", urlChecks()},
		{"Hreflang", hreflangChecks()},
		{"Pagination", paginationChecks()},
		{SitemapsTopic, sitemapChecks()},
		{"robots.txt", robotsChecks()},
		{"Delivery", deliveryChecks()},
		{"Markup", markupChecks()},
		{"Images", imageChecks()},
		{RenderingTopic, renderingChecks()},
	} {
		for _, c := range topic.checks {
			c.Topic, c.Thresholds = topic.name, append([]Threshold{}, c.Thresholds...)
			all = append(all, c)
		}
	}
	return all
}

// ChecksByID returns every check by its id.
func ChecksByID() map[string]Check {
	byID := map[string]Check{}
	for _, c := range Checks() {
		byID[c.ID] = c
	}
	return byID
}
