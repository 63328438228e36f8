package tables

import (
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
