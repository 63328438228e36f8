package logview

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// capital starts one of our own phrases, which are ASCII, with a capital.
func capital(phrase string) string {
	return strings.ToUpper(phrase[:min(len(phrase), 1)]) + phrase[min(len(phrase), 1):]
}

func levelCell(level *int) Cell {
	if level == nil {
		return Cell{Text: "none", Value: -1}
	}
	return Cell{Text: strconv.Itoa(*level), Value: float64(*level)}
}

// kind is a sort of URL, as the crawl sees it.
type kind struct {
	name string
	botload.Cost
	tone chart.Tone
}

func (b builder) kinds() []kind {
	c := b.Crawl
	kinds := slices.DeleteFunc([]kind{
		{"Indexable pages", c.Indexable, chart.Good}, {"Pages that are not indexable", c.NonIndexable, chart.Bad},
		{"URLs the crawl does not have", c.Unknown, chart.Fair}, {"Pages the crawl did not read", c.Unjudged, chart.Quiet},
		{"Images, scripts and other files", c.Resources, chart.Quiet}, {"Other hosts", c.OtherHosts, chart.Quiet},
	}, func(k kind) bool { return k.Requests == 0 })
	slices.SortStableFunc(kinds, func(x, y kind) int { return cmp.Compare(b.weight(y.Cost), b.weight(x.Cost)) })
	return kinds
}

func (b builder) coverage() Section {
	c := b.Crawl
	if c == nil {
		return Section{}
	}
	visits := fmt.Sprintf("of %s, all bots missed %s and Googlebot %s", termtext.Count(c.IndexablePages, "indexable page"),
		termtext.Number(c.Unvisited.Total), termtext.Number(c.UnvisitedByGoogle.Total))
	return Section{
		ID: "crawl", Name: "Indexability", Title: "Load and indexability", Notes: messages(c.Notes),
		Lead: fmt.Sprintf("The logs set against the crawl of %s: %s.", c.CrawledAt.Local().Format("2 January 2006"), visits),
		Panels: []Panel{
			top("What the load goes to", "Share of the bots' "+b.measure(), b.kinds(), func(k kind) chart.Part { return b.part(k.name, k.Cost, k.tone) }),
			levelsPanel(c.Levels),
		},
		Tables: []Table{
			fill(b, Table{Title: "Load by indexability", Remark: visits, Brief: 6, Columns: b.costColumns(Column{Name: "Kind"})}, b.kinds(),
				func(k kind) []Cell { return b.costs(k.Cost, text(k.name)) }),
			b.sorts("Pages that are not indexable", "non_indexable", c.Reasons),
			b.sorts("URLs the crawl does not have", "unknown_kinds", c.UnknownKinds),
			fill(b, Table{
				Title: "URLs only bots know", Remark: "not in the crawl, and requested by no person", Total: c.OnlyBots.Total, Export: "bot_only_urls",
				Columns: b.costColumns(Column{Name: "URL", Long: true}, Column{Name: "Status"}),
			}, c.OnlyBots.Items, func(u botload.UnknownURL) []Cell {
				return b.costs(u.Cost, text(u.URL), Cell{Text: strconv.Itoa(u.Status), Tone: statusTone(u.Status)})
			}),
			b.unvisited("Pages no bot requested", "unvisited", c.Unvisited),
			b.unvisited("Pages Googlebot did not request", "unvisited_by_googlebot", c.UnvisitedByGoogle),
			fill(b, Table{
				Title: "Visits by level", Remark: "indexable pages", Export: "levels",
				Columns: b.costColumns(append([]Column{{Name: "Level"}}, figures("Pages", "Requested", "By Googlebot")...)...),
			}, c.Levels, func(l botload.LevelVisits) []Cell {
				return b.costs(l.Cost, text(levelCell(l.Level).Text), number(l.Pages), number(l.Visited), number(l.VisitedByGoogle))
			}),
		},
	}
}

// levelsPanel keeps the levels without a visit, which say most.
func levelsPanel(levels []botload.LevelVisits) Panel {
	var parts []chart.Part
	for _, l := range levels[:min(len(levels), chartRows+2)] {
		seen, all, label := float64(l.VisitedByGoogle), float64(l.Pages), "No click path"
		if l.Level != nil {
			label = fmt.Sprint("Level ", *l.Level)
		}
		parts = append(parts, chart.Part{
			Label: label, Value: seen, Whole: all, Tone: chart.Neutral,
			Shown: Percent(seen, all), Note: termtext.Number(l.VisitedByGoogle) + " of " + termtext.Number(l.Pages),
		})
	}
	return Panel{Title: "Pages that Googlebot requested", Remark: "Indexable pages, by clicks from the entry page", Chart: chart.Parts(parts)}
}

func (b builder) sorts(title, export string, shares []botload.Share) Table {
	columns := b.costColumns(Column{Name: "Kind"}, Column{Name: "Example", Long: true})
	return fill(b, Table{Title: title, Export: export, Columns: columns}, shares,
		func(s botload.Share) []Cell { return b.costs(s.Cost, text(capital(s.Label)), text(s.Example)) })
}

func (b builder) unvisited(title, export string, l excerpt.List[botload.UnvisitedPage]) Table {
	columns := []Column{{Name: "Page", Long: true}, {Name: "In a sitemap"}, {Name: "Level", Numeric: true}}
	return fill(b, Table{Title: title, Total: l.Total, Export: export, Columns: columns}, l.Items, func(p botload.UnvisitedPage) []Cell {
		return []Cell{text(p.URL), text(map[bool]string{true: "yes", false: "no"}[p.InSitemap]), levelCell(p.Level)}
	})
}
