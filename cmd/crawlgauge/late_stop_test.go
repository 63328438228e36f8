package main

import (
	"bytes"
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// stopAtAudit is a standard error whose reader presses Ctrl-C as the audit ends.
type stopAtAudit struct {
	bytes.Buffer
	stop func()
}

func (w *stopAtAudit) Write(line []byte) (int, error) {
	if bytes.HasPrefix(line, []byte("Audited in")) {
		w.stop()
	}
	return w.Buffer.Write(line)
}

func TestAStopAfterTheLastRequestStillTellsTheResult(t *testing.T) {
	t.Parallel()
	site := sitetest.Serve(t, sitetest.Pages{"/": {Links: []string{"/a"}}, "/a": {}})
	stopped := func(args ...string) (printed, told string) {
		t.Helper()
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		stdout, stderr := new(bytes.Buffer), &stopAtAudit{stop: stop}
		if code := inProcess(t.TempDir(), stdout, stderr).Run(ctx, args); code != 130 {
			t.Errorf("%s: exit %d\n%s", args, code, stderr)
		}
		return stdout.String(), stderr.String()
	}
	file := filepath.Join(t.TempDir(), "crawl")
	if printed, _ := stopped("crawl", site.URL, "-o", file); printed != call(t, "summary", file) || !strings.Contains(printed, "Complete.") {
		t.Errorf("the crawl printed:\n%s", printed)
	}
	if _, told := stopped("sitemap", "generate", site.URL, "--dir", t.TempDir()); !strings.Contains(told, "to write it: crawlgauge sitemap generate ") {
		t.Errorf("sitemap generate said:\n%s", told)
	}
}
