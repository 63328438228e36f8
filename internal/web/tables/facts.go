package tables

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// fact is one thing known about a URL.
type fact struct {
	Name  string
	Value cell
}

type facts []fact

// add passes over what is not known.
func (f *facts) add(known bool, name, text string) {
	if known && text != "" {
		*f = append(*f, fact{name, cell{Text: text}})
	}
}

func answerOf(r *store.Row) cell {
	switch r.State {
	case page.Fetched:
		return tagCell(strconv.Itoa(r.Status))
	case page.Failed:
		return cell{Tags: []tag{{string(r.Reason), "bad"}}}
	default:
		return tagCell(string(r.State))
	}
}

func uniqueWords(first string, rest []string) []string {
	return append([]string{first}, slices.DeleteFunc(slices.Clone(rest), func(word string) bool { return word == first })...)
}

func rowFacts(c *ui.Crawl, r *store.Row) (f facts) {
	f.add(r.Kind != page.KindPage, "Kind", string(r.Kind))
	f.add(true, "Reason", string(r.Reason))
	f.add(true, "Detail", r.Detail)
	f.add(r.Level >= 0, "Level", strconv.Itoa(r.Level))
	f.add(true, "Group", c.Lens.Group(r.ID))
	f.add(r.Inlinks > 0, "Inlinks", termtext.Number(r.Inlinks)+" from "+termtext.Count(r.UniqueInlinks, "page"))
	f.add(r.HTML, "Outlinks", termtext.Number(r.OutlinksInternal)+" internal, "+termtext.Number(r.OutlinksExternal)+" external")
	f.add(r.Score >= 0, "Link score", fmt.Sprintf("%.0f of 100", r.Score))
	f.add(true, "Content type", r.ContentType)
	f.add(r.Bytes >= 0, "Size", termtext.Bytes(r.Bytes))
	f.add(r.Load >= 0, "Load time", termtext.Duration(r.Load)+", first byte after "+termtext.Duration(r.FirstByte))
	return f
}

func robotsFacts(c *ui.Crawl, e *report.Explanation) (f facts) {
	if v := e.Robots; v != nil {
		verdict := "disallowed"
		if v.Allowed {
			verdict = "allowed"
		}
		if v.Line > 0 {
			verdict += fmt.Sprintf(" by line %d, %s", v.Line, v.Rule)
		}
		f.add(true, "robots.txt", verdict)
	}
	for _, l := range e.Sitemaps {
		f.add(true, "Sitemap", fmt.Sprintf("%s, line %d", shorten(c, l.Sitemap), l.Line))
	}
	return f
}

func contentFacts(c *ui.Crawl, r *store.Row) (f facts) {
	for _, text := range [][2]string{{"Title", r.Title}, {"Description", r.Description}, {"H1", r.H1}} {
		if f.add(r.HTML, text[0], text[1]); r.HTML && text[1] == "" {
			f = append(f, fact{text[0], cell{Tags: []tag{{"none", "quiet"}}}})
		}
	}
	if f.add(r.Canonical == r.URL, "Canonical", "itself"); r.Canonical != "" && r.Canonical != r.URL {
		f = append(f, fact{"Canonical", urlCell(c, r.Canonical)})
	}
	f.add(true, "Language", r.Lang)
	f.add(r.HTML, "Words", termtext.Number(r.Words))
	return f
}

// headerFacts leaves out the values of cookies, which may be a login's.
func headerFacts(d *store.Details) (f facts) {
	for _, name := range slices.Sorted(maps.Keys(d.Header)) {
		for _, value := range d.Header[name] {
			if cookie, rest, found := strings.Cut(value, "="); found && name == "Set-Cookie" {
				_, attributes, _ := strings.Cut(rest, ";")
				value = strings.TrimSuffix(cookie+"=…;"+attributes, ";")
			}
			f = append(f, fact{name, cell{Text: value}})
		}
	}
	return f
}

// rendering sets a page's raw values against the rendered ones.
type rendering struct {
	Timing   string
	Rows     []report.RenderedValue
	Troubles facts
}

func renderingOf(r *report.Rendering) *rendering {
	if r == nil {
		return nil
	}
	shown := &rendering{Timing: r.Timing()}
	for _, value := range r.Values {
		value.Name = label(value.Name)
		shown.Rows = append(shown.Rows, value)
	}
	for _, text := range r.Errors {
		shown.Troubles.add(true, "Error", text)
	}
	for _, text := range r.Missed {
		shown.Troubles.add(true, "Missed", text)
	}
	return shown
}

// changes sets a URL against the compared crawl. Note is for when there are no Rows.
type changes struct {
	Note string
	Rows []change
}

type change struct{ Name, Then, Now string }

func changesOf(ctx context.Context, c *ui.Crawl, u weburl.URL, now *store.Row) (*changes, error) {
	if c.Previous == nil || c.Previous.Info.Entry.Origin() != c.Info.Entry.Origin() {
		return nil, nil
	}
	then, err := rowOf(ctx, c.Previous.File, u)
	switch {
	case err != nil, then == nil && now == nil:
		return nil, err
	case then == nil:
		return &changes{Note: "The earlier crawl did not meet this URL."}, nil
	case now == nil:
		return &changes{Note: "The earlier crawl met this URL: " + answerOf(then).Tags[0].Text + "."}, nil
	}
	found := &changes{Note: "Its answer, indexability, level and texts are as they were."}
	before := compared(then)
	for i, after := range compared(now) {
		if before[i] != after && (i == 0 || then.State == page.Fetched && now.State == page.Fetched) {
			found.Rows = append(found.Rows, change{after[0], before[i][1], after[1]})
		}
	}
	return found, nil
}

// compared lists the names and values that are set against each other, the answer first.
func compared(r *store.Row) [][2]string {
	var indexability, level string
	if r.Judged {
		indexability = report.Indexability(r)
	}
	if r.Level >= 0 {
		level = strconv.Itoa(r.Level)
	}
	return [][2]string{
		{"Answer", answerOf(r).Tags[0].Text}, {"Indexability", indexability}, {"Level", level}, {"Title", r.Title}, {"Description", r.Description},
		{"H1", r.H1}, {"Canonical", string(r.Canonical)}, {"Words", termtext.Number(r.Words)},
	}
}
