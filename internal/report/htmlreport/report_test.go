package htmlreport_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestAReportTellsWhatIsWrongWithoutItsScript(t *testing.T) {
	file := crawl(t, sitetest.Serve(t, smallShop()))
	r, broken := reportOf(t, file, "--title", "Spring audit", "--author", "The web team"), audit.ChecksByID()["status-4xx"]
	r.says(t, "h1", "Spring audit")
	r.says(t, "header", "Prepared by The web team", "Pages found 6", "Indexable pages 3")
	r.says(t, "#priorities", broken.Title, broken.Why, broken.Fix, "/gone", "affects 2 indexable pages")
	r.says(t, "#check-title-missing", "/shop/stove?colour=red")
	r.says(t, "#coverage .passed", audit.ChecksByID()["status-5xx"].Title)
	r.says(t, "#redirects", "301 /sale 301 /offers 200 /shop/tent 2 1")
	r.says(t, "#parameters", "colour")
	r.says(t, "#groups", "/shop/ 2 2 2 0 0 0 0")
	r.says(t, "#pages", "/shop/tent Tent 200 Indexable 1")
	if shown := len(r.all("#findings details, #coverage li")); shown != len(audit.Checks()) {
		t.Errorf("the report accounts for %d checks of %d", shown, len(audit.Checks()))
	}
	if extra := r.all(".partial, .cut, #changes, .trend"); len(extra) > 0 {
		t.Errorf("a complete, small, first crawl has %d warnings, cuts or trends", len(extra))
	}
	for _, link := range r.all(`a[href^="#"]`) {
		if len(r.all(link.Attr[0].Val)) != 1 {
			t.Errorf("the link to %s leads nowhere", link.Attr[0].Val)
		}
	}
	if strings.Contains(r.source, filepath.Dir(file)) {
		t.Error("the report names a folder of the machine that made it")
	}
}

func TestAReportSaysWhatItDoesNotCover(t *testing.T) {
	site := sitetest.Serve(t, smallShop())
	reportOf(t, crawl(t, site, "--max-pages", "2")).says(t, ".partial", "not the whole site", "page limit, after 2 pages")

	file := crawl(t, site)
	hidden := reportOf(t, file, "--hide", "/gone", "--mute", "title-missing")
	hidden.says(t, "header", "leaves 1 URL out", "muted")
	if strings.Contains(hidden.text("#pages, #findings, #links"), "/gone") || len(hidden.all("#check-title-missing")) > 0 {
		t.Error("what is hidden or muted is listed")
	}
	group := reportOf(t, file, "--group", "Shop=/shop/", "--only", "Shop")
	group.says(t, "header", "only the URL group “Shop”", "Pages found 2")
	group.says(t, "#groups", "URL groups", "Shop 2 2")
}

func TestAReportComparesWithThePreviousCrawl(t *testing.T) {
	site := sitetest.Serve(t, smallShop())
	earlier := crawl(t, site)
	site.Set("/gone", sitetest.Page{Title: "Back", Links: []string{"/new"}})
	site.Set("/new", sitetest.Page{Title: "New"})
	later := crawl(t, site, "--previous", earlier)

	r := reportOf(t, later)
	r.says(t, "header", "Pages found 7 +1", "Indexable pages 5 +2 (better)")
	r.says(t, "#changes .titled:first-of-type", "Fixed", audit.ChecksByID()["status-4xx"].Title+" /gone")
	r.says(t, "#shape", "200 OK +2 5")
	r.says(t, "#changes", "URLs added 1", "200 /new", "404 → 200")
	if len(reportOf(t, later, "--previous", "none").all("#changes, .trend")) > 0 {
		t.Error("--previous none leaves trends")
	}
	partial := reportOf(t, crawl(t, site, "--max-pages", "1"), "--previous", earlier)
	partial.says(t, "#changes", "did not cover the same ground", "URLs gone 0")
	if len(partial.all(".trend")) > 0 {
		t.Error("a partial crawl has trends")
	}

	must(t, os.Remove(earlier))
	if code, stdout, stderr := command(t, "report", later, "-o", "-"); code != 0 || strings.Contains(stdout, `id="changes"`) || !strings.Contains(stderr, "Nothing is compared") {
		t.Errorf("with its own previous crawl deleted: exit code %d, %q", code, stderr)
	}
	if code, _, stderr := command(t, "report", later, "--previous", earlier); code != 2 || !strings.Contains(stderr, "--previous") {
		t.Errorf("with a missing --previous: exit code %d, %q", code, stderr)
	}
}

func TestAReportWithoutANameReplacesNothing(t *testing.T) {
	file := crawl(t, sitetest.Serve(t, smallShop()))
	t.Chdir(t.TempDir())
	_, _, said := command(t, "report", file)
	var second struct {
		File  string
		Bytes int64
	}
	must(t, json.Unmarshal([]byte(succeed(t, "report", file, "--json")), &second))
	first := strings.TrimSuffix(second.File, "-2.html") + ".html"
	if !strings.HasPrefix(first, "127.0.0.1-audit-20") || !strings.Contains(said, first) {
		t.Errorf("the first run said %q and the second wrote %s", said, second.File)
	}
	for _, name := range []string{first, second.File} {
		if stat, err := os.Stat(name); err != nil || stat.Size() != second.Bytes {
			t.Errorf("%s does not have %d bytes: %v", name, second.Bytes, err)
		}
	}
}

func TestACrawlWithoutAPageToJudgeHasAReport(t *testing.T) {
	r := reportOf(t, crawl(t, sitetest.Serve(t, smallShop())), "--hide", "/")
	r.says(t, "header", "Pages found 0")
}
