//go:build unix

package audit_test

import (
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/servertest"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// BenchmarkRun audits a crawl of the Java docs.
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
	before := cpuUsed(b)
	for b.Loop() {
		check(audit.Run(ctx, file, func() (*analyze.Crawl, error) { return analyze.Open(ctx, file, s) }))
	}
	b.ReportMetric((cpuUsed(b)-before).Seconds()/float64(b.N), "cpu-s/op")
}

func cpuUsed(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
