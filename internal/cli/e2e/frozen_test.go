package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

// eachFrozen runs a test on a copy of the files of every format there has been.
func eachFrozen(t *testing.T, test func(*world)) {
	t.Parallel()
	formats, err := os.ReadDir(frozenDir)
	if err != nil || len(formats) == 0 {
		t.Fatalf("no frozen format: %v", err)
	}
	for _, format := range formats {
		t.Run(format.Name(), func(t *testing.T) {
			w := frozenWorld(t)
			w.must(os.CopyFS(w.dir, os.DirFS(filepath.Join(frozenDir, format.Name()))))
			test(w)
		})
	}
}

// wantPinned compares a query's rows, as CSV.
func (w *world) wantPinned(crawl, query string, rows ...string) {
	w.Helper()
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(w.exits(0, "sql", crawl, query, "--format", "csv").stdout, shop, "")), "\n")
	w.wantSet(query, lines[1:], rows...)
}

const pinnedPages = "SELECT url, state, reason, status, level, title FROM pages"

func wholeFrozenSite() []string {
	return []string{
		"/,fetched,,200,0,Hill shop", "/boots,fetched,,200,1,Größe 44", "/old,fetched,,301,1,", "/hats,fetched,,200,1,Hats",
		"/gone,fetched,,404,1,", "/private,skipped,robots,,1,", "/boots?color=red,fetched,,200,2,Red boots",
		"/orphan,fetched,,200,,Orphan", "/care,fetched,,200,3,Care",
	}
}

// The facts are what the site said, so a better analysis or audit leaves them as they are.
func TestFrozenCrawlsOpenAndResume(t *testing.T) {
	eachFrozen(t, func(w *world) {
		file, all := filepath.Join(w.dir, frozenCrawl), wholeFrozenSite()
		facts := func() {
			w.Helper()
			for _, table := range store.Tables() {
				w.exits(0, "export", file, table.Name)
			}
			w.wantPinned(file, "SELECT description, h1, canonical, price, group_name FROM pages WHERE url LIKE '%/boots%' OR level = 0",
				"All for the hills,Welcome,,,other", ",Boots,,89.50,Boots", ",,/boots,,Boots")
			w.wantPinned(file, "SELECT source, target, type, anchor FROM links",
				"/,/boots,a,Boots", "/,/old,a,Hats", "/,/logo.png,image,Logo", "/,/gone,a,Sale", "/,/private,a,Staff", "/,https://other.test/,a,Weather",
				"/boots,/boots,hreflang,en", "/boots,/boots?color=red,a,Red", "/boots,/,a,Home", "/old,/hats,redirect,",
				"/boots?color=red,/boots,canonical,", "/boots?color=red,/care,a,Care")
			w.wantPinned(file, "SELECT url, status, content_type FROM resources", "/logo.png,200,image/png")
			w.wantPinned(file, "SELECT url FROM sitemap_urls", "/", "/boots", "/orphan")
			w.wantPinned(file, "SELECT url FROM pages WHERE flags LIKE '%noindex%'", "/hats")
			w.wantPinned(file, "SELECT DISTINCT severity FROM findings WHERE url LIKE '%/gone' AND severity = 'error'", "error")
			w.wantText(w.exits(0, "search", "query", file, "leather").stdout, shop+"/boots", "Waxed leather")
			w.wantText(w.exits(0, "explain", file, shop+"/private").stdout, "Disallow: /private")
			w.wantText(w.exits(0, "report", file, "-o", "-").stdout, "shop.test")
		}
		w.wantPinned(file, pinnedPages, append(all[:7:7], "/orphan,skipped,max-level,,,", "/care,skipped,max-level,,3,")...)
		facts()
		w.wantRequested()
		w.exits(0, "resume", file, "--max-level", "none")
		w.wantRequested("/care", "/orphan")
		w.wantPinned(file, pinnedPages, all...)
		facts()
	})
}

func TestFrozenDataFoldersOpenAndGoOn(t *testing.T) {
	eachFrozen(t, func(w *world) {
		says := func(phrases []string, args ...string) {
			w.Helper()
			w.wantText(w.exits(0, append(args, "--json")...).stdout, phrases...)
		}
		says([]string{`"name": "Hill shop"`, `"pages_requested": 3`, `"ending": "max-pages"`, `"secrets": [ "cookie" ]`}, "project", "show", "shop.test")
		says([]string{`"available": 97`, `"charged": 3`, `"note": "March"`}, "credits", "show")
		says([]string{`"weekly"`, `"Europe/Berlin"`, `"2099-01-05T03:00:00+01:00"`, `"keep_last": 8`}, "schedule", "list")

		files, _ := filepath.Glob(filepath.Join(w.dir, "data/crawlgauge/*.crawl")) // The pattern is sound.
		w.exits(0, "project", "crawl", "shop.test", "--resume", strings.TrimSuffix(filepath.Base(files[0]), ".crawl"), "--max-pages", "50")
		w.wantSet("the sealed cookie", w.sent("Cookie"), shop+" "+frozenCookie)
		want(w, "requests for a stored page", w.sites[shop].Count("/boots"), 0)
		w.wantPinned("latest", pinnedPages, wholeFrozenSite()...)
		says([]string{`"available": 92`, `"charged": 8`}, "credits", "show")
	})
}

func TestFrozenFilesHoldNoPathAndNoSecret(t *testing.T) {
	private := regexp.MustCompile(`/(tmp|home|root|work|Users|var)/|[A-Z]:\\\\?Users|TestTheCurrent|only-for-this-test`)
	eachFrozen(t, func(w *world) {
		w.must(filepath.WalkDir(w.dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := os.ReadFile(path)
			want(w, entry.Name()+" holds", string(private.Find(data)), "")
			return err
		}))
	})
}
