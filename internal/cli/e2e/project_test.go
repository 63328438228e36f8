package e2e

import (
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/projects"
)

func TestAProjectFromTheShell(t *testing.T) {
	w := newWorld(t, pages{"/": {Links: []string{"/a", "/cart"}}, "/a": {}, "/cart": {}})
	w.wantText(w.exits(0, "project", "add", shop, "--name", "Our shop", "--exclude", "/cart", "--cookie", "s=hush").stdout, "Our shop", "cookie (a secret is stored)")
	w.wantText(w.exits(0, "project", "crawl", "shop.test").stdout, "2 pages")
	w.wantRequested("/", "/a")
	w.wantSet("cookies", w.sent("Cookie"), shop+" s=hush")

	w.wantText(w.exits(0, "project", "set", "shop.test", "--unset", "exclude", "--subdomains").stderr, "--cookie is dropped")
	var run projects.Run
	w.decode(w.exits(0, "project", "crawl", "shop.test", "--previous", "latest", "--json"), &run)
	want(w, "pages", run.Pages, 3)
	w.wantText(w.exits(0, "project", "show", "shop.test").stdout, run.Crawl, "subdomains true")
	w.wantText(w.exits(0, "project", "list").stdout, "shop.test 2", "Our shop")

	w.exits(0, "credits", "on")
	w.wantText(w.exits(2, "project", "crawl", "shop.test").stderr, "--max-pages", "needs a page limit")
	w.wantText(w.exits(2, "credits", "grant", "10k").stderr, "digits")
	w.exits(0, "credits", "grant", "5", "--note", "March")
	w.wantText(w.exits(1, "project", "crawl", "shop.test", "--max-pages", "6").stderr, "needs 6 and 5 are available")
	w.exits(0, "project", "crawl", "shop.test", "--max-pages", "5")
	w.crawl(shop)
	w.wantText(w.exits(0, "credits", "show").stdout, "Available 2", "Charged 3", "March")

	w.wantText(w.exits(1, "project", "show", "shop").stderr, `no project "shop"; crawlgauge project list`)
	w.wantText(w.exits(2, "project", "delete", "shop.test").stderr, "4 crawls", "--with-crawls")
	w.exits(0, "project", "delete", "shop.test", "--with-crawls")
	w.wantText(w.exits(0, "list").stderr, "no crawl")
	want(w, "a secret was printed", strings.Contains(w.printed.String(), "hush"), false)
}
