package public

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/crawlgauge/crawlgauge/internal/browsertest"
)

func TestTheBoxOnAnotherOriginsPage(t *testing.T) {
	// The site shows the box of the server that its address names, with a policy that allows nothing else.
	site := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		from := r.FormValue("from")
		if from == "" {
			fmt.Fprint(w, "A page without a box.")
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'none'; img-src 'self'; require-trusted-types-for 'script'; script-src 'nonce-abc'; connect-src "+from)
		fmt.Fprintf(w, `<!doctype html><body><script nonce="abc" src="%ssearch.js" async></script>`, from)
	}))
	behindPrefix := func(o Options) string {
		return serve(t, http.StripPrefix("/find", handler(t, echo, o))) + "/find/"
	}
	b := browsertest.Open(t, "http://127.0.0.1:")
	const root = `document.querySelector("crawlgauge-search").shadowRoot`
	open := func(url string) {
		b.Do(t, chromedp.Navigate(url))
		b.Await(t, `(`+root+`.querySelector("input").focus(), true)`)
	}
	typeUntil := func(keys, selector, text string) {
		t.Helper()
		b.Do(t, chromedp.KeyEvent(keys))
		b.Await(t, fmt.Sprintf(`%s.querySelector(%q).textContent == %q`, root, selector, text))
	}

	server := behindPrefix(Options{Site: "shop.example", Origins: []string{site}})
	open(server)
	b.Expect(t, `tag.textContent + getComputedStyle(tag).userSelect`, `<script src="`+server+`search.js" async></script>all`)
	typeUntil("hats", ".title", "hats")

	open(site + "/?from=" + server)
	typeUntil("c++ & 100%", ".title", "c++ & 100%")
	b.Do(t, chromedp.KeyEvent(kb.ArrowDown+kb.Enter))
	b.Await(t, `location == "`+site+`/found"`)
	b.ExpectQuiet(t)

	open(site + "/?from=" + behindPrefix(Options{Rate: 1}))
	typeUntil("a", ".title", "a")
	typeUntil("b", "[role=status]", "Too many searches. One moment…")

	open(site + "/?from=" + behindPrefix(Options{Origins: []string{"https://shop.example"}}))
	typeUntil("a", "[role=status]", "Search is not available right now.")
}
