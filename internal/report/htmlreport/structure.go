package htmlreport

import (
	"html/template"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// part is one subject of the structure analyses.
type part struct {
	ID, Title, Lead string
	Charts          []panel
	Tables          []*table
}

type panel struct {
	Title, Remark string
	Chart         template.HTML
}

// structure returns the parts, each without what is empty.
func (b *builder) structure() []part {
	parts := []part{b.shape(), b.sitemaps(), b.groups(), b.links(), b.speed(), b.redirects(), b.duplicates(), b.parameters()}
	for i := range parts {
		parts[i] = parts[i].tidied()
	}
	return slices.DeleteFunc(parts, func(p part) bool { return len(p.Charts)+len(p.Tables) == 0 })
}

// tidied returns the part without what is empty.
func (p part) tidied() part {
	p.Charts = slices.DeleteFunc(p.Charts, func(c panel) bool { return c.Chart == "" })
	p.Tables = filled(p.Tables...)
	return p
}

func (b *builder) shape() part {
	return part{
		ID: "shape", Title: "Depth and indexability",
		Lead:   "Search engines visit pages near the entry page most often, and list only those that are indexable.",
		Charts: []panel{b.levelPanel(), b.statusPanel(), b.indexabilityPanel()},
		Tables: []*table{b.skipped(), b.traps()},
	}
}

func (b *builder) levelPanel() panel {
	return panel{"Pages by level", "Clicks from the entry page", b.levelChart("pages", chart.Neutral, func(l report.Level) int { return l.Pages }, allPages())}
}

func (b *builder) statusPanel() panel {
	return panel{"Status codes", "Pages requested, by their answer", b.byStatus(b.summary.Statuses, "status", pagesWith("answer"))}
}

func (b *builder) indexabilityPanel() panel {
	bars := b.bars(b.summary.Indexability, series{"indexability", indexabilityTone, pagesWith("indexability")})
	return panel{"Indexability", "Pages, by what keeps them out of search", chart.Bars(bars)}
}

func (b *builder) skipped() *table {
	own := store.From("all_urls").With("kind", store.Ne, "external").With("state", store.Eq, "skipped")
	return fill(b, table{
		Title: "URLs that were not requested", Columns: []column{words("Reason"), words("Example"), {"URLs", true}},
		Total: len(b.summary.Skipped), Rest: export("pages"),
	}, b.summary.Skipped, func(k report.Skip) row {
		return row{
			lines(append([]line{{Text: skipName(k.Reason)}}, ruleLine(k.Detail)...)...), b.url(k.Example),
			b.counted(k.Count, "skipped_"+report.KeyPart(string(k.Reason)), own.With("reason", store.Eq, k.Reason)),
		}
	})
}

func (b *builder) traps() *table {
	return fill(b, table{
		Title: "Crawl traps", Remark: "The largest spaces of URLs without end, which the crawl cut off.",
		Columns: []column{words("Pattern"), words("Began at"), {"URLs skipped", true}}, query: pagesWith("reason")("trap"),
	}, b.summary.Traps, func(t report.Trap) row {
		return row{lines(line{Text: clip(strings.TrimPrefix(t.Pattern, b.origin), urlLength)}), b.url(t.FirstURL), number(t.Skipped)}
	})
}

func (b *builder) speed() part {
	t := b.summary.LoadTimes
	if t.Pages == 0 {
		return part{}
	}
	return part{
		ID: "speed", Title: "Load times",
		Lead: "How long the server took to deliver the HTML of " + termtext.Count(t.Pages, "page") + " to the crawler, without images or scripts.",
		Charts: []panel{
			{"Pages by load time", "From the request to the last byte", chart.Bars(b.bars(t.Bands, series{"load", neutral, inBand("load_ms", report.LoadBands())}))},
			{"First byte", "Arrived within", b.percentileChart("ttfb", "ttfb_ms", t.FirstByte)},
			{"Last byte", "Arrived within", b.percentileChart("load", "load_ms", t.Load)},
		},
		Tables: []*table{fill(b, table{Title: "Slowest pages", Columns: heads("Page", "Load time"), query: timedPages()}, ranking(t.Slowest),
			func(slow report.Timed) row { return row{b.url(slow.URL), duration(slow.LoadMS)} })},
	}
}
