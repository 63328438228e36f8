package workspace_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func TestAJobsSummaryIsThatOfTheReopenedCrawl(t *testing.T) {
	shell := sitetest.Pages{"/": {Raw: `<!doctype html><title>App</title><div id=root></div><script src=/app.js></script>`}}
	lens, secrets := []string{"group-by=first-directory", "hide=/d3/", "mute=title-*"}, []string{"user=ann:hunter2", "cookie=session=hunter2", "header=X-Key: hunter2"}
	for name, c := range map[string]struct {
		pages              sitetest.Pages
		settings, defaults []string
		output             string
		largeFrom          int
	}{
		"through a lens":          {pages: faulty(0), settings: lens},
		"with defaults":           {pages: faulty(0), defaults: lens},
		"large":                   {pages: faulty(0), settings: lens, largeFrom: 1},
		"in a file of its own":    {pages: faulty(0), output: "own.crawl"},
		"a shell behind a secret": {pages: shell, settings: secrets},
	} {
		t.Run(name, func(t *testing.T) {
			_, l := serve(t, c.pages)
			l.LargeFrom, l.Defaults = c.largeFrom, l.job(setup.Values{}, c.defaults...).Values
			job := l.job(setup.Values{}, append([]string{"url=" + l.origin + "/", "max-rate=0", "max-pages=12"}, c.settings...)...)
			if job.Listed = 10; c.output != "" {
				job.Output = filepath.Join(t.TempDir(), c.output)
			}
			var err error
			l.result, err = l.Crawl(t.Context(), job)
			l.must(err)
			equal(t, "the summary", asJSON(t, l.result.Summary), asJSON(t, l.summary()))

			job.Values = l.job(job.Values, "max-pages=1000").Values
			l.result, err = l.Resume(t.Context(), l.result.Path, job)
			l.must(err)
			equal(t, "the summary after resuming", asJSON(t, l.result.Summary), asJSON(t, l.summary()))
		})
	}
}

// A job passes on whatever summary it gets, so there must be none that lacks a part.
func TestAFailedSummaryIsNil(t *testing.T) {
	_, l := serve(t, sitetest.Pages{"/": {Title: "Alone"}})
	change(t, l.crawl("mute="+audit.ShellCheck).result.Path, "UPDATE details SET facts = '{'")
	c := l.open()
	defer func() { _ = c.Close() }()
	if summary, err := report.Summarize(t.Context(), c.Crawl, 10); summary != nil || err == nil {
		t.Errorf("got %+v, %v", summary, err)
	}
}

// The main texts are read beside the analysis, and the checks that decode one later pass over its faults.
func TestADamagedMainTextFailsTheAudit(t *testing.T) {
	_, l := serve(t, sitetest.Pages{"/": {Body: "<main>Boots for wet hills</main>"}})
	change(t, l.crawl().result.Path, "UPDATE details SET text = substr(text, 1, 5); UPDATE crawl SET analysis = ''")
	if _, err := l.Open(t.Context(), l.result.Path, workspace.View{}); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestAnOutputNamedLikeAStoredCrawlIsNotTakenForIt(t *testing.T) {
	l := newLab(t, sitetest.Serve(t, sitetest.Pages{"/": {Title: "Alone"}}).URL)
	stored := l.crawl().result.Path
	t.Chdir(t.TempDir())
	job := l.job(setup.Values{}, "url="+l.origin+"/")
	job.Output = strings.TrimSuffix(filepath.Base(stored), filepath.Ext(stored))
	result, err := l.Crawl(t.Context(), job)
	l.must(err)
	found, err := l.Find(t.Context(), result.Path)
	l.must(err)
	equal(t, "the file", filepath.Clean(found), job.Output)
}
