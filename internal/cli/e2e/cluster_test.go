package e2e

import (
	"context"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/servertest"
)

func TestWhatIsWrongWithTheFlagsOfAClusterIsSaidBeforeConnecting(t *testing.T) {
	w := newWorld(t, nil)
	const database = "postgres://127.0.0.1:1/none"
	for refusal, args := range map[string][]string{
		"this command is for a cluster": {"worker"},
		"give --storage too":            {"project", "list", "--database", database},
		"give --database too":           {"credits", "show", "--storage", w.dir},
		"set AWS_ACCESS_KEY_ID":         {"worker", "--database", database, "--storage", "s3://crawls"},
		"postgres://USER@HOST":          {"schedule", "list", "--database", "catalog.db", "--storage", w.dir},
		"is no label":                   {"worker", "--database", database, "--label", "has Chromium"},
		"--crawls":                      {"worker", "--database", database, "--crawls", "0"},
		"--lease":                       {"worker", "--database", database, "--storage", w.dir, "--lease", "0"},
	} {
		w.wantText(w.exits(2, args...).stderr, refusal)
	}
	w.wantText(w.exits(1, "cluster", "status", "--database", database, "--storage", filepath.Join(w.dir, "unmounted")).stderr, "create or mount it first")
}

func TestOneMachineSaysThatALabelHasNoEffect(t *testing.T) {
	w := newWorld(t, home())
	w.wantText(w.exits(0, "crawl", shop, "--worker-label", "de").stderr, "--worker-label has no effect")
}

func TestAFolderIsImportedAndUsedFromTheShell(t *testing.T) {
	reached := make(chan struct{}, 10)
	w := newWorld(t, home("/a"))
	w.serve("http://slow.test", pages{"/": {Links: []string{"/slow"}}, "/slow": {Handler: func(_ http.ResponseWriter, r *http.Request) {
		reached <- struct{}{}
		<-r.Context().Done()
	}}})
	database := servertest.NewDatabase(t, servertest.Postgres(t))
	w.wantText(w.exits(1, "cluster", "import", "--database", database, "--storage", t.TempDir()).stderr, "there is no project or crawl in")
	w.exits(0, "project", "add", shop, "--cookie", "a=hush")
	w.exits(0, "project", "add", "http://slow.test/")
	w.exits(0, "project", "crawl", "shop.test")
	w.exits(0, "schedule", "add", "shop.test")

	w.env["CRAWLGAUGE_DATABASE"], w.env["CRAWLGAUGE_STORAGE"] = database, t.TempDir()
	w.wantText(w.exits(0, "cluster", "import").stdout, "Imported 2 projects, 1 schedule and 1 crawl", "secret.key")
	w.wantText(w.exits(1, "cluster", "import").stderr, "has projects or credits already")
	w.wantText(w.exits(0, "cluster", "status").stdout, "None is running")

	working, stop := context.WithCancel(t.Context())
	ended := make(chan result, 1)
	go func() { ended <- w.runUntil(working, "worker", "--name", "one", "--label", "DE") }()
	defer func() {
		stop()
		r := <-ended
		want(w, "the worker's exit code", r.code, 0)
		w.wantText(r.stdout+r.stderr, "ready for 4 crawls at once", "of shop.test: done with 2 pages")
	}()
	w.wantText(w.exits(0, "project", "crawl", "shop.test", "--previous", "latest", "--worker-label", "de", "--data-dir", t.TempDir()).stdout, "Since ")
	w.wantText(w.exits(0, "project", "crawl", "shop.test", "--max-pages", "1").stdout, "crawlgauge project crawl shop.test --resume shop.test-", "crawlgauge cluster fetch shop.test-")
	w.exits(0, "schedule", "run", "1")

	following, interrupt := context.WithCancel(t.Context())
	interrupted := make(chan result, 1)
	go func() { interrupted <- w.runUntil(following, "project", "crawl", "slow.test") }()
	<-reached
	w.wantText(w.exits(0, "cluster", "status").stdout, "1 of 4", "running on one")
	interrupt()
	want(w, "after Ctrl-C", (<-interrupted).code, 130)
	for !strings.Contains(w.exits(0, "cluster", "status").stdout, "None is queued or running") {
		time.Sleep(50 * time.Millisecond)
	}

	elsewhere := t.TempDir()
	w.exits(0, "cluster", "fetch", "shop.test", "--data-dir", elsewhere)
	w.wantText(w.exits(0, "export", "latest", "pages", "--data-dir", elsewhere).stdout, shop+"/a")
	w.wantText(w.exits(1, "cluster", "fetch", "shop.test", "--data-dir", elsewhere).stderr, "exists already; delete it")
	w.wantText(w.exits(1, "cluster", "fetch", "shop.test", "-o", filepath.Join(elsewhere, "no", "a.crawl")).stderr, "no such folder")
	w.wantText(w.exits(1, "cluster", "fetch", "none").stderr, "there is no crawl or project")
}
