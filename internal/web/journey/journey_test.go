// Package journey_test takes a user's way through the whole app, in real Chromium and by keyboard.
package journey_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/browsertest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

const hostile = `Mug </title><img src=/beacon onerror=alert(1)>`

// shop has five pages that answer, one of them with 404, and a sixth that keeps the crawler waiting.
func shop() sitetest.Pages {
	return sitetest.Pages{
		"/":            {Title: "Home", Links: []string{"/kitchen/", "/about", "/gone"}},
		"/about":       {Title: "About us"},
		"/kitchen/":    {Title: "Kitchen", Links: []string{"/kitchen/mug"}},
		"/kitchen/mug": {Title: hostile, Links: []string{"/sale"}},
		"/sale":        {Handler: func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }},
	}
}

// user is someone at the app.
type user struct {
	*browsertest.Tab
	site *sitetest.Site
	// first is the path of the first crawl's report.
	first string
}

func TestFromANewProjectToAComparison(t *testing.T) {
	app := apptest.Start(t)
	var scheduler sync.WaitGroup
	scheduler.Go(func() { app.Manager.RunSchedules(t.Context(), func(err error) { t.Error(err) }) })
	t.Cleanup(scheduler.Wait)
	u := &user{Tab: browsertest.Open(t, app.URL), site: app.Site("shop.test", shop())}
	u.Do(t, chromedp.EmulateViewport(1280, 900))
	for _, step := range []struct {
		name string
		take func(*testing.T)
	}{
		{"a new project", u.addProject},
		{"setup with a mistake", u.setUp},
		{"live crawl, pause and stop", u.watchAndStop},
		{"reports", u.readReports},
		{"a URL's page", u.inspectURL},
		{"export", u.export},
		{"a schedule", u.schedule},
		{"a comparison", u.compare},
	} {
		if !t.Run(step.name, step.take) {
			break
		}
	}
	u.ExpectQuiet(t)
}

// sees waits until the first element that matches has a text in it.
func (u *user) sees(t *testing.T, selector, text string) {
	t.Helper()
	u.Await(t, fmt.Sprintf("document.querySelector(%q).innerText.includes(%q)", selector, text))
}

// open follows the first link that matches.
func (u *user) open(t *testing.T, selector string) {
	t.Helper()
	u.Await(t, fmt.Sprintf("window.left = document.querySelector(%q)", selector))
	u.Press(t, selector)
	u.Await(t, "!window.left")
}

func (u *user) addProject(t *testing.T) {
	u.Visit(t, "/")
	u.Fill(t, "[name=url]", "shop.test")
	u.Follow(t, "Set up the crawl")
	u.sees(t, "h1", "New crawl")
}

func (u *user) setUp(t *testing.T) {
	u.Fill(t, "[name=max-pages]", "plenty")
	u.Choose(t, "Filters")
	u.Do(t, chromedp.Focus(chromedp.CSS(".field:has([name=exclude]) .tip button")))
	u.sees(t, ".field:has([name=exclude])", "Never request URLs that match")
	u.Fill(t, "[name=exclude]", "/cart\r/*.pdf$")
	u.Follow(t, "Start the crawl")
	u.sees(t, ".field:has([name=max-pages])", "is not a whole number")
	u.Await(t, `document.activeElement.name == "max-pages"`)
	u.Expect(t, `document.querySelector("details[open] [name=exclude]").value`, "/cart\n/*.pdf$")
	u.Fill(t, "[name=max-pages]", "100")
	u.Follow(t, "Start the crawl")
}

func (u *user) watchAndStop(t *testing.T) {
	u.sees(t, "#live dd", "5 of 100")
	u.sees(t, "#live figure", "Parallel requests")
	u.Follow(t, "Pause")
	u.sees(t, "#live h2", "Paused")
	u.Follow(t, "Resume")
	u.sees(t, "#live h2", "Crawling")
	u.Follow(t, "Stop and use what we have")
	u.sees(t, "main", "This is not the whole site")
	u.first = u.Eval(t, "location.pathname")
}

