package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestATrapIsReportedAndItsLimitCanBeRaised(t *testing.T) {
	for _, trap := range traps() {
		t.Run(trap.setting+" "+trap.urls[0], func(t *testing.T) {
			w := newWorld(t, trap.shop())
			flag := "--" + trap.setting
			w.crawl(shop, flag, strconv.Itoa(trap.limit))
			w.wantRowsWhere("pages", "url,reason", "state = 'skipped'", trap.urls[2]+" trap")
			found := w.summary().Traps
			if len(found) != 1 {
				t.Fatalf("traps: got %+v, want one", found)
			}
			w.wantText(found[0].Detail, fmt.Sprint(flag, " ", trap.limit))
			want(w, "skipped", found[0].Skipped, 1)
			// Its first URL began it if that has not the trap's shape yet, and else the page before.
			if began := short(found[0].FirstURL); began != "/entrance" && began != trap.urls[0] {
				t.Errorf("%s began at %s, want /entrance or %s", found[0].Pattern, began, trap.urls[0])
			}

			w.resume(flag, strconv.Itoa(trap.limit+1))
			w.wantRequested(trap.urls[2])
			w.resume(flag, "0")
			w.wantRequested(trap.urls[3])
			want(w, "traps left", len(w.summary().Traps), 0)
		})
	}
}

// endless answers every URL with links made from it.
func endless(next func(*http.Request) []string) page {
	return page{Header: http.Header{"Content-Type": {"text/html"}}, Handler: func(rw http.ResponseWriter, r *http.Request) {
		for _, link := range next(r) {
			fmt.Fprintf(rw, "<a href=%q>on</a>", link)
		}
	}}
}

func TestEndlessSitesEndAtTheDefaultLimits(t *testing.T) {
	for name, c := range map[string]struct {
		first, began, limit string
		requests            int
		next                func(*http.Request) []string
	}{
		// The link is right on /docs/, and first goes wrong on the page that it leads to.
		"a relative link": {"/docs/", "/docs/more/", "--trap-repeats 3", 4, func(*http.Request) []string { return list("more/") }},
		"a growing path": {"/docs/", "/docs/", "--trap-directories 20", 20, func(r *http.Request) []string {
			return list(fmt.Sprintf("part%d/", len(r.URL.Path)))
		}},
		"a growing query": {"/find?q=x", "/entrance", "--trap-length 2048", 5, func(r *http.Request) []string {
			return list(r.RequestURI + strings.Repeat("x", 500))
		}},
		"a calendar": {"/calendar/2026/01", "/entrance", "--trap-dates 400", 400, func(r *http.Request) []string {
			const layout = "/calendar/2006/01"
			month, _ := time.Parse(layout, r.URL.Path)
			return list(month.AddDate(0, -1, 0).Format(layout), month.AddDate(0, 1, 0).Format(layout))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, pages{"/": linking("/entrance"), "/entrance": linking(c.first), "/robots.txt": {Status: http.StatusNotFound}, "*": endless(c.next)})
			w.wantText(w.crawl(shop).stdout, c.limit)
			want(w, "requests in the trap", len(w.requested())-2, c.requests)
			s := w.summary()
			want(w, "complete", s.Crawl.Complete, true)
			if len(s.Traps) != 1 || short(s.Traps[0].FirstURL) != c.began {
				t.Errorf("traps: got %+v, want one that began at %s", s.Traps, c.began)
			}
		})
	}
}

func TestIdsAndArchivesAreNoTraps(t *testing.T) {
	urls := slices.Concat(numbered("/p/%d", 3), numbered("/item?id=%d", 3), numbered("/item?sku=a%d", 3), numbered("/2019/0%d/", 3))
	w := newWorld(t, home(urls...))
	w.crawl(shop, "--trap-series", "1", "--trap-variants", "1", "--trap-dates", "1", "--trap-copies", "1")
	w.wantRequested(append(urls, "/")...)
}
