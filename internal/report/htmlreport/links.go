package htmlreport

import (
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

const (
	// rankingRows is the length of a list of the best or worst, which the pages table continues.
	rankingRows = 10
	// anchorsShown is enough texts to see how a page is described.
	anchorsShown = 4
)

func ranking[T any](items []T) []T { return items[:min(len(items), rankingRows)] }

func (b *builder) links() part {
	l, broken := b.summary.Links, b.summary.Broken
	targets := func(title, remark string, items []report.Target) *table {
		return fill(b, table{Title: title, Remark: remark, Columns: heads("Page", "Linking pages", "Link score")}, ranking(items),
			func(t report.Target) row { return row{b.url(t.URL), number(t.UniqueInlinks), decimal(t.LinkScore)} })
	}
	return part{
		ID: "links", Title: "Links",
		Lead: fmt.Sprintf("The pages have %s and %s. Links tell search engines which pages matter and what they are about.",
			termtext.Count(l.Internal, "internal link"), termtext.Count(l.External, "external link")),
		Charts: []panel{
			{"Internal links", "Pages, by how many they have", draw(chart.Columns, l.InternalPerPage, neutral)},
			{"External links", "Pages, by how many they have", draw(chart.Columns, l.ExternalPerPage, neutral)},
			{"Where internal links lead", "Links, by their target’s answer", byStatus(l.ByTargetStatus)},
		},
		Tables: []*table{
			fill(b, table{
				Title: "Broken links", Columns: []column{words("Target"), words("Linked from"), {"Sources", true}},
				Total: broken.Total(), Rest: export("links --where 'target_status >= 400'"),
			}, broken.Targets, func(t report.BrokenTarget) row {
				sources := some(t.Sources, t.Referrers, func(s report.Source) line { return b.link(s.URL) })
				return row{lines(b.answered(t.Answer, t.URL)), sources, number(t.Referrers)}
			}),
			fill(b, table{
				Title: "Most linked pages and their anchor texts", Columns: []column{words("Page"), words("Anchor texts"), {"Linking pages", true}},
			}, b.analyses.Anchors.Items[:min(len(b.analyses.Anchors.Items), 2*rankingRows)], func(t report.AnchoredTarget) row {
				return row{b.url(t.URL), some(t.Texts.Items[:min(len(t.Texts.Items), anchorsShown)], t.Texts.Total, anchorLine), number(t.UniqueInlinks)}
			}),
			targets("Best link scores", "A page’s weight in the site’s own links (PageRank), from 0 to 100.", l.BestScored),
			targets("Least linked pages", "Indexable pages that visitors and search engines find hardest.", l.LeastLinked),
			fill(b, table{Title: "Most linked other sites", Columns: heads("Host", "Links")}, ranking(l.ExternalHosts),
				func(t report.Tally) row { return row{text(t.Name), number(t.Count)} }),
		},
	}
}

func anchorLine(t report.Tally) line {
	l := line{Tag: termtext.Number(t.Count) + "×", Tone: chart.Quiet, Text: clip(t.Name, nameLength)}
	if t.Name == "" {
		l.Text, l.Minor = "no text", true
	}
	return l
}

func (b *builder) redirects() part {
	r := b.analyses.Redirects
	chains := func(title string, list report.Excerpt[report.RedirectChain]) *table {
		return fill(b, table{Title: title, Columns: heads("Every step", "Redirects", "Links to it"), Total: list.Total, Rest: export("redirects")},
			list.Items, func(c report.RedirectChain) row {
				steps := some(c.Steps, c.Hops+1, func(s report.ChainStep) line { return b.answered(s.Answer, s.URL) })
				return row{steps, number(c.Hops), number(c.Inlinks)}
			})
	}
	return part{
		ID: "redirects", Title: "Redirects",
		Lead:   "The crawl met " + termtext.Count(r.Total, "redirect") + ". Each step of a chain costs a visitor time, and a loop never arrives.",
		Tables: []*table{chains("Redirect chains", r.Chains), chains("Redirect loops", r.Loops)},
	}
}

func (b *builder) parameters() part {
	list := b.analyses.Parameters
	return part{
		ID: "parameters", Title: "URL parameters",
		Lead: "Parameters multiply a site’s URLs. Those that only sort or track should not be indexable.",
		Tables: []*table{fill(b, table{
			Title: "Parameters in use", Total: list.Total, Rest: export("parameters"),
			Columns: heads("Parameter and example", "URLs", "Values", "Paths", "Fetched", "Indexable", "Canonicalised"),
		}, list.Items, func(p report.Parameter) row {
			example := b.link(p.Example)
			example.Minor = true
			return row{
				lines(line{Text: clip(p.Name, nameLength)}, example), number(p.URLs), number(p.DistinctValues), number(p.Paths),
				number(p.Fetched), number(p.Indexable), number(p.Canonicalized),
			}
		})},
	}
}
