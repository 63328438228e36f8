package projects_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/projects"
)

func TestSecretsReachTheSiteAndNothingElse(t *testing.T) {
	w, ctx := newTeam(t), t.Context()
	site := w.site("shop.test")
	p := w.project(chain{url: "http://ann:hush1@shop.test/"}, "cookie=a=hush2", "header=X-Token: hush3", "header=Accept-Language: de")
	w.project(site, "proxy=http://bob:hush4@proxy.test:8080")
	project := got(w.SaveSettings(ctx, p, got(w.Project(ctx, p)).Settings.Public()))
	w.same("shown", project.Settings, projects.Settings{
		Values:  map[string][]string{"url": {site.url}, "user": {"ann"}, "header": {"Accept-Language: de"}},
		Secrets: []string{"cookie", "header", "user"},
	})
	id := w.crawled(p)
	sent := site.Requests()[len(site.Requests())-1].Header
	w.same("sent", []string{sent.Get("Cookie"), sent.Get("X-Token"), sent.Get("Accept-Language")}, []string{"a=hush2", "hush3", "de"})
	w.same("login", got(w.Access(ctx, p)).Get("user"), []string{"ann:hush1"})

	seen := got(json.Marshal([]any{got(w.Projects(ctx)), got(w.Runs(ctx, projects.RunFilter{})), got(w.CrawlSettings(ctx, id))}))
	if w.shared != nil {
		seen = append(seen, w.shared.Dump()...)
		w.same("a secret in a result, a row or a file", bytes.Contains(seen, []byte("hush")), false)
		w.same("rows and files were read", bytes.Contains(seen, []byte("boxes")) && bytes.Contains(seen, []byte("SQLite format")), true)
		return
	}
	for _, path := range got(filepath.Glob(filepath.Join(w.Workspace.Dir, "*"))) {
		// Closing a descriptor of the shared memory or the database would drop SQLite's locks.
		if filepath.Base(path) == "catalog.db" {
			w.must(w.Close())
		}
		data, _ := os.ReadFile(path)
		seen = append(seen, data...)
	}
	w.same("a secret in a result or a file", bytes.Contains(seen, []byte("hush")), false)
	w.same("the files were read", bytes.Contains(seen, []byte("CREATE TABLE ledger")), true)
	if mode := got(os.Stat(w.options.KeyFile)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the key file's mode is %v", mode)
	}
}

func TestWhatAChangeDoesToSecrets(t *testing.T) {
	w := newTeam(t)
	const url, proxy = "url=https://shop.test/", "proxy=http://proxy.test:8080"
	old := got(w.Seal(settingsOf(url, "user=ann:u", "cookie=c=1", "header=X-Token: h", "proxy=http://bob:p@proxy.test:8080"), ""))
	const user, header, cookie, login = "ann:u", "X-Token: h", "c=1", "http://bob:p@proxy.test:8080"
	for _, c := range []struct{ change, want []string }{
		{[]string{url}, []string{user, header, cookie, login}},
		{[]string{"url=shop.test/de/", "user=ann", proxy, "max-pages=5"}, []string{user, header, cookie, login}},
		{[]string{url, "user=eve"}, []string{"eve", header, cookie, login}},
		{[]string{url, "user=ann:new", "cookie=d=2"}, []string{"ann:new", header, "d=2", login}},
		{[]string{url, "header=Accept: */*"}, []string{user, "Accept: */*", header, cookie, login}},
		{[]string{url, "user=none", "cookie=none", "header=none"}, []string{login}},
		{[]string{"url=https://other.test/"}, []string{login}},
		{[]string{"url=https://other.test/", "user=ann"}, []string{"ann", login}},
		{[]string{"url=http://shop.test/"}, []string{login}},
		{[]string{"url=https://shop.test:8443/"}, []string{login}},
		{[]string{url, "start=http://shop.test/"}, []string{login}},
		{[]string{url, "also-host=other.test"}, []string{login}},
		{[]string{url, "subdomains=true"}, []string{login}},
		{[]string{url, "insecure=true"}, []string{login}},
		{[]string{url, "resolve=shop.test:443:127.0.0.9"}, []string{login}},
		{[]string{url, "proxy=http://other.test:8080"}, []string{"http://other.test:8080"}},
		{[]string{url, "proxy=none"}, nil},
	} {
		v := got(w.Unseal(got(w.Seal(settingsOf(c.change...), old))))
		w.same(strings.Join(c.change, " "), slices.Concat(v.Get("user"), v.Get("header"), v.Get("cookie"), v.Get("proxy")), c.want)
	}
	_, err := w.Unseal(projects.Sealed(strings.Replace(string(old), "proxy.test", "other.test", 1)))
	w.refused(err, projects.ErrRefused, "cannot be read")
}

func TestARunElsewhereGetsNoneOfTheProjectsSecrets(t *testing.T) {
	w := newTeam(t)
	p, other := w.project(w.site("shop.test"), "cookie=a=hush", "user=ann:hush"), w.site("other.test")
	_, err := w.start(p, "url="+other.url)
	w.problem(err, "user")
	w.crawled(p, "url="+other.url, "user=none")
	for _, r := range other.Requests() {
		w.same("sent", r.Header.Get("Cookie")+r.Header.Get("Authorization"), "")
	}
}

func TestALostKeyIsNamedAndCanBeMadeUpFor(t *testing.T) {
	oneMachine(t, "key file of its own making")
	w, ctx := newTeam(t), t.Context()
	p := w.project(w.site("shop.test"), "cookie=a=hush")
	key := got(os.ReadFile(w.options.KeyFile))
	w.must(os.Remove(w.options.KeyFile))
	_, err := w.start(p)
	w.refused(err, projects.ErrRefused, "restore secret.key")

	w.options.Key = string(key)
	got(w.another().Access(ctx, p))
	w.options.Key = "guessable"
	_, err = w.another().Access(ctx, p)
	w.refused(err, projects.ErrRefused, "too short")

	got(w.SaveSettings(ctx, p, settingsOf("cookie=a=again")))
	w.crawled(p)
}
