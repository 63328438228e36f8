package workspace_test

import (
	"os"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/servertest"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// BenchmarkJavaDocs is all that the crawl command does, in one process so that it can be profiled.
func BenchmarkJavaDocs(b *testing.B) {
	const docs = "/usr/share/doc/openjdk-17-jre-headless/api"
	if _, err := os.Stat(docs); err != nil {
		b.Skip("Debian's openjdk-17-doc is not installed")
	}
	job, w := workspace.Job{}, &workspace.Workspace{Dir: b.TempDir()}
	if err := job.Values.Set(setup.URLSetting, servertest.Nginx(b, servertest.Site{Root: docs, NoLog: true}).URL+"/index.html"); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		job.Options = crawl.Options{Hosts: pace.NewHosts()}
		result, err := w.Crawl(b.Context(), job)
		if err != nil {
			b.Fatal(err)
		}
		c, err := w.Open(b.Context(), result.Path, workspace.View{})
		if err == nil {
			_, err = report.Summarize(b.Context(), c.Crawl, 10)
			_ = c.Close()
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
