package htmlreport_test

import (
	"context"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// tab is a page in Chromium, with all that it complained of or asked for.
type tab struct {
	ctx context.Context
	mu  sync.Mutex
	// noise holds console messages, exceptions, dialogs and requests for anything but a file or data URL.
	noise []string
}

func openTab(t *testing.T) *tab {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	at := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if at < 0 && os.Getenv("CI") == "true" {
		t.Fatal("Chromium is not installed")
	} else if at < 0 {
		t.Skip("Chromium is not installed")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, stop := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(names[at]), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := &tab{ctx: ctx}
	must(t, chromedp.Listen(ctx, b.note))
	return b
}

func (b *tab) note(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, "file:") && !strings.HasPrefix(e.Request.URL, "data:") {
			b.noise = append(b.noise, "request for "+e.Request.URL)
		}
	case *log.EventEntryAdded:
		b.noise = append(b.noise, e.Entry.Text)
	case *runtime.EventExceptionThrown, *runtime.EventConsoleAPICalled, *page.EventJavascriptDialogOpening:
		b.noise = append(b.noise, fmt.Sprintf("%T", e))
	}
}

func (b *tab) heard() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return strings.Join(b.noise, "\n")
}

func (b *tab) do(t *testing.T, steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	must(t, chromedp.Do(b.ctx, steps...))
}

// expect compares an expression, as a string, with what it should be.
func (b *tab) expect(t *testing.T, expression, want string) {
	t.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")", chromedp.EvalAwaitPromise))
	if must(t, err); got != want {
		t.Errorf("%s\n got %s\nwant %s", expression, got, want)
	}
}

func (b *tab) press(t *testing.T, selector string) {
	t.Helper()
	b.do(t, chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent("\r"))
}

// shownPages lists the paths of the pages table's visible rows.
const shownPages = `[...document.querySelectorAll("#pages tbody tr")].filter(r => r.checkVisibility()).map(r => r.cells[0].firstChild.textContent)`

func TestTheReportInABrowser(t *testing.T) {
	t.Parallel()
	b := openTab(t)
	const hostile = `</title></script></svg>"'><img src=/beacon onerror=ran=1><script>ran=1</script>`
	escaped := html.EscapeString(hostile)
	pages := sitetest.Pages{}
	home := sitetest.Page{Title: hostile, Body: `<a href="javascript:ran=1">x</a><a href="/gone?` + escaped + `=1">` + escaped + `</a>`}
	for n := 1; n <= 30; n++ {
		path := fmt.Sprint("/p", n)
		pages[path] = sitetest.Page{Raw: fmt.Sprintf("<title>%s</title><p>%s", escaped, strings.Repeat("word ", 40*n))}
		home.Links = append(home.Links, path)
	}
	pages["/"] = home
	site := sitetest.Serve(t, pages)
	file := filepath.Join(t.TempDir(), "report.html")
	succeed(t, "report", crawl(t, site, "--name", hostile), "--title", hostile, "--author", hostile, "--group-by", "parameters", "-o", file)
	site.Reset()
	b.do(t, chromedp.EmulateViewport(1280, 800), chromedp.Navigate("file://"+filepath.ToSlash(file)))

	t.Run("crawled text stays text", func(t *testing.T) {
		b.expect(t, `document.querySelector("#pages td small").textContent`, hostile)
		b.expect(t, `document.querySelector("h1").textContent`, hostile)
		b.expect(t, `[typeof ran, document.scripts.length, document.images.length]`, "undefined,1,0")
		b.expect(t, `[...document.links].filter(a => !/^(#|https?:)/.test(a.getAttribute("href"))).length`, "0")
	})
	t.Run("printing opens everything", func(t *testing.T) {
		closed := `[...document.querySelectorAll("details tr, details li, #pages tr")].some(e => !e.checkVisibility())`
		b.expect(t, closed, "true")
		for _, medium := range []string{"print", "screen"} {
			_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: medium})
			must(t, err)
			b.expect(t, closed, fmt.Sprint(medium == "screen"))
		}
	})
	t.Run("tables sort, filter and unfold by keyboard", func(t *testing.T) {
		const words = "#pages th:nth-child(7) button"
		b.expect(t, shownPages+".length", "25")
		b.press(t, words)
		b.expect(t, shownPages+".slice(0, 2)", "/p30,/p29") // 1,200 and 1,160
		b.press(t, words)
		b.expect(t, shownPages+".filter(p => p != '/').slice(0, 3)", "/p1,/p2,/p3")
		b.do(t, chromedp.SendKeys(chromedp.CSS("#pages input"), "/P3"))
		b.expect(t, shownPages, "/p3,/p30")
		b.expect(t, `document.querySelector("#pages output").value`, "2 of 32 rows match “/P3”")
		b.do(t, chromedp.KeyEvent("\b\b\b"))
		b.press(t, "#pages .unfold")
		b.expect(t, shownPages+".length", "32")
	})
	t.Run("a priority opens its findings", func(t *testing.T) {
		const opened = `document.querySelector(document.querySelector(".more a").hash).open`
		b.expect(t, opened, "false")
		b.press(t, ".more a")
		b.expect(t, opened, "true")
	})
	t.Run("a phone does not scroll sideways", func(t *testing.T) {
		b.do(t, chromedp.EmulateViewport(360, 700), chromedp.Evaluate[chromedp.Void](`document.querySelectorAll("details").forEach(d => d.open = true)`))
		b.expect(t, `document.documentElement.scrollWidth <= innerWidth`, "true")
	})
	if noise := b.heard(); noise != "" {
		t.Errorf("the browser was not quiet:\n%s", noise)
	}
	t.Run("the policy stops markup that got in", func(t *testing.T) {
		b.do(t, chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`new Promise(done => {
			document.body.insertAdjacentHTML("beforeend", '<img src="%s/beacon" onerror="ran=1">');
			document.images[0].addEventListener("error", () => setTimeout(done));
		})`, site.URL), chromedp.EvalAwaitPromise))
		b.expect(t, "typeof ran", "undefined")
		if requests := site.Requests(); len(requests) > 0 || !strings.Contains(b.heard(), "Content Security Policy") {
			t.Errorf("the site got %d requests, and the browser said: %s", len(requests), b.heard())
		}
	})
}
