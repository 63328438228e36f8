package terminal

import (
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/store"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

func (v view) sitemaps(s report.Sitemaps) {
	if s.Files.Total == 0 {
		if s.Complete {
			v.Heading("Sitemaps", "none found")
		}
		return
	}
	read := tt.Count(s.Read, "file")
	if s.Read < s.Files.Total {
		read = tt.Number(s.Read) + " of " + tt.Count(s.Files.Total, "file")
	}
	v.Heading("Sitemaps", fmt.Sprintf("%s read; %s listed", read, tt.Count(s.Listed, "URL")))
	var rows [][]tt.Cell
	for _, f := range first(s.Files.Items) {
		holds := tt.Styled(tt.Dim, f.Holds())
		if f.State != store.SitemapRead {
			holds = tt.Styled(tt.Yellow, tt.Fit(f.Holds(), urlWidth))
		}
		rows = append(rows, []tt.Cell{tt.Text(v.url(f.URL)), holds})
	}
	if more := s.Files.Total - len(rows); more > 0 {
		rows = append(rows, []tt.Cell{tt.Styled(tt.Dim, fmt.Sprintf("and %s more", tt.Number(more)))})
	}
	v.Table(2, rows)
	if s.Listed == 0 {
		return
	}
	bars := []tt.Bar{
		{Label: "listed, indexable", Value: s.ListedIndexable, Style: tt.Green},
		{Label: "listed, not indexable", Value: s.ListedNotIndexable, Style: tt.Red},
	}
	if s.Orphans != nil {
		bars[0].Note = tt.Count(*s.Orphans, "orphan")
	}
	if s.ListedNotRequested > 0 {
		bars = append(bars, tt.Bar{Label: "listed, not requested", Value: s.ListedNotRequested, Style: tt.Blue})
	}
	if s.UnlistedIndexable != nil {
		bars = append(bars, tt.Bar{Label: "indexable, not listed", Value: *s.UnlistedIndexable, Style: tt.Yellow})
	}
	v.Line()
	v.Bars(bars)
}
