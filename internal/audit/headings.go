package audit

import (
	"bytes"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func headingChecks() []Check {
	return []Check{
		{
			ID: "h1-missing", Severity: Warning, Title: "Page has no main heading",
			Why: "The main heading tells visitors, screen readers and search engines at once what the page is about.",
			Fix: "Put the page's headline in an <h1>. Text that only looks like a heading does not count, and a picture needs alt text.",
			logic: onPage(isWholeContent, func(r *run, d *document) {
				if slices.ContainsFunc(d.facts.Headings, isMainHeading) {
					return
				}
				if _, has := d.facts.Heading(1); has {
					r.report(d.urlRow, "the <h1> is empty")
				} else {
					r.report(d.urlRow, "no <h1>")
				}
			}),
		},
		{
			ID: "h1-multiple", Severity: Notice, Title: "Page has more than one main heading",
			Why: "Search engines accept several, but one main heading makes the page's subject clearer, above all to people who use a screen reader.",
			Fix: "Keep the <h1> for the page's headline. Use <h2> for its sections, and no heading for the logo.",
			logic: onContent(func(r *run, d *document) {
				var texts []page.Placed
				for _, h := range d.facts.Headings {
					if isMainHeading(h) {
						texts = append(texts, page.Placed{Text: h.Text})
					}
				}
				reportSeveral(r, d, "<h1> headings", texts)
			}),
		},
		{
			ID: "h1-duplicate", Severity: Notice, Title: "Page has the same main heading as another", AcrossPages: true,
			Why:   "Pages with the same headline seem to be about the same thing, and compete with each other in search.",
			Fix:   "Give each page a headline of its own. If the <h1> is the site's name or logo, move it to the page's headline.",
			logic: judgeSharedHeadings,
		},
		{
			ID: "h1-long", Severity: Notice, Title: "Main heading is long",
			Why:        "A long headline is hard to take in at a glance. It can also mean that a whole paragraph was marked as the heading.",
			Fix:        "Keep the <h1> to a short headline, and move the rest into the text below it.",
			Thresholds: []Threshold{{"h1-long", 70, "characters"}},
			logic: onContentText(rowH1, func(r *run, row *urlRow, text string) {
				if n := shownLength(text); float64(n) > r.threshold("h1-long") {
					r.report(row, "%s: %s", termtext.Count(n, "character"), quote(text))
				}
			}),
		},
		{
			ID: "heading-order", Severity: Notice, Title: "Headings skip a level",
			Why:   "Headings are the page's outline. People who move through it with a screen reader take a skipped level for a missing section.",
			Fix:   "Go down one level at a time, from <h1> to <h2> to <h3>, and set the size of a heading with CSS.",
			logic: onContent(judgeHeadingOrder),
		},
	}
}

func isMainHeading(h page.Heading) bool { return h.Level == 1 && h.Text != "" }

// judgeSharedHeadings leaves out pages with several, where the first is often the logo: that is h1-multiple.
func judgeSharedHeadings(r *run) {
	several := make([]bool, len(r.rows))
	r.eachPage(func(d *document) {
		first := slices.IndexFunc(d.facts.Headings, isMainHeading)
		several[d.ID] = slices.ContainsFunc(d.facts.Headings[first+1:], isMainHeading)
	})
	onSharedText("<h1>", rowH1, func(row *urlRow) bool { return !several[row.ID] })(r)
}

// judgeHeadingOrder minds only the headings of the main text: those of a sidebar or footer follow whatever the
// page happened to end with.
func judgeHeadingOrder(r *run, d *document) {
	// Each try reads the whole text.
	tries := 20
	for i := 1; i < len(d.facts.Headings) && tries > 0; i++ {
		before, h := d.facts.Headings[i-1], d.facts.Headings[i]
		if h.Level <= before.Level+1 || h.Text == "" {
			continue
		}
		if tries--; hasWholeLine(d.text(), h.Text) {
			r.report(d.urlRow, "<h%d> %s follows <h%d> %s", h.Level, quote(h.Text), before.Level, quote(before.Text))
			return
		}
	}
}

func hasWholeLine(text []byte, line string) bool {
	return bytes.Contains(text, []byte("\n"+line+"\n")) || bytes.HasSuffix(text, []byte("\n"+line)) || bytes.HasPrefix(text, []byte(line+"\n"))
}
