package htmlreport

import (
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/store"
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
	l := b.summary.Links
	targets := func(title, remark string, items []report.Target, q store.Query) *table {
		return fill(b, table{Title: title, Remark: remark, Half: true, Columns: heads("Page", "Linking pages", "Link score"), query: q}, ranking(items),
			func(t report.Target) row { return row{b.url(t.URL), number(t.UniqueInlinks), decimal(t.LinkScore)} })
	}
	return part{
		ID: "links", Title: "Links",
		Lead: fmt.Sprintf("The pages have %s and %s. Links tell search engines which pages matter and what they are about.",
			termtext.Count(l.Internal, "internal link"), termtext.Count(l.External, "external link")),
		Charts: []panel{
			{"Internal links", "Pages, by how many they have", chart.Columns(b.bars(l.InternalPerPage, series{"internal_per_page", neutral, inBand("outlinks_internal", report.InternalLinkBands())}))},
			{"External links", "Pages, by how many they have", chart.Columns(b.bars(l.ExternalPerPage, series{"external_per_page", neutral, inBand("outlinks_external", report.ExternalLinkBands())}))},
			b.targetPanel(),
		},
		Tables: []*table{
			b.brokenLinks(),
			fill(b, table{
				Title: "Most linked pages and their anchor texts", Columns: []column{words("Page"), words("Anchor texts"), {"Linking pages", true}},
				query: allPages().Sorted("-unique_inlinks"),
			}, b.analyses.Anchors.Items[:min(len(b.analyses.Anchors.Items), 2*rankingRows)], func(t report.AnchoredTarget) row {
				return row{b.url(t.URL), anchors(t.Texts), number(t.UniqueInlinks)}
			}),
			targets("Best link scores", "PageRank within the site, from 0 to 100", l.BestScored, allPages().With("link_score", store.Set, "").Sorted("-link_score")),
			targets("Least linked pages", "Among the indexable ones", l.LeastLinked, indexablePages().Sorted("unique_inlinks")),
			fill(b, table{Title: "Most linked other sites", Columns: heads("Host", "Links"), query: store.From("external").Sorted("-inlinks")}, ranking(l.ExternalHosts),
				func(t report.Tally) row {
					host := line{Text: clip(t.Name, textLength), Href: b.href(store.From("external").With("host", store.Eq, t.Name))}
					return row{lines(host), number(t.Count)}
				}),
		},
	}
}

func (b *builder) brokenLinks() *table {
	broken := b.summary.Broken
	return fill(b, table{
		Title: "Broken links", Columns: []column{words("Target"), words("Linked from"), {"Sources", true}},
		Total: broken.Total(), Rest: export("findings"), query: store.From("links").With("target_status", store.Ge, 400),
	}, broken.Targets, func(t report.BrokenTarget) row {
		sources := some(t.Sources, t.Referrers, func(s report.Source) line { return b.link(s.URL) })
		if t.Referrers > len(t.Sources) {
			sources.Lines[len(sources.Lines)-1].Href = b.href(store.From("links").With("target", store.Eq, t.Linked))
		}
		target := lines(b.answered(t.Answer, t.URL))
		if t.Linked != t.URL {
			linked := b.link(t.Linked)
			linked.Text, linked.Minor = "by redirect from "+linked.Text, true
			target.Lines = append(target.Lines, linked)
		}
		return row{target, sources, number(t.Referrers)}
	})
}

// targetPanel counts links. Through a filter the table of links goes by their source and the summary by their
// target, so that no query has those counts: then a screen counts the targets.
func (b *builder) targetPanel() panel {
	const title = "Where internal links lead"
	if b.to != nil && (b.lens.Only != 0 || b.lens.Hidden != nil) {
		return panel{title, "Linked pages, by their answer", b.byStatus(b.extras.Linked, "", linkedPages)}
	}
	return panel{title, "Links, by their target’s answer", b.byStatus(b.summary.Links.ByTargetStatus, "links_to", linksTo)}
}

// anchors shows the commonest text of the links to a page, and the next few beneath it.
func anchors(texts excerpt.List[report.Tally]) cell {
	var named []string
	for _, t := range texts.Items[:min(len(texts.Items), anchorsShown)] {
		name := "no text"
		if t.Name != "" {
			name = "“" + clip(t.Name, nameLength) + "”"
		}
		named = append(named, name+"\u00a0×\u00a0"+termtext.Number(t.Count))
	}
	if more := texts.Total - len(named); more > 0 {
		named = append(named, "and "+termtext.Number(more)+" more")
	}
	if len(named) < 2 {
		return text(strings.Join(named, ""))
	}
	return lines(line{Text: named[0]}, minor(strings.Join(named[1:], ", ")))
}

func (b *builder) redirects() part {
	r := b.analyses.Redirects
	chains := func(title string, list excerpt.List[report.RedirectChain], q store.Query) *table {
		return fill(b, table{
			Title: title, Half: r.Chains.Total > 0 && r.Loops.Total > 0, Columns: heads("Every step", "Redirects", "Links to it"),
			Total: list.Total, Rest: export("redirects"), query: q,
		},
			list.Items, func(c report.RedirectChain) row {
				steps := some(c.Steps, c.Hops+1, func(s report.Hop) line { return b.answered(s.Answer, s.URL) })
				return row{steps, number(c.Hops), number(c.Inlinks)}
			})
	}
	return part{
		ID: "redirects", Title: "Redirects",
		Lead: "The crawl met " + termtext.Count(r.Total, "redirect") + ". Each step of a chain costs a visitor time, and a loop never arrives.",
		Tables: []*table{
			chains("Redirect chains", r.Chains, store.From("redirects").With("hops", store.Ge, 2).Sorted("-hops")),
			chains("Redirect loops", r.Loops, store.From("redirects").With("loop", store.Eq, true)),
		},
	}
}

func (b *builder) parameters() part {
	list := b.analyses.Parameters
	return part{
		ID: "parameters", Title: "URL parameters",
		Lead: "Parameters multiply a site’s URLs. Those that only sort or track should not be indexable.",
		Tables: []*table{fill(b, table{
			Title: "Parameters in use", Total: list.Total, Rest: export("parameters"), query: store.From("parameters"),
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
