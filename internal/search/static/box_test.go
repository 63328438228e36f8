package static_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/browsertest"
	"github.com/crawlgauge/crawlgauge/internal/search/static"
)

const (
	inBox = `document.querySelector("crawlgauge-search").shadowRoot`
	links = `[...` + inBox + `.querySelectorAll("a[role=option]")]`
)

// find types a query, and waits for the results to lead to these addresses.
func find(t *testing.T, tab *browsertest.Tab, query string, urls ...string) {
	t.Helper()
	tab.Await(t, inBox)
	tab.Eval(t, `((input) => { input.focus(); input.value = "`+query+`"; input.dispatchEvent(new Event("input")); })(`+inBox+`.querySelector("input"))`)
	tab.Await(t, links+`.map((a) => a.href).sort().join() == "`+strings.Join(urls, ",")+`"`)
}

func TestTheBoxSearchesAnOfflineCopy(t *testing.T) {
	root := t.TempDir()
	home := "file://" + filepath.ToSlash(root)
	tab := browsertest.Open(t, home)
	export(t, shop(t, "hiking"), filepath.Join(root, "search"), static.Options{Offline: true})
	tab.Visit(t, "/search/index.html")
	find(t, tab, "hikes", home+"/stove.html", home+"/tents/index.html")

	// A page in another encoding and at another depth gets the same addresses.
	write(t, filepath.Join(root, "a/b/page.html"), `<!doctype html><meta charset="windows-1252"><body><script src="../../search/search.js"></script>`)
	tab.Visit(t, "/a/b/page.html")
	find(t, tab, "tent", home+"/tents/index.html")
	tab.Expect(t, links+`[0].textContent.includes("Tents </script><b>")`, "true")
	tab.Expect(t, links+`[0].querySelector("mark").textContent`, "Tents")
	tab.ExpectQuiet(t)
}

func TestTheBoxWorksUnderAStrictPolicyAndOutlivesANewExport(t *testing.T) {
	root := t.TempDir()
	var loaded atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/search-") {
			loaded.Add(1)
		}
		w.Header().Set("Content-Security-Policy", "default-src 'none'; img-src data:; script-src 'nonce-abc'; "+
			"require-trusted-types-for 'script'; trusted-types crawlgauge-search")
		w.Header().Set("Cache-Control", "max-age=86400")
		http.FileServer(http.Dir(root)).ServeHTTP(w, r)
	}))
	defer server.Close()
	tab := browsertest.Open(t, server.URL)
	folder, options := filepath.Join(root, "deep/er"), static.Options{Base: "/new/"}
	export(t, shop(t, "hiking"), folder, options)
	write(t, filepath.Join(root, "page.html"), `<!doctype html><link rel="icon" href="data:,"><body><script nonce="abc" src="deep/er/search.js"></script>`)
	tab.Visit(t, "/page.html")
	tab.Await(t, inBox)
	if n := loaded.Load(); n != 0 {
		t.Errorf("%d files of the index were loaded before the box was used", n)
	}
	find(t, tab, "stove", server.URL+"/new/stove.html")
	tab.ExpectQuiet(t)

	// The cached manifest now names parts that are gone, and a phrase needs one that was never loaded.
	export(t, shop(t, "hiking and sailing"), folder, options)
	find(t, tab, `\"tents for hiking\" sailing`, server.URL+"/new/tents/")
}