func (u *user) readReports(t *testing.T) {
	u.sees(t, ".priorities", "/gone")
	u.Choose(t, "With a title")
	u.Fill(t, "[name=title]", "Spring <audit>")
	u.Fill(t, "[name=author]", "Acme SEO")
	if name, file := u.Download(t, "Download it"); !strings.Contains(file, "Spring &lt;audit&gt;") || !strings.Contains(file, "Acme SEO") {
		t.Errorf("%s lacks its title or author", name)
	}
	screens := strings.Fields(u.Eval(t, `[...document.querySelectorAll(".side a")].map(a => a.getAttribute("href")).join(" ")`))
	if len(screens) < 10 {
		t.Fatalf("the menu has only %q", screens)
	}
	u.Do(t, chromedp.EmulateViewport(390, 800))
	for _, screen := range screens {
		u.Visit(t, screen)
		u.Expect(t, `[document.querySelector(".side [aria-current]")?.getAttribute("href"), document.documentElement.scrollWidth]`, screen+",390")
	}
	u.Visit(t, u.first+"/robots")
	u.Expect(t, `document.querySelector("#robots-text").offsetWidth > 300`, "true")
	u.Visit(t, u.first+"/levels")
	u.Expect(t, `(e => e.scrollWidth <= e.clientWidth)(document.querySelector(".scroll"))`, "true")
	u.Do(t, chromedp.EmulateViewport(1280, 900))
}

func (u *user) inspectURL(t *testing.T) {
	u.Follow(t, "Levels")
	u.open(t, `.chart a[href*="level%3Aeq%3A2"]`)
	u.Expect(t, `document.querySelector("[data-total]").dataset.total`, "1")
	u.open(t, `tbody a[href*="/url?"]`)
	u.sees(t, "main", hostile)
	u.sees(t, "main", "Click path")
}

func (u *user) export(t *testing.T) {
	u.Follow(t, "Tables")
	u.Fill(t, "[name=search]", "kitchen\r")
	u.Await(t, `location.search.includes("search=kitchen") && document.querySelector("[data-total]").dataset.total == 2`)
	u.Choose(t, "Export")
	name, contents := u.Download(t, "CSV")
	if !strings.HasSuffix(name, ".csv") || strings.Count(contents, "\n") != 3 || !strings.Contains(contents, "https://shop.test/kitchen/mug") {
		t.Errorf("%s should have a heading and the two rows of the view:\n%s", name, contents)
	}
}

func (u *user) schedule(t *testing.T) {
	u.Follow(t, "shop.test")
	u.Follow(t, "Add a schedule")
	u.Fill(t, "[name=schedule-name]", "Month end")
	u.Fill(t, "[name=zone]", "Europe/Berlin")
	// How a date is typed depends on the browser's language.
	u.Eval(t, `Object.entries({repeat: "monthly", "first-run": "2096-01-31T06:00"}).forEach(([name, value]) =>
		["input", "change"].forEach(type => Object.assign(document.getElementsByName(name)[0], {value}).dispatchEvent(new Event(type, {bubbles: true}))))`)
	u.sees(t, "#preview", "29 Feb")
	u.Follow(t, "Create schedule")
	u.sees(t, "h1", "Month end")

	u.site.Set("/sale", sitetest.Page{Title: "Sale"})
	u.site.Set("/gone", sitetest.Page{Title: "Back again"})
	u.site.Set("/about", sitetest.Page{Status: http.StatusNotFound})
	u.Follow(t, "Run now")
	u.sees(t, "#history", "6 pages")
}

func (u *user) compare(t *testing.T) {
	u.open(t, `#history a[href^="/crawls/"]`)
	u.Follow(t, "Changes")
	u.Expect(t, `"/crawls/" + document.querySelector("[name=previous]").value`, u.first)
	u.open(t, ".report-chooser button")
	u.sees(t, ".crawlbar", "Compared with")
	u.sees(t, "main", "/about")
	u.Follow(t, "Overview")
	u.sees(t, "main", "did not cover the same ground")

	// Two whole crawls have trends, and a schedule compares them unasked.
	u.site.Set("/about", sitetest.Page{Title: "About us"})
	u.Follow(t, "Schedules")
	u.Follow(t, "shop.test · Month end")
	u.Follow(t, "Run now")
	u.sees(t, "#history", "1 fixed")
	u.open(t, `#history a[href^="/crawls/"]`)
	u.Await(t, `document.querySelector(".scorecard .trend")`)
}
