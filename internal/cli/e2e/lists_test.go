package e2e

import (
	"net/http"
	"os"
	"slices"
	"testing"
	"time"
)

func TestAListChecksAMigrationsRedirects(t *testing.T) {
	w := newWorld(t, pages{
		"/a": {Redirect: "/hop"}, "/hop": {Redirect: "https://new.test/a", Status: http.StatusFound},
		"/b": {Redirect: "https://new.test/gone"}, "/loop": {Redirect: "/loop"},
		"/a/a/a/a/a/": linking("/unlisted"),
	})
	w.serve("https://new.test", pages{"/a": linking("/unlisted")})
	w.crawl("--list", w.write("old.txt", shop+"/a\n/b\n/b\n/loop\n/missing\n/a/a/a/a/a/\n"))
	w.wantRequested("/a", "/hop", "/b", "/loop", "/missing", "/a/a/a/a/a/", "https://new.test/a", "https://new.test/gone")
	w.wantRows("redirects", "url,status,final_url,final_status,hops,loop",
		"/a 301 https://new.test/a 200 2 false", "/hop 302 https://new.test/a 200 1 false",
		"/b 301 https://new.test/gone 404 1 false", "/loop 301 null null null true")
	w.wantSet("broken", w.broken(), "/missing 404", "https://new.test/gone 404", "/loop loop")
}

func TestListsAreJoined(t *testing.T) {
	w := newWorld(t, home())
	w.crawl("--list", w.write("one.txt", shop+"/a\n"), "--list", w.write("two.txt", shop+"/b\n"))
	w.wantRequested("/a", "/b")
}

func TestAListOfProductionIsTriedOnStaging(t *testing.T) {
	w := newWorld(t, open(pages{"/old": {Redirect: "http://live.test/new"}}))
	w.serve("http://live.test", home())
	w.crawl("--list", w.write("old.txt", "http://live.test/old\n"), "--map-host", "live.test=shop.test", "--header", "X-Preview: "+token)
	w.wantRequested("/old", "/new")
	w.wantSet("X-Preview", w.sent("X-Preview"), shop+" "+token)
}

func TestFilesNeedNotBeThereOnResume(t *testing.T) {
	w := newWorld(t, home())
	urls, skip, rules := w.write("urls", shop+"/a\n/b\n/c\n/d\n"), w.write("skip", "/c\n"), w.write("robots", "User-agent: *\nDisallow: /d\n")
	w.crawl("--list", urls, "--exclude", "@"+skip, "--robots-file", rules, "--max-pages", "1")
	w.wantRequested("/a")
	for _, path := range list(urls, skip, rules) {
		w.must(os.Remove(path))
	}
	w.resume("--max-pages", "none")
	w.wantRequested("/b")
}

func TestNoOtherHostIsEvenLookedUpUnlessAsked(t *testing.T) {
	w := newWorld(t, pages{
		"/":     {Head: canonical("http://other.test/"), Body: `<img src="http://other.test/a.png"><iframe src="http://other.test/f"></iframe>`, Links: list("/away", "http://other.test/a")},
		"/away": {Redirect: "http://other.test/landing"},
	})
	w.crawl(shop)
	want(w, "looked up", slices.Contains(w.internet.Lookups(), "other.test"), false)
	w.wantSet("reasons", slices.Compact(w.rows("external", "reason")), "not-checked")
}

func TestExternalLinksAreCheckedOnceAndNotCrawled(t *testing.T) {
	const other = "http://other.test"
	w := newWorld(t, open(pages{
		"/":  linking("/a", other+"/ok", other+"/moved", other+"/gone", other+"/closed", "http://nowhere.test/"),
		"/a": linking(other + "/ok"),
	}))
	w.serve(other, pages{
		"/robots.txt": robotsTxt("User-agent: *", "Disallow: /closed"),
		"/ok":         linking("/deep"), "/moved": {Redirect: "/there"}, "/there": {},
	})
	w.crawl(shop, "--check-external")
	// A failed HEAD is confirmed by a GET.
	w.wantRequested("/", "/a", other+"/ok", other+"/moved", other+"/there", other+"/gone", other+"/gone")
	w.wantRows("external", "url,status,reason", other+"/ok 200 null", other+"/moved 301 null", other+"/there 200 null",
		other+"/gone 404 null", other+"/closed null robots", "http://nowhere.test/ null dns")
	w.wantSet("broken", w.broken(), other+"/gone 404", "http://nowhere.test/ dns")
}

func TestEachExternalHostHasItsOwnPace(t *testing.T) {
	const slow, quick = "http://slow.test", "http://quick.test"
	w := newWorld(t, home(slow+"/a", slow+"/b", slow+"/c", quick+"/a"))
	w.serve(slow, open(pages{"/robots.txt": robotsTxt("User-agent: *", "Crawl-delay: 0.1")}))
	quickSeen := make(chan struct{})
	w.serve(quick, pages{"/a": {Handler: func(http.ResponseWriter, *http.Request) { close(quickSeen) }}})
	w.sites[slow].Set("/a", page{Handler: func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-quickSeen:
		case <-r.Context().Done():
			t.Error("the quick host was not asked while the slow one was answering")
		}
	}})
	w.crawl(shop, "--check-external", "--timeout", "5s")
	w.wantRequested("/", slow+"/a", slow+"/b", slow+"/c", quick+"/a")
	if all := w.sites[slow].Requests(); all[len(all)-1].At.Sub(all[0].At) < 200*time.Millisecond {
		t.Errorf("three checks came within %s, against a Crawl-delay of 0.1", all[len(all)-1].At.Sub(all[0].At))
	}
}
