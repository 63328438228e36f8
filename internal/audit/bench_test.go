package audit_test

import (
	"os"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/servertest"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// BenchmarkRun audits a crawl of the Java docs. With -cpu 1 its time is about its CPU time.
func BenchmarkRun(b *testing.B) {
	const docs = "/usr/share/doc/openjdk-17-jre-headless/api"
	if _, err := os.Stat(docs); err != nil {
		b.Skip("needs Debian's openjdk-17-doc")
	}
	check := func(err error) {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
	}
	ctx, w, job := b.Context(), &workspace.Workspace{Dir: b.TempDir()}, workspace.Job{}
	job.Hosts = pace.NewHosts()
	check(job.Values.Set("url", servertest.Nginx(b, servertest.Site{Root: docs, NoLog: true}).URL+"/index.html"))
	result, err := w.Crawl(ctx, job)
	check(err)
	s, err := w.Build(job.Values, nil)
	check(err)
	file, err := store.OpenToWrite(ctx, result.Path)
	check(err)
	defer func() { check(file.Close()) }()
	b.ReportAllocs()
	for b.Loop() {
		c, err := analyze.Open(ctx, file, s)
		check(err)
		check(audit.Run(ctx, c))
	}
}
