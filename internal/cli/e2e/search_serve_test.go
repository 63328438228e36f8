package e2e

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/search"
)

func (w *world) startSearch(args ...string) *served {
	w.Helper()
	return w.startServer(append(list("search", "serve", "--refresh", "20ms", "--rate", "0"), args...)...)
}

func (s *served) total(words string) int {
	s.Helper()
	var answer search.Answer
	s.call("GET", "/search?q="+words, "", "", &answer)
	return answer.Total
}

func (s *served) await(what string, happened func() bool) {
	s.Helper()
	for end := time.Now().Add(time.Minute); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(end) {
			s.Fatalf("still waiting for %s; the log has:\n%s", what, s.logged())
		}
	}
}

// changingShop has five pages that name the season, and answers 404 for all but the first when that is "".
func changingShop(season *atomic.Value) pages {
	return pages{"/robots.txt": {Status: 404}, "/sitemap.xml": {Status: 404}, "*": {Handler: func(w http.ResponseWriter, r *http.Request) {
		if len(r.URL.Path) > 2 || season.Load() == "" && r.URL.Path != "/" {
			http.NotFound(w, r)
			return
		}
		fmt.Fprintf(w, `<!doctype html><title>%s</title><nav><a href=/a>1</a><a href=/b>2</a><a href=/c>3</a><a href=/d>4</a></nav><main>Shoes for %s</main>`, r.URL.Path, season.Load())
	}}}
}

func modified(w *world, path string) time.Time {
	w.Helper()
	stat, err := os.Stat(path)
	w.must(err)
	return stat.ModTime()
}

func TestSearchServeFollowsOnlyGoodCrawlsOfItsSite(t *testing.T) {
	for _, ref := range [][]string{{"latest"}, {"latest:shop.test"}, {"--project", "shop.test"}} {
		t.Run(ref[0], func(t *testing.T) {
			var season atomic.Value
			w := newWorld(t, changingShop(&season))
			w.serve("http://other.test", shoeShop())
			crawl := func(name string, args ...string) {
				season.Store(name)
				w.crawl(append(args, shop)...)
			}
			crawl("spring", "--hide", "/private")
			s := w.startSearch(ref...)
			// Every search on the way must be answered in full.
			passedOver := func(why string) {
				s.await(why, func() bool { return s.total("spring") != 5 || strings.Contains(s.logged(), why) })
				want(w, "pages after a crawl "+why, s.total("spring"), 5)
			}
			crawl("", "--hide", "/private")
			passedOver("has 1 page to search, under half of the present 5")
			crawl("members", "--cookie", "session=1")
			passedOver("made with a login")
			crawl("drafts", "--ignore", "noindex", "--hide", "/private")
			passedOver("ignored noindex")
			// The look that names the next crawl goes on to the earlier ones, whose files have changed by then.
			files, err := filepath.Glob(filepath.Join(w.dir, dataFolder, "*.crawl"))
			w.must(err)
			want(w, "crawl files", len(files), 4)
			slices.SortFunc(files, func(a, b string) int { return modified(w, a).Compare(modified(w, b)) })
			for _, file := range files[1:] {
				w.must(os.Chtimes(file, time.Time{}, modified(w, file).Add(time.Second)))
			}
			crawl("unfiltered")
			passedOver(`output filter lacks "/private"`)
			w.crawl("http://other.test")
			crawl("summer", "--hide", "/private")
			s.await("summer", func() bool { return s.total("shoes") != 5 || s.total("summer") == 5 })
			want(w, "pages of summer", s.total("summer"), 5)
			want(w, "crawls passed over", strings.Count(s.logged(), "passing over"), 4)
			s.await("the notice", func() bool { return strings.Contains(s.logged(), "Now searching 5 pages") })
			w.exits(0, "delete", "latest:shop.test")
			s.await("the last good crawl", func() bool { return s.total("spring") == 5 })
			want(w, "changes of crawl", strings.Contains(s.logged(), "other.test"), false)
		})
	}
}

func TestSearchServeBeginsWithTheNewestFinishedCrawl(t *testing.T) {
	var season atomic.Value
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	site := changingShop(&season)
	site["/d"] = page{Handler: func(_ http.ResponseWriter, r *http.Request) {
		if season.Load() == "summer" {
			interrupt()
			<-r.Context().Done()
		}
	}}
	w := newWorld(t, site)
	season.Store("spring")
	w.crawl(shop)
	season.Store("summer")
	want(w, "the stopped crawl's exit code", w.runUntil(ctx, "crawl", shop).code, 130)
	s := w.startSearch("latest", "--public-url", "https://shop.test/find/")
	want(w, "pages of spring", s.total("spring"), 4)
	want(w, "tag", s.tag, `<script src="https://shop.test/find/search.js" async></script>`)
	w.wantText(s.logged(), "did not finish (interrupted)")
	want(w, "the script", s.call("GET", "/search.js", "", "", nil), 200)
	want(w, "the API", s.call("GET", "/api/v1/crawls", "", "", nil), 404)

	for path, file := range w.indexes(dataFolder) {
		w.must(os.WriteFile(path, bytes.Repeat([]byte{0xff}, int(file.Size())), 0o600))
	}
	s.await("a sound index", func() bool { return s.call("GET", "/search?q=spring", "", "", nil) == 200 })

	season.Store("autumn")
	w.resume()
	s.await("the resumed crawl", func() bool { return s.total("summer") > 0 })
}

func TestSearchServeRefusesWhatItCannotServe(t *testing.T) {
	w := newWorld(t, shoeShop())
	serve := func(code int, phrase string, args ...string) {
		w.Helper()
		w.wantText(w.exits(code, append(list("search", "serve", "--listen", "127.0.0.1:0"), args...)...).stderr, phrase)
	}
	serve(1, "there is no crawl", "latest")
	w.crawl(shop)
	serve(2, "either a CRAWL")
	serve(2, "either a CRAWL", "latest", "--project", "shop.test")
	serve(2, "HOST:PORT", "latest", "--listen", "8401")
	serve(2, "nginx", "latest", "--trusted-proxy", "nginx")
	serve(2, "shop.test/page", "latest", "--origin", "https://shop.test/page")
	serve(2, "--public-url", "latest", "--public-url", "/find")
	serve(1, "project list", "--project", "shoes")
	serve(1, "no indexable page", "latest", "--hide", "/")
	serve(1, "cannot listen", "latest", "--listen", w.startSearch("latest").url.Host)
}
