package htmlreport

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// Status is about what URLs answered.
func (s Screens) Status() Screen {
	b := s.b
	failed := b.tile("No answer", b.summary.Pages.Failed, "pages_failed", pagesWith("state")("failed"))
	failed.Class = string(chart.Bad)
	resources := b.byStatus(b.extras.Resources, "", func(answer string) store.Query { return store.From("resources").With("answer", store.Eq, answer) })
	return b.screen(subject{
		Tiles: []Tile{
			b.statusClass("2xx success", 2), b.statusClass("3xx redirect", 3), b.statusClass("4xx client error", 4), b.statusClass("5xx server error", 5), failed,
		},
		part: part{
			Title: "Status codes", Lead: "What the server answered. Only a page that answers 200 can appear in search.",
			Charts: []panel{b.statusPanel(), b.statePanel(), {"Images, scripts and styles", "By their answer", resources}},
			Tables: []*table{b.brokenLinks(), b.skipped()},
		},
	}, "Responses", "Redirects")
}

// statusClass counts the pages whose status has a first digit.
func (b *builder) statusClass(name string, hundreds int) Tile {
	n, digit := 0, strconv.Itoa(hundreds)
	for _, t := range b.summary.Statuses {
		if strings.HasPrefix(t.Name, digit) {
			n += t.Count
		}
	}
	t := b.tile(name, n, "", allPages().With("answer", store.Starts, digit))
	t.Class, t.Trend = string(answerTone(digit)), b.trends.sum("status_"+digit)
	return t
}

func (b *builder) statePanel() panel {
	bar := func(label string, count int, tone chart.Tone, state string) chart.Bar {
		return b.bar(label, count, tone, "pages_"+state, pagesWith("state")(state))
	}
	n := b.summary.Pages
	return panel{"Pages found", "By what came of them", chart.Bars(slices.DeleteFunc([]chart.Bar{
		bar("Answered", n.Fetched, chart.Neutral, "fetched"), bar("No answer", n.Failed, chart.Bad, "failed"),
		bar("Not requested", n.Skipped, chart.Quiet, "skipped"), bar("Not reached", n.Pending, chart.Quiet, "pending"),
	}, func(bar chart.Bar) bool { return bar.Value == 0 }))}
}
