package workspace_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func TestACrawlIsFoundByPathIDAndLatest(t *testing.T) {
	t.Parallel()
	internet := sitetest.NewInternet()
	site := sitetest.Serve(t, sitetest.Pages{"/": {}})
	internet.Add("www.one.test:80", "203.0.113.1", site)
	internet.Add("two.test:80", "203.0.113.1", site)
	l := newLab(t, "http://www.one.test").use(internet)
	older := l.crawl().result.Path
	newer := l.crawl().result.Path
	other := l.crawl("url=http://two.test/").result.Path
	for ref, want := range map[string]string{
		"latest": other, "latest:one.test": newer, "latest:WWW.one.test": newer, older: older,
		strings.TrimSuffix(filepath.Base(older), workspace.Extension): older,
	} {
		if got, err := l.Find(t.Context(), ref); got != want || err != nil {
			t.Errorf("%s is %q, %v; want %q", ref, got, err, want)
		}
	}
	for _, ref := range []string{"latest:three.test", "nothing", "https://two.test/", ""} {
		if _, err := l.Find(t.Context(), ref); err == nil || !strings.Contains(err.Error(), "crawlgauge list") {
			t.Errorf("%q: %v", ref, err)
		}
	}
}

func TestARunningCrawlCanBeReadButNotWrittenOrDeleted(t *testing.T) {
	_, l := serve(t, sitetest.Pages{"/": links("/slow"), "/slow": {Delay: time.Hour}})
	ctx, stop := context.WithCancel(t.Context())
	job, began, ended := l.job(setup.Values{}, "url="+l.origin), make(chan string, 1), make(chan error)
	job.Began = func(path, _ string) { began <- path }
	go func() {
		_, err := l.Crawl(ctx, job)
		ended <- err
	}()
	l.result.Path = <-began
	for len(l.sql("SELECT url FROM pages")) < 2 {
		time.Sleep(10 * time.Millisecond)
	}
	equal(t, "ending", l.summary().Crawl.Ending, "running")
	_, resumeErr := l.Resume(t.Context(), l.result.Path, job)
	_, deleteErr := l.Delete(t.Context(), "latest")
	if !errors.Is(resumeErr, store.ErrBusy) || !errors.Is(deleteErr, store.ErrBusy) {
		t.Errorf("resume: %v\ndelete: %v", resumeErr, deleteErr)
	}
	stop()
	if err := <-ended; err != nil {
		t.Fatal(err)
	}
	equal(t, "ending", l.summary().Crawl.Ending, "interrupted")
	if _, err := l.Delete(t.Context(), "latest"); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(l.Dir); len(left) > 0 {
		t.Errorf("delete left %v", left)
	}
}

func TestAFileThatIsNoWholeCrawlIsNamedAsSuch(t *testing.T) {
	_, l := serve(t, withPages(sitetest.Pages{"/": links(numbered("/p", 30)...)}, numbered("/p", 30)...))
	whole, err := os.ReadFile(l.crawl().result.Path)
	if err != nil {
		t.Fatal(err)
	}
	// Bytes 60 to 63 of an SQLite file are its user_version, and 68 to 71 its application_id.
	patched := func(at int) []byte { return append(append(whole[:at:at], 99), whole[at+1:]...) }
	for name, c := range map[string]struct {
		contents []byte
		says     string
	}{
		"empty":            {nil, "is not a crawl file"},
		"text":             {[]byte("url,status\n"), "is not a crawl file"},
		"another database": {patched(71), "is not a crawl file"},
		"newer":            {patched(63), "format version 99"},
		"cut off":          {whole[:len(whole)/2], "is damaged or incomplete"},
	} {
		path := filepath.Join(t.TempDir(), "a ?#%.crawl")
		if err := os.WriteFile(path, c.contents, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := l.Open(t.Context(), path, workspace.View{}); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := l.Delete(t.Context(), path); (err == nil) != (name == "cut off") {
			t.Errorf("deleting %s: %v", name, err)
		}
	}
}

func TestACopyOpensAnywhereAndIsNeverOverwritten(t *testing.T) {
	site, l := serve(t, sitetest.Pages{"/": {Title: "Home"}})
	whole, err := os.ReadFile(l.crawl().result.Path)
	if err != nil {
		t.Fatal(err)
	}
	l.result.Path = filepath.Join(t.TempDir(), "größe 100% ?.db")
	if err := os.WriteFile(l.result.Path, whole, 0o400); err != nil {
		t.Fatal(err)
	}
	site.Reset()
	job := l.job(setup.Values{}, "url="+l.origin)
	job.Output = l.result.Path
	if _, err := l.Crawl(t.Context(), job); !errors.Is(err, store.ErrExists) || len(site.Requests()) > 0 {
		t.Errorf("crawling into it: %v, after %d requests", err, len(site.Requests()))
	}
	l.want("SELECT title FROM pages", "Home")
}
