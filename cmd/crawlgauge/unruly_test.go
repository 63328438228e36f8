package main

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

func TestASiteThatMisbehavesInEveryWayIsCrawledToItsEnd(t *testing.T) {
	t.Parallel()
	pages, faults := unrulySite()
	site, dir := sitetest.Serve(t, pages), t.TempDir()
	file := filepath.Join(dir, "crawl")
	run(t, "crawl", site.URL, "-o", file, "--timeout", "2s")
	want := func(query, want string) {
		t.Helper()
		_, got, _ := strings.Cut(call(t, "sql", file, strings.ReplaceAll(query, "{origin}", site.URL), "--format", "csv"), "\n")
		if got = strings.NewReplacer(site.URL, "", `""`, `"`, "\"\n", "\n").Replace(strings.TrimPrefix(got, `"`)); got != want+"\n" {
			t.Errorf("%s:\n got %swant %s", query, got, want)
		}
	}
	const fate = "SELECT concat_ws(' ', state, coalesce(reason, '-'), coalesce(status, '-'), flags) FROM pages WHERE url = '{origin}%s'"
	for _, f := range faults {
		want(fmt.Sprintf(fate, "/"+f.name), f.want)
	}
	want("SELECT count(*) FROM pages WHERE url LIKE '%-sound' AND status = 200 AND flags = '[]'", fmt.Sprint(len(faults)))
	want("SELECT count(*) FROM pages WHERE (state = 'failed' OR flags LIKE '%truncated%') AND detail IS NULL", "0")
	want("SELECT count(*) FROM pages WHERE reason = 'robots'", "100000")
	want(fmt.Sprintf(fate, "/from-the-deep"), whole)
	want(fmt.Sprintf(fate, "/listed"), `fetched - 200 ["in-sitemap"]`)
	want("SELECT url FROM pages WHERE reason = 'trap'", "/onward/22")
	want(`SELECT url FROM findings WHERE "check" = 'redirect-loop'`, "/loop/a\n/onward/1\n/to-itself")
	want("SELECT url || ' ' || state FROM sitemaps ORDER BY url", "/bomb.xml.gz partial\n/broken.xml partial\n/deep.xml partial\n/entities.xml partial\n/reset.xml failed\n/sitemap.xml read")

	call(t, "audit", file)
	call(t, "report", file, "-o", filepath.Join(dir, "report.html"))
	for _, table := range store.Tables() {
		if table.Name == "links" || table.Name == "pages" {
			call(t, "export", file, table.Name, "-o", filepath.Join(dir, "table.csv"))
		} else {
			call(t, "export", file, table.Name, "-o", filepath.Join(dir, "table.xlsx"))
		}
	}
}

// BenchmarkUnrulySite reports the peak memory of a crawl of that site, and of many pages with one costly fault.
// Quick pages come before those, so that they are met at full pace.
func BenchmarkUnrulySite(b *testing.B) {
	pages, faults := unrulySite()
	b.Run("all", func(b *testing.B) { measure(b, pages, "--timeout", "2s") })
	for _, f := range faults {
		if !slices.Contains([]string{"endless", "endless-tag", "gzip-bomb", "zstd-bomb", "many-links", "deep"}, f.name) {
			continue
		}
		b.Run("64 "+f.name, func(b *testing.B) {
			measure(b, sitetest.Pages{
				"/robots.txt": {Raw: "User-agent: *\nDisallow: /closed/"}, "/sitemap.xml": {Status: http.StatusNotFound},
				"/": {Body: repeated(600, `<a href="/a/%d">x</a>`)}, "/a/599": {Body: repeated(64, `<a href="/bad/%d">x</a>`)},
				"*": {Delay: 20 * time.Millisecond, Handler: func(w http.ResponseWriter, r *http.Request) {
					w.Header().Set("Content-Type", "text/html")
					if !strings.HasPrefix(r.URL.Path, "/bad/") {
						return
					}
					if maps.Copy(w.Header(), f.page.Header); f.page.Handler != nil {
						f.page.Handler(w, r)
					} else {
						_, _ = io.WriteString(w, f.page.Raw)
					}
				}},
			})
		})
	}
}

func measure(b *testing.B, pages sitetest.Pages, args ...string) {
	site, peak := sitetest.Serve(b, pages), 0
	for b.Loop() {
		p := start(b, append([]string{"crawlgauge", "crawl", site.URL, "-o", filepath.Join(b.TempDir(), "crawl")}, args...)...)
		// The figure that wait returns would count the memory of this process too.
		for ; ; time.Sleep(20 * time.Millisecond) {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
			_, line, _ := strings.Cut(string(status), "VmHWM:")
			var kib int
			if _, err := fmt.Sscan(line, &kib); err != nil {
				break
			}
			peak = max(peak, kib)
		}
		if p.wait() != 0 {
			b.Fatal(&p.stderr)
		}
		b.ReportMetric((p.ProcessState.UserTime() + p.ProcessState.SystemTime()).Seconds(), "cpu-s")
	}
	b.ReportMetric(float64(peak)/1024, "peak-MiB")
}
