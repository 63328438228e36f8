package fetch

import (
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/servertest"
)

// BenchmarkNginx fetches a page of 27 kB from one nginx worker on loopback.
func BenchmarkNginx(b *testing.B) {
	text := prose(3000)[:27_000]
	root := servertest.Folder(b, map[string]string{"plain.html": text, "gzip.html.gz": pack(gzipCoding, text)})
	web := servertest.Nginx(b, servertest.Site{Root: root, Config: "gzip_static on;", NoLog: true})
	for _, name := range []string{"plain", "gzip"} {
		b.Run(name, func(b *testing.B) {
			c, request := clientFor(b, web.URL), Request{URL: parse(b, web.URL+"/"+name+".html"), Own: true}
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				r, err := c.Do(b.Context(), request)
				if err != nil || len(r.Body) != len(text) {
					b.Fatalf("got %+v, %v", r, err)
				}
				r.Release()
			}
		})
	}
}
