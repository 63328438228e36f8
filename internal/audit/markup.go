package audit

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

func markupChecks() []Check {
	return []Check{
		{
			ID: "jsonld-invalid", Severity: Error, Title: "Structured data cannot be read",
			Why: "Search engines drop a block of JSON-LD that has a syntax error, and with it the prices, stars and other extras that it would add to your result.",
			Fix: "Correct the JSON at the place shown. Usual causes are a comma too many, or a quotation mark or line break in a product's text: have the template encode its values as JSON.",
			logic: onPage(func(d *document) bool { return d.content && len(d.facts.JSONLD) > 0 }, func(r *run, d *document) {
				for i, source := range d.facts.JSONLD {
					switch problem := jsonLDProblem(source); {
					case problem == "":
					case d.Flags.Has(page.Truncated) && i == len(d.facts.JSONLD)-1 && strings.HasPrefix(problem, endsTooSoon):
						r.uncheckedCut(d.urlRow)
					default:
						r.report(d.urlRow, "JSON-LD block %d of %d %s", i+1, len(d.facts.JSONLD), problem)
						return
					}
				}
			}),
		},
		{
			ID: "open-graph-missing", Severity: Notice, Title: "Page has no preview for sharing",
			Why: "Social networks and chat apps build a link's preview from its Open Graph tags. Without them they guess, and often show no picture.",
			Fix: `Add <meta property="og:title">, og:description and og:image to the head. Most SEO plugins do it for every page.`,
			logic: onContent(func(r *run, d *document) {
				if !slices.ContainsFunc(d.facts.OpenGraph, func(p page.Property) bool {
					return p.Value != "" && (p.Name == "og:title" || p.Name == "og:image")
				}) {
					r.reportLack(d.urlRow, "neither og:title nor og:image")
				}
			}),
		},
	}
}

const endsTooSoon = "ends too soon, after "

// jsonLDProblem says where a block's JSON breaks. An empty block loses nothing.
func jsonLDProblem(source string) string {
	source = unwrapJSONLD(source)
	var syntax *json.SyntaxError
	if source == "" || json.Valid([]byte(source)) || !errors.As(json.Unmarshal([]byte(source), new(json.RawMessage)), &syntax) {
		return ""
	}
	if strings.Contains(syntax.Error(), "unexpected end") {
		return endsTooSoon + lastWordsOf(source)
	}
	// The offset is that of the byte after the one that was refused.
	before := source[:min(max(int(syntax.Offset)-1, 0), len(source))]
	refused, _ := utf8.DecodeRuneInString(source[len(before):])
	line := before[strings.LastIndexByte(before, '\n')+1:]
	problem := fmt.Sprintf("breaks at line %d, column %d: unexpected ", strings.Count(before, "\n")+1, utf8.RuneCountInString(line)+1)
	switch refused {
	case '\n', '\r':
		problem += "line break"
	case '\t':
		problem += "tab"
	default:
		problem += quote(string(refused))
	}
	if before == "" {
		return problem
	}
	return problem + " after " + lastWordsOf(before)
}

// unwrapJSONLD removes the wrappers with which templates hide scripts from old parsers. Readers of JSON-LD do too.
func unwrapJSONLD(source string) string {
	source = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(source), "\uFEFF"))
	for _, wrapper := range [...][2]string{{"<!--", "-->"}, {"<![CDATA[", "]]>"}} {
		const commentMarks = "/* \t\r\n"
		if inner, found := strings.CutPrefix(strings.Trim(source, commentMarks), wrapper[0]); found {
			source = strings.Trim(strings.TrimSuffix(inner, wrapper[1]), commentMarks)
		}
	}
	return source
}

func lastWordsOf(text string) string {
	const shown = 40
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > shown {
		return quote("…" + string(runes[len(runes)-shown:]))
	}
	return quote(string(runes))
}
