package extract

import (
	"net/http"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/extract/realpages"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func BenchmarkRead(b *testing.B) {
	for _, bench := range []struct {
		name, site string
		options    Options
	}{
		{"java", realpages.Java, Options{}},
		{"python", realpages.Python, Options{}},
		{"java-scan", realpages.Java, scanAll},
	} {
		b.Run(bench.name, func(b *testing.B) {
			pages := realpages.Sample(b, bench.site, 500)
			e, header := New(bench.options), http.Header{"Content-Type": {"text/html"}}
			size, links := 0, 0
			for b.Loop() {
				size, links = 0, 0
				for _, p := range pages {
					size += len(p.Body)
					links += len(e.Read(weburl.URL(origin+"/"+p.Path), "text/html", header, p.Body).Links)
				}
			}
			b.SetBytes(int64(size))
			b.ReportMetric(float64(len(pages)), "pages/op")
			b.ReportMetric(float64(links), "links/op")
		})
	}
}
