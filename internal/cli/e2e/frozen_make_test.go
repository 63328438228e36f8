package e2e

import (
	"database/sql"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

var freeze = flag.Bool("freeze", false, "add the current format to testdata/frozen")

const (
	frozenDir = "testdata/frozen"
	// These are the files of one format, below the user's folder.
	frozenCrawl   = "shop.crawl"
	frozenCatalog = "data/crawlgauge/catalog.db"
	frozenCookie  = "session=only-for-this-test"
)

// frozenWorld serves the site that the frozen files were crawled from, and has their key. Neither may change.
func frozenWorld(t *testing.T) *world {
	w := newWorld(t, pages{
		"/robots.txt":  {Raw: "User-agent: *\nDisallow: /private\nSitemap: {origin}/sitemap.xml"},
		"/sitemap.xml": sitetest.Sitemap("/", "/boots", "/orphan"),
		"/": {
			Title: "Hill shop", Head: `<meta name=description content="All for the hills">`,
			Body: `<nav><a href=/boots>Boots</a> <a href=/old>Hats</a></nav><main><h1>Welcome</h1><img src=/logo.png alt=Logo>
				<a href=/gone>Sale</a> <a href=/private>Staff</a> <a href=https://other.test/ rel=nofollow>Weather</a></main>`,
		},
		"/boots": {
			Title: "Größe 44", Head: `<link rel=alternate hreflang=en href=/boots>`,
			Body: `<h1>Boots</h1><p>Waxed leather <b class=price>89.50</b> <a href=/boots?color=red>Red</a> <a href=/>Home</a>`,
		},
		"/boots?color=red": {Title: "Red boots", Head: `<link rel=canonical href=/boots>`, Body: `<a href=/care>Care</a>`},
		"/care":            {Title: "Care"},
		"/old":             {Redirect: "/hats"},
		"/hats":            {Title: "Hats", Header: http.Header{"X-Robots-Tag": {"noindex"}}},
		"/orphan":          {Title: "Orphan"},
		"/logo.png":        {ContentType: "image/png", Raw: "png"},
	})
	w.env[projects.KeyVariable] = "a key that guards nothing but test data"
	return w
}

// makeFrozen stores what is to be frozen: a crawl that is cut by its level, and a data folder.
func makeFrozen(w *world) {
	w.crawl(shop, "-o", filepath.Join(w.dir, frozenCrawl), "--max-level", "2", "--keep-html", "--extract", "price=css:.price", "--group", "Boots=/boots")
	w.exits(0, "project", "add", shop, "--name", "Hill shop", "--cookie", frozenCookie, "--max-pages", "3")
	w.exits(0, "credits", "grant", "100", "--note", "March")
	w.exits(0, "credits", "on")
	w.exits(0, "project", "crawl", "shop.test")
	w.exits(0, "schedule", "add", "shop.test", "--repeat", "weekly", "--first-run", "2099-01-05T03:00", "--zone", "Europe/Berlin", "--keep-last", "8")
}

// layout returns a database's version, and its tables and indexes without comments.
func layout(w *world, path string) (version int, schema []string) {
	db, err := sql.Open("sqlite", "file:"+filepath.ToSlash(path)+"?immutable=1")
	w.must(err)
	defer func() { _ = db.Close() }()
	var all string
	const query = "SELECT user_version, (SELECT group_concat(sql, char(10) || ';') FROM sqlite_schema) FROM pragma_user_version"
	w.must(db.QueryRowContext(w.Context(), query).Scan(&version, &all))
	for statement := range strings.SplitSeq(regexp.MustCompile(`--.*`).ReplaceAllString(all, ""), ";") {
		schema = append(schema, strings.Join(strings.Fields(statement), " "))
	}
	return version, schema
}

func TestTheCurrentFormatIsFrozen(t *testing.T) {
	w := frozenWorld(t)
	makeFrozen(w)
	crawlVersion, crawlSchema := layout(w, filepath.Join(w.dir, frozenCrawl))
	catalogVersion, catalogSchema := layout(w, filepath.Join(w.dir, frozenCatalog))
	dir := filepath.Join(frozenDir, fmt.Sprintf("crawl-%d-catalog-%d", crawlVersion, catalogVersion))
	if _, err := os.Stat(dir); err != nil && !*freeze {
		t.Fatalf("there is no %s; make it with: go test ./internal/cli/e2e -run CurrentFormat -freeze", dir)
	} else if err != nil {
		locks, _ := filepath.Glob(filepath.Join(w.dir, "data/crawlgauge/*lock")) // The pattern is sound.
		for _, lock := range locks {
			w.must(os.Remove(lock))
		}
		w.must(os.CopyFS(dir, os.DirFS(w.dir)))
	}
	_, frozen := layout(w, filepath.Join(dir, frozenCrawl))
	w.wantSet("the crawl file's schema has changed; raise formatVersion in store and freeze the new format", crawlSchema, frozen...)
	_, frozen = layout(w, filepath.Join(dir, frozenCatalog))
	w.wantSet("the catalog's schema has changed; make the change a new migration and freeze the new format", catalogSchema, frozen...)
}
