package demosite

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestACrawlFindsThePlantedFlawsAndNoOthers(t *testing.T) {
	for name, e := range map[string]edition{"today": today, "last month": lastMonth} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			v := crawl(t, e)
			found := judge(v)
			for _, f := range flaws() {
				if f.in&e == 0 {
					continue
				}
				if !found[f.check+" "+f.path] {
					t.Errorf("planted but not served: %s %s", f.check, f.path)
				}
				delete(found, f.check+" "+f.path)
			}
			for finding := range found {
				t.Errorf("served but not planted: %s", finding)
			}
			checkShape(t, v)
			checkSkippedLinks(t, v)
		})
	}
}

func checkShape(t *testing.T, v *visit) {
	filtered := 0
	for path, r := range v.replies {
		plain, _, hasQuery := strings.Cut(path, "?")
		if !hasQuery {
			continue
		}
		filtered++
		if !slices.Equal(r.canonicals, []string{plain}) || !strings.Contains(r.body, `class="card"`) {
			t.Errorf("%s: want products and the canonical %s, got canonicals %v", path, plain, r.canonicals)
		}
	}
	requests, pages := len(v.replies), len(v.indexable())
	t.Logf("%d requests, %d of them filtered; %d indexable pages", requests, filtered, pages)
	if requests < 1500 || requests > 2000 || filtered*100 <= requests*80 || pages < 180 || pages > 220 {
		t.Error("want 1,500 to 2,000 requests, over 80% of them filtered, and about 200 indexable pages")
	}
}

func checkSkippedLinks(t *testing.T, v *visit) {
	actions, outside := 0, 0
	for target := range v.skipped {
		if isAction(target) {
			actions++
		} else if !v.blocked(target) {
			outside++
			if u, err := url.Parse(target); err != nil || !strings.HasSuffix(u.Host, ".example") {
				t.Errorf("outside link to %s, which is not under .example", target)
			}
		}
	}
	if actions == 0 || outside == 0 {
		t.Errorf("%d action links and %d outside links, want some of each", actions, outside)
	}
}

func TestFiltersChooseAndOrderProducts(t *testing.T) {
	v := serve(t, today)
	for query, want := range map[string][]string{
		"?price=0-180":                       {"harter", "bowfell", "skiddaw", "fairfield", "catbells"},
		"?price=0-180&order=price&dir=desc":  {"catbells", "fairfield", "skiddaw", "bowfell", "harter"},
		"?price=0-180&order=name&dir=asc":    {"bowfell", "catbells", "fairfield", "harter", "skiddaw"},
		"?color=green&price=0-180":           {"harter", "fairfield"},
		"?color=green&price=0-180&order=odd": {"harter", "fairfield"},
	} {
		var got []string
		for _, target := range v.get("/tents/" + query).links {
			if name, ok := strings.CutPrefix(target, "/tents/"); ok && strings.HasSuffix(name, "-tent/") {
				place, _, _ := strings.Cut(name, "-")
				got = append(got, place)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", query, diff)
		}
	}
	if got := strings.Count(v.get("/tents/?limit=24").body, `class="card"`); got != 16 {
		t.Errorf("limit=24 shows %d products, want all 16", got)
	}
	if v.get("/tents/?color=%3Cb%3E&limit=9").body != v.get("/tents/").body {
		t.Error("values that no menu offers change the page")
	}
}

func TestAbsoluteURLsFollowTheHostHeader(t *testing.T) {
	v := serve(t, today)
	const product = "/tents/harter-solo-tent/"
	for _, path := range []string{product, "/robots.txt", "/sitemap.xml"} {
		body := v.get(path, "Host", "shop.test:81").body
		if !strings.Contains(body, "http://shop.test:81/") || strings.Contains(body, "127.0.0.1") {
			t.Errorf("%s does not name the requested host alone:\n%s", path, body)
		}
	}
	var data productData
	if err := json.Unmarshal([]byte(v.get(product).jsonLD[0]), &data); err != nil {
		t.Fatal(err)
	}
	if data.Name != "Harter Solo Tent" || data.Offers.Price != 99 || data.Offers.URL != v.server.URL+product {
		t.Errorf("structured data: %+v", data)
	}
}

func TestDelivery(t *testing.T) {
	v := serve(t, today)
	for _, path := range []string{"/", "/static/shop.css", "/sitemap.xml"} {
		if got := v.get(path, "Accept-Encoding", "gzip").header.Get("Content-Encoding"); got != "gzip" {
			t.Errorf("%s: Content-Encoding is %q", path, got)
		}
	}
	if got := v.get("/", "If-None-Match", v.get("/").header.Get("ETag")).status; got != http.StatusNotModified {
		t.Errorf("a conditional request got %d", got)
	}
	for path, want := range map[string]int{
		"/no-such-page": 404, "/static/none.css": 404, "/static/": 404, "/content/departments.toml": 404,
		"/cart/?add-to-cart=1000": 303, "/wishlist/add/1000": 303, basketPath: 200,
	} {
		if got := v.get(path).status; got != want {
			t.Errorf("%s: status %d, want %d", path, got, want)
		}
	}
}

func record(ctx context.Context, h http.Handler, path string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequestWithContext(ctx, http.MethodGet, path, nil))
	return w
}

func TestEveryBuildIsTheSame(t *testing.T) {
	first, second := serve(t, today), serve(t, today)
	for _, path := range append(newShop(today).paths(), "/sitemap.xml", "/media/1000.svg") {
		if first.get(path, "Host", "shop.test").body != second.get(path, "Host", "shop.test").body {
			t.Errorf("%s differs between two builds", path)
		}
	}
}

func TestTheMonthChangedProductsAndTitles(t *testing.T) {
	before, now := Earlier(), Handler()
	for path, want := range map[string][2]int{
		discontinued:                     {200, 404},
		"/jackets/kinder-rain-jacket/":   {404, 200},
		"/lighting/kinder-hand-torch/":   {404, 200},
		"/stoves/glaramara-cook-system/": {404, 200},
	} {
		if got := [2]int{record(t.Context(), before, path).Code, record(t.Context(), now, path).Code}; got != want {
			t.Errorf("%s: statuses %v, want %v", path, got, want)
		}
	}
	const oldTitle = "<title>Torches and Lanterns"
	if !strings.Contains(record(t.Context(), before, "/lighting/").Body.String(), oldTitle) ||
		strings.Contains(record(t.Context(), now, "/lighting/").Body.String(), oldTitle) {
		t.Errorf("want %s last month only", oldTitle)
	}
}

func TestASlowPageWaitsUntilTheClientLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shop := Handler()
		for patience, want := range map[time.Duration]time.Duration{time.Minute: slowDelay, time.Millisecond: time.Millisecond} {
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			start := time.Now()
			record(ctx, shop, "/stoves/page/2/")
			cancel()
			if got := time.Since(start); got != want {
				t.Errorf("with a patience of %v the page took %v, want %v", patience, got, want)
			}
		}
	})
}
