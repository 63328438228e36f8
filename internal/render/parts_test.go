package render

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func TestFind(t *testing.T) {
	if _, err := Find(filepath.Join(t.TempDir(), "none")); err == nil || !strings.Contains(err.Error(), "is not a program") {
		t.Errorf("a wrong path gave %v", err)
	}
	env := func(name string) string {
		return map[string]string{"HOME": "/Users/me", "ProgramFiles(x86)": `C:\P`}[name]
	}
	for system, want := range map[string]string{
		"darwin":  filepath.FromSlash("/Users/me/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
		"windows": `C:\P\Microsoft\Edge\Application\msedge.exe`,
	} {
		if got := places(system, env); !slices.Contains(got, want) {
			t.Errorf("%s: no %s in %q", system, want, got)
		}
	}
}

func TestTrackers(t *testing.T) {
	for address, want := range map[weburl.URL]bool{
		"https://region1.google-analytics.com/x":              true,
		"https://static.hotjar.com/c/hotjar-1.js":             true,
		"https://dwin1.com/1.js":                              true,
		"https://googletagservices.com/tag":                   true,
		"https://shop.example/m/matomo.php":                   true,
		"https://shop.example/hit?a=b&idsite=1&rec=1":         true,
		"https://data.shop.example/abc.js?id=GTM-AB12CD":      true,
		"https://shop.example/metrics/g/collect?v=2":          true,
		"https://shop.example/js/plausible.outbound-links.js": true,
		"https://plausible.io/assets/app.js":                  false, // the crawled site
		"https://nothotjar.com/a.js":                          false,
		"https://ajax.googleapis.com/ajax/libs/jquery.js":     false,
		"https://cdnjs.cloudflare.com/ajax/libs/vue.js":       false,
		"https://cdn.shopify.com/s/files/theme.js":            false,
		"https://c0.wp.com/c/6.4/jquery.js":                   false,
		"https://shop.example/api/collect?shop=1":             false,
		"https://shop.example/assets/analytics.js":            false,
		"https://shop.example/api/event":                      false,
	} {
		if got := isTracker(address, "https://plausible.io/", nil); got != want {
			t.Errorf("%s: got %v", address, got)
		}
	}
}

func script(name string) Request {
	return Request{URL: home + name, Method: http.MethodGet, Kind: Script, Sent: func() {}}
}

func TestCacheDropsTheLeastUsedAndRetriesFailures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, asked := newCache(5*entryBytes/2), ""
		get := func(names string) {
			for _, name := range strings.Split(names, "") {
				_, _ = c.get(t.Context(), script(name), func(context.Context, Request) (*Response, error) {
					if asked += name; name == "x" {
						return nil, errDown
					}
					return ok("text/javascript", ""), nil
				})
			}
		}
		get("abacabxx")
		time.Sleep(failureLife)
		get("xb")
		if asked != "abcbxx" {
			t.Errorf("asked for %s", asked)
		}
	})
}

func TestAPageTakesOverTheRequestOfOneThatEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCache(cacheBytes)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		go func() {
			if _, err := c.get(ctx, script("a"), hold); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("the first page got %v", err)
			}
		}()
		synctest.Wait()
		got, err := c.get(t.Context(), script("a"), func(context.Context, Request) (*Response, error) { return ok("text/javascript", "own"), nil })
		if err != nil || string(got.Body) != "own" {
			t.Errorf("the second page got %v, %v", got, err)
		}
	})
}
