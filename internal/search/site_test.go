package search_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// values reads settings written as name=value.
func values(t *testing.T, settings ...string) (v setup.Values) {
	t.Helper()
	lists := map[string][]string{}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		lists[name] = append(lists[name], value)
		check(t, v.Set(name, lists[name]...))
	}
	return v
}

// site is a crawled site with its index.
type site struct {
	*search.Index
	t                      *testing.T
	origin, crawlFile, dir string
}

// crawled serves and crawls pages, and indexes them. Unless there is a start page, it adds one whose links have
// no text.
func crawled(t *testing.T, pages sitetest.Pages, settings ...string) *site {
	t.Helper()
	if _, given := pages["/"]; !given {
		var links strings.Builder
		for path := range pages {
			links.WriteString(`<a href="` + path + `"></a>`)
		}
		pages["/"] = sitetest.Page{Title: "Start", Body: links.String()}
	}
	s := &site{t: t, origin: sitetest.Serve(t, pages).URL, dir: t.TempDir()}
	job := workspace.Job{Values: values(t, append(settings, setup.URLSetting+"="+s.origin+"/")...)}
	job.Hosts = pace.NewHosts()
	job.Network = fetch.Network{LookupHost: sitetest.NewInternet().LookupHost, Getenv: func(string) string { return "" }}
	result, err := (&workspace.Workspace{Dir: s.dir}).Crawl(t.Context(), job)
	check(t, err)
	s.crawlFile = result.Path
	return s.through(workspace.View{})
}

func (s *site) path() string { return filepath.Join(s.dir, "index") }

func (s *site) crawl(view workspace.View) *workspace.Crawl {
	s.t.Helper()
	c, err := (&workspace.Workspace{Dir: s.dir}).Open(s.t.Context(), s.crawlFile, view)
	check(s.t, err)
	s.t.Cleanup(func() { _ = c.Close() })
	return c
}

// through returns the site with the index of another view, in the same file.
func (s site) through(view workspace.View) *site {
	s.t.Helper()
	index, err := search.Ensure(s.t.Context(), s.crawl(view).Crawl, s.path(), nil)
	check(s.t, err)
	s.t.Cleanup(func() { check(s.t, index.Close()) })
	s.Index = index
	return &s
}

func (s *site) ask(r search.Request) *search.Answer {
	s.t.Helper()
	answer, err := s.Search(s.t.Context(), r)
	check(s.t, err)
	return answer
}

func (s *site) paths(r search.Request) (paths []string) {
	s.t.Helper()
	for _, result := range s.ask(r).Results {
		paths = append(paths, strings.TrimPrefix(result.URL, s.origin))
	}
	return paths
}

// ranks checks the results of queries, each given as paths in order with spaces between.
func (s *site) ranks(want map[string]string) {
	s.t.Helper()
	for text, paths := range want {
		if got := strings.Join(s.paths(search.Request{Text: text}), " "); got != paths {
			s.t.Errorf("%s ranks %q, want %q", text, got, paths)
		}
	}
}

// finds is like ranks, but the paths are in alphabetical order.
func (s *site) finds(want map[string]string) {
	s.t.Helper()
	for text, paths := range want {
		if got := strings.Join(slices.Sorted(slices.Values(s.paths(search.Request{Text: text}))), " "); got != paths {
			s.t.Errorf("%s finds %q, want %q", text, got, paths)
		}
	}
}

func text(body string) sitetest.Page {
	return sitetest.Page{Title: "Page", Body: "<p>" + body + "</p>"}
}

func in(lang, body string) sitetest.Page {
	return sitetest.Page{Raw: `<!doctype html><html lang="` + lang + `"><title>Page</title><p>` + body}
}
