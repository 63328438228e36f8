package advise_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

var benchPages = flag.Int("pages", 100_000, "the size of the benchmark's site, which has 50 links a page")

const benchEntry = "https://shop.test/"

// writeShop stores a crawl in which every tenth URL has a parameter, and links go anywhere.
func writeShop(b *testing.B, path string) {
	ctx, r, n := b.Context(), rand.New(rand.NewPCG(1, 1)), *benchPages
	file, err := store.Create(ctx, path, store.Info{Start: benchEntry, Entry: benchEntry})
	must(b, err)
	writer, err := file.Writer(ctx)
	must(b, err)
	batch := &store.Batch{URLs: []weburl.URL{benchEntry}}
	for i := 2; i <= n; i++ {
		u := fmt.Sprintf("%sdepartment-%d/a-product-with-a-name-of-some-length-%d.html", benchEntry, i%97, i)
		if i%10 == 0 {
			u += "?p=2"
		}
		batch.URLs = append(batch.URLs, weburl.URL(u))
	}
	for id := 1; id <= n; id++ {
		record := &store.Record{ID: page.ID(id), Use: page.AsPage, Response: page.Response{Status: http.StatusOK}}
		for range 50 {
			record.Links = append(record.Links, page.Link{Target: page.ID(1 + r.IntN(n))})
		}
		if batch.Add(record); id%5000 == 0 || id == n {
			must(b, writer.Commit(ctx, batch))
			batch = &store.Batch{}
		}
	}
	must(b, file.SaveNodes(ctx, func(yield func(*store.Node) bool) {
		for id := 1; id <= n; id++ {
			if !yield(&store.Node{ID: page.ID(id), Kind: page.KindPage, State: page.Fetched, Judged: true, Indexable: true}) {
				return
			}
		}
	}, func(page.ID) []page.ID { return nil }))
	must(b, file.Close())
}

func BenchmarkSimulate(b *testing.B) {
	path := filepath.Join(b.TempDir(), "shop.crawl")
	writeShop(b, path)
	var values setup.Values
	must(b, values.Set(setup.URLSetting, benchEntry))
	s, err := setup.Build(values, nil)
	must(b, err)
	stored, err := store.Open(b.Context(), path)
	must(b, err)
	defer func() { must(b, stored.Close()) }()
	c, err := analyze.Open(b.Context(), stored, s)
	must(b, err)

	load := func(b *testing.B) *advise.Baseline {
		site, err := advise.Load(b.Context(), c)
		must(b, err)
		baseline, err := site.Baseline(advise.Question{})
		must(b, err)
		return baseline
	}
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			load(b)
		}
	})
	b.Run("replay", func(b *testing.B) {
		baseline, rules := load(b), everyone+"Disallow: /department-7/\n"
		for _, name := range []string{"p", "price", "color", "size", "order", "dir", "limit", "mode"} {
			rules += fmt.Sprintf("Disallow: /*?%[1]s=\nDisallow: /*&%[1]s=\n", name)
		}
		f := file(b, rules)
		for b.Loop() {
			baseline.Simulate(f, 10)
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.HeapAlloc>>20), "MiB-held")
		runtime.KeepAlive(baseline)
	})
}
