package htmlreport

import (
	"io/fs"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

const (
	// screenRows is the length of a list on a screen, and screenFindings that on a check's. Tables continue them.
	screenRows, screenFindings = 20, 50
	// screenChanges is the length of a list of changes that is shown on its own.
	screenChanges = report.StoredChanges
	paceSpans     = 60
)

// Templates returns the files templates/*.html, of which the web app's are made.
func Templates() fs.FS { return templates }

// Screen is what stands on a page of the web app. Template names the definition that shows View.
type Screen struct {
	Title, Lead, Template string
	View                  any
	// Rows, unless empty, is the address of the table that has all that it is about.
	Rows string
}

// Screens makes the screens of a reading, for one request.
type Screens struct{ b *builder }

// Screens returns the screens, with links to these addresses.
func (r *Reading) Screens(to Addresses) Screens { return Screens{&builder{Reading: *r, to: to}} }

type overviewScreen struct {
	Cover      cover
	Overview   overview
	Charts     []panel
	Priorities []*check
}

// WhyPartial says why the crawl is not the whole site, or is empty.
func (s Screens) WhyPartial() string { return s.b.partial() }

// NeedsRendering is nil unless the crawl saw only the shell of an app.
func (s Screens) NeedsRendering() *report.NeedsRendering { return s.b.summary.NeedsRendering }

// Overview has the health score, the key figures and what to fix first.
func (s Screens) Overview() Screen {
	b := s.b
	v := overviewScreen{Cover: b.cover(Options{}), Overview: b.overview()}
	v.Cover.Method[1] = fact{"Scope", v.Cover.Scope} // The app says when it started, in the reader's zone.
	v.Charts = part{Charts: []panel{b.levelPanel(), b.statusPanel(), b.indexabilityPanel()}}.tidied().Charts
	v.Priorities, _ = b.findings(examplesShown)
	return Screen{Title: "Overview", Template: "overview-screen", View: v}
}

type findingsScreen struct {
	Tiles    []Tile
	Topics   []topic
	Coverage coverage
}

// Findings has every check, by topic.
func (s Screens) Findings() Screen {
	v := findingsScreen{Tiles: s.b.overview().Severities, Coverage: s.b.coverage()}
	_, v.Topics = s.b.findings(0)
	v.Tiles = append(v.Tiles,
		Tile{Name: "Checks that found something", Value: termtext.Number(v.Coverage.Found)},
		Tile{Name: "Checks passed", Value: termtext.Number(len(v.Coverage.Passed)), Href: "#coverage"})
	return Screen{
		Title: "Findings", Template: "findings-screen", View: v,
		Lead: "Errors break pages or keep them out of search, warnings weaken them, and notices may be intended.",
	}
}

type checkScreen struct {
	*check
	Tiles []Tile
	// Verdict says how it came out when it found nothing.
	Verdict string
}

// Check has one check: why it matters, how to fix it and where. It reports whether there is such a check.
func (s Screens) Check(id string) (Screen, bool) {
	b := s.b
	at := slices.IndexFunc(b.audit.Checks, func(o audit.Outcome) bool { return o.Check == id })
	if at < 0 {
		return Screen{}, false
	}
	o := b.audit.Checks[at]
	v := checkScreen{check: b.check(o, audit.ChecksByID()[id], 0), Verdict: map[audit.Status]string{
		audit.Passed:        "Passed: this fault was found on none of the URLs that were crawled.",
		audit.NotApplicable: "Not applicable: the crawl met nothing that this check looks at.",
		audit.Muted:         "Muted: this check is left out on purpose, and does not count towards the score.",
		audit.NotChecked:    "Not checked: " + plainNote(o.Note) + ".",
	}[o.Status]}
	if o.Status == audit.NotChecked && o.Unchecked > 0 {
		v.Verdict, v.Caveat = "Not checked: "+v.Caveat, ""
	}
	if v.Table.Title, v.Table.Remark = "URLs", "Those that matter most come first."; o.Status == audit.Found {
		found := b.tile("URLs", o.Findings, "", findingsOf(id))
		found.Class, found.Trend = string(o.Severity), v.Trend
		v.Tiles = []Tile{found, {Name: "Pages affected", Value: termtext.Number(o.PagesTouched)}}
	}
	v.Tiles = append(v.Tiles, b.checkChanges(id)...)
	return Screen{Title: o.Title, Template: "check-screen", View: v, Rows: b.hrefUnlessNone(o.Findings, findingsOf(id))}, true
}

func (b *builder) checkChanges(id string) []Tile {
	if b.trends.comparison == nil {
		return nil
	}
	checks := b.trends.comparison.Checks
	at := slices.IndexFunc(checks, func(c report.CheckTrend) bool { return c.Key == id && c.NewFindings+c.Fixed > 0 })
	if at < 0 {
		return nil
	}
	tile := func(name string, n int, list string) Tile {
		t := Tile{Name: name, Value: termtext.Number(n)}
		if n > 0 {
			t.Href = b.to.ToChanges(list)
		}
		return t
	}
	return []Tile{tile("New", checks[at].NewFindings, "New findings"), tile("Fixed", checks[at].Fixed, "Fixed")}
}

// Changes has what differs from the previous crawl, or only the list with a title unless that is empty. It reports
// whether there is such a comparison and list.
func (s Screens) Changes(list string) (Screen, bool) {
	if s.b.trends.comparison == nil {
		return Screen{}, false
	}
	c := s.b.changes()
	tables := slices.Concat(c.Findings, c.Details)
	if at := slices.IndexFunc(tables, func(t *table) bool { return t.Title == list }); at >= 0 {
		return Screen{Title: list, Lead: tables[at].Remark, Template: "table", View: tables[at]}, true
	}
	for _, t := range tables {
		if t.Rows = t.Rows[:min(len(t.Rows), screenRows)]; t.Cut() {
			t.All = s.b.to.ToChanges(t.Title)
		}
	}
	for i, title := range []string{"Fixed", "New findings", "", "URLs added", "URLs gone", "URLs changed"} {
		if slices.ContainsFunc(tables, func(t *table) bool { return t.Title == title }) {
			c.Tiles[i].Href = s.b.to.ToChanges(title)
		}
	}
	return Screen{Title: "Changes", Template: "changed", View: c}, list == ""
}
