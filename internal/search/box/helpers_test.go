package box

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/crawlgauge/crawlgauge/internal/browsertest"
)

// visitor is a tab on a site whose pages are in Latin-1 and allow nothing but the site's own script files.
type visitor struct {
	*browsertest.Tab
	home string
}

const tag = `<script src="/search.js"></script>`

func newVisitor(t *testing.T) visitor {
	t.Helper()
	engine, err := os.ReadFile("testdata/engine.js")
	if err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/search.js" {
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = w.Write(Script(string(engine)))
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=iso-8859-1")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; img-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'")
		fmt.Fprint(w, "<!doctype html>", r.FormValue("html"))
	}))
	t.Cleanup(site.Close)
	tab := browsertest.Open(t, site.URL)
	// A headless window has no focus until the first key, and its elements get no focus events.
	if _, err := chromedp.Call(tab.Context, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}); err != nil {
		t.Fatal(err)
	}
	return visitor{tab, site.URL}
}

// load shows a page and puts the focus in its box.
func (v visitor) load(t *testing.T, html string) {
	t.Helper()
	v.Visit(t, "/?html="+url.QueryEscape(html))
	v.focus(t)
}

// focus also gives the page root, $, texts, said and chosen.
func (v visitor) focus(t *testing.T) {
	t.Helper()
	v.Await(t, `window.root = document.querySelector("crawlgauge-search").shadowRoot`)
	v.Eval(t, `(window.$ = s => root.querySelector(s),
		window.texts = s => [...root.querySelectorAll(s)].map(e => e.textContent),
		window.said = () => $("[role=status]").textContent,
		window.chosen = () => (e => e ? (e.querySelector(".title") ?? e).textContent : "")($("input").ariaActiveDescendantElement),
		$("input").focus())`)
}

func (v visitor) keys(t *testing.T, keys string) {
	t.Helper()
	v.Do(t, chromedp.KeyEvent(keys))
}

// search types over the field's text, and waits for what the live region should then say.
func (v visitor) search(t *testing.T, text, said string) {
	t.Helper()
	v.Eval(t, `($("input").select(), $("[role=status]").textContent = "")`)
	v.keys(t, text)
	v.Await(t, fmt.Sprintf(`asked.at(-1).startsWith(%q) && said() == %q`, text+"|", said))
}

// click presses the mouse on the middle of an element in the box.
func (v visitor) click(t *testing.T, selector string) {
	t.Helper()
	var x, y float64
	middle := v.Eval(t, fmt.Sprintf(`(e => (e.scrollIntoView({block: "nearest"}), e = e.getBoundingClientRect(),
		[e.x + e.width / 2, e.y + e.height / 2].join(" ")))($(%q))`, selector))
	if _, err := fmt.Sscan(middle, &x, &y); err != nil {
		t.Fatal(err)
	}
	v.Do(t, chromedp.MouseClickXY(x, y))
}

// expectTree looks for lines in the accessibility tree, each a role, a name and the states that are on.
func (v visitor) expectTree(t *testing.T, lines ...string) {
	t.Helper()
	all, err := chromedp.Call(v.Context, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	if err != nil {
		t.Fatal(err)
	}
	tree := "\n"
	for _, node := range all.Nodes {
		if node.Ignored || node.Role == nil || node.Name == nil {
			continue
		}
		tree += strings.Trim(string(node.Role.Value), `"`) + " " + string(node.Name.Value)
		for _, p := range node.Properties {
			if value := string(p.Value.Value); (p.Name == "expanded" || p.Name == "selected") && value == "true" || p.Name == "live" && value == `"polite"` {
				tree += " " + string(p.Name)
			}
		}
		tree += "\n"
	}
	for _, line := range lines {
		if !strings.Contains(tree, "\n"+line+"\n") {
			t.Errorf("the accessibility tree lacks %s:%s", line, tree)
		}
	}
}
