package guides

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/servertest"
)

func TestWeeklySitemap(t *testing.T) {
	w := newWorld(t, "weekly-sitemap.md")
	w.install("findutils", "find")
	w.relocate("/var/www")
	location, cron := w.block("nginx"), strings.Fields(w.block("cron"))
	if when := strings.Join(cron[:5], " "); when != "0 3 * * 1" {
		t.Errorf("%q is not Mondays at 03:00", when)
	}
	publish := func(name, text string, links ...string) {
		for _, link := range links {
			text += `<a href="` + link + `">` + link + `</a>`
		}
		w.write("public_html/"+name, "<!doctype html><title>"+name+"</title><main>"+text+"</main>")
	}
	publish("index.html", "Welcome.", "/boots.html", "/tents.html")
	publish("boots.html", "Boots.")
	publish("tents.html", "Tents.")
	site := servertest.Site{Root: filepath.Join(w.dir, "public_html")}
	w.forward("https://example.com", servertest.Nginx(t, site).URL)

	submissions := make(chan []string, 8)
	w.handle("https://api.indexnow.org", http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var sent struct {
			URLs []string `json:"urlList"`
		}
		_ = json.NewDecoder(r.Body).Decode(&sent) // An empty list fails below.
		submissions <- sent.URLs
	}))
	wantSubmitted := func(urls ...string) {
		t.Helper()
		if len(submissions) != 1 {
			t.Fatalf("%d submissions, want one", len(submissions))
		}
		if got := <-submissions; !slices.Equal(got, urls) {
			t.Errorf("submitted %q, want %q", got, urls)
		}
	}
	w.after("bash weekly-sitemap.sh", func(string) {
		wantSubmitted("https://example.com/", "https://example.com/boots.html", "https://example.com/tents.html")
	})

	// Two Mondays pass: on the first a page has changed, and on the second one is gone.
	w.before("--force", func() {
		job, old := strings.Join(cron[5:], " "), filepath.Join(w.dir, "sitemap-crawls/old.crawl")
		w.write("sitemap-crawls/old.crawl", "")
		w.must(os.Chtimes(old, time.Time{}, time.Now().AddDate(0, -3, 0)))
		publish("tents.html", "Tents, now with pegs.")
		// Cron's PATH lacks the folder of go install.
		w.run(`mkdir -p go/bin && mv "$TMPDIR/crawlgauge" go/bin/`)
		defer w.run(`mv go/bin/crawlgauge "$TMPDIR/"`)
		if mail := w.run(job); mail != "" {
			t.Errorf("a good run is not silent: %s", mail)
		}
		wantSubmitted("https://example.com/tents.html")
		if _, err := os.Stat(old); err == nil {
			t.Error("the old crawl is still there")
		}
		w.must(os.Remove(filepath.Join(site.Root, "boots.html")))
		w.wantText(w.run("! "+job), "is left as it is", "--force")
		w.wantText(w.read("public_html/sitemap.xml"), "/boots.html")
	})
	w.after("--force", func(string) {
		if strings.Contains(w.read("public_html/sitemap.xml"), "/boots.html") {
			t.Error("the sitemap still lists the page that is gone")
		}
	})

	w.serving("serve --publish-dir", func(origin string) {
		for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
			if strings.Contains(w.get(origin+"/api/v1/schedules/1/history"), "published") {
				return
			}
		}
	})
	w.follow()
	web := servertest.Nginx(t, servertest.Site{Root: t.TempDir(), Config: location})
	w.wantText(w.get(web.URL+"/sitemap.xml"), "<loc>https://example.com/tents.html</loc>")
}

// get returns the body of a loopback server's answer, which must be a success.
func (w *world) get(url string) string {
	w.Helper()
	request, err := http.NewRequestWithContext(w.Context(), http.MethodGet, url, nil)
	w.must(err)
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	w.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if w.must(err); response.StatusCode/100 != 2 {
		w.Errorf("%s: %s\n%s", url, response.Status, body)
	}
	return string(body)
}
