package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/static"
)

func prose(title, text string) page {
	return page{Title: title, Body: "<nav>Wishlist</nav><main><p>" + text + "</p></main>"}
}

func shoeShop() pages {
	draft := prose("Draft", "Red shoes of next year.")
	draft.Head = `<meta name="robots" content="noindex">`
	return pages{
		"/":           {Title: "Welcome", Body: `<nav><a href="/shop/red">1</a><a href="/shop/kids">2</a><a href="/blog/care">3</a><a href="/draft">4</a></nav>`},
		"/shop/red":   prose("Red shoes", "Our red shoes are made of leather."),
		"/shop/kids":  prose("For children", "Shoes for kids, in red and blue."),
		"/blog/care":  prose("Care \x1b[2J", "Polish your shoes every week."),
		"/draft":      draft,
		"/robots.txt": {Raw: "User-agent: *\nAllow: /\n"},
	}
}

func (w *world) search(args ...string) (answer search.Answer, urls []string) {
	w.Helper()
	w.decode(w.exits(0, append([]string{"search", "query", "--json"}, args...)...), &answer)
	for _, r := range answer.Results {
		urls = append(urls, short(r.URL))
	}
	return answer, urls
}

func (w *world) wantFound(args []string, urls ...string) {
	w.Helper()
	_, got := w.search(args...)
	w.wantSet(strings.Join(args, " "), got, urls...)
}

// indexes describes the index files below a folder of the user's, by path.
func (w *world) indexes(folder string) map[string]os.FileInfo {
	w.Helper()
	paths, err := filepath.Glob(filepath.Join(w.dir, folder, "*.search", "*.index*"))
	w.must(err)
	files := map[string]os.FileInfo{}
	for _, path := range paths {
		files[path], err = os.Stat(path)
		w.must(err)
	}
	return files
}

const dataFolder = "data/crawlgauge"

func TestSearchQueryTakesWordsAsTheyAreTyped(t *testing.T) {
	w := newWorld(t, shoeShop())
	w.crawl(shop)
	w.wantFound(list("latest", "red", "shoes"), "/shop/red", "/shop/kids")
	w.wantFound(list("latest", `"red shoes"`), "/shop/red")
	w.wantFound(list("latest", "shoes", "-kids", "-q", "-polish"), "/shop/red")
	w.wantFound(list("--limit", "5", "latest", "-polish", "shoes", "--", "-leather"), "/shop/kids")
	w.wantFound(list("latest", "wishlist"))
	w.wantFound(list("latest", "leath", "--prefix"), "/shop/red")
	w.wantFound(list("latest", "shoes", "--hide", "/shop/"), "/blog/care")
	w.wantFound(list("latest", "shoes", "--group-by", "first-directory", "--only", "shop"), "/shop/red", "/shop/kids")
	_, all := w.search("latest", "shoes")
	answer, second := w.search("latest", "shoes", "--limit", "1", "--offset", "1")
	w.wantSet("the second result", second, all[1])
	want(w, "total", answer.Total, 3)

	text := func(args ...string) string {
		return w.exits(0, append(list("search", "query", "latest"), args...)...).stdout
	}
	w.wantText(text("shoes", "--limit=1", "--group", "Blog=/blog/"), "1. Red shoes "+shop+"/shop/red Our red shoes", "Found on 3 of 4 pages. --offset 1", "Blog (1)")
	w.wantText(text("lether"), "Nothing found in 4 pages.", "Did you mean: leather")
	w.wantText(text("shoes", "--offset", "9"), "past the last")
	w.wantText(text("-h"), "Usage:")
	if shown := text("polish"); strings.Contains(shown, "\x1b") || !strings.Contains(shown, "Care") {
		t.Errorf("a title steers the terminal, or is missing: %q", shown)
	}
	for phrase, args := range map[string][]string{
		"WORDS... is missing":     nil,
		"WORDS is empty":          {" "},
		"from 1 to 100":           {"shoes", "--limit", "101"},
		"--offset must be":        {"shoes", "--offset", "-1"},
		"did you mean --limit":    {"shoes", "--limt", "3"},
		"has no URL groups":       {"shoes", "--only", "Blog"},
		`in a group named "Blgo"`: {"shoes", "--group", "Blog=/blog/", "--only", "Blgo"},
	} {
		w.wantText(w.exits(2, append(list("search", "query", "latest"), args...)...).stderr, phrase)
	}
}

func TestAnIndexIsKeptForEachViewAndGoesWithItsCrawl(t *testing.T) {
	w := newWorld(t, shoeShop())
	w.crawl(shop, "--max-level", "0")
	w.wantFound(list("latest", "polish"))
	w.resume("--max-level", "5")
	w.wantFound(list("latest", "polish"), "/blog/care")
	w.wantFound(list("latest", "polish", "--hide", "/blog/"))
	before := w.indexes(dataFolder)
	w.wantFound(list("latest", "polish"), "/blog/care")
	w.wantFound(list("latest", "polish", "--hide", "/blog/"))
	want(w, "indexes", len(before), 2)
	for path, now := range w.indexes(dataFolder) {
		want(w, "an index is as it was", os.SameFile(now, before[path]), true)
		w.must(os.WriteFile(path+".draft-1", []byte("left by a killed builder"), 0o600))
	}
	// Every page of the file is spoilt in turn, so some damage is met in opening and some only in searching.
	for path, file := range before {
		sound, err := os.ReadFile(path)
		w.must(err)
		for at := 0; at < int(file.Size()); at += 4096 {
			w.must(os.WriteFile(path, []byte(string(sound[:at])+strings.Repeat("\xff", 4096)+string(sound[at+4096:])), 0o600))
			w.wantFound(list("latest", "polish"), "/blog/care")
		}
	}
	want(w, "files after the rebuilds", len(w.indexes(dataFolder)), 2)
	for _, hidden := range list("/a", "/b", "/c", "/d") {
		w.search("latest", "shoes", "--hide", hidden)
	}
	want(w, "indexes of six views", len(w.indexes(dataFolder)), 4)
	if listed := w.exits(0, "list", "--json").stdout; strings.Count(listed, `"id"`) != 1 || strings.Contains(listed, ".search") {
		t.Errorf("the list has more than the crawl: %s", listed)
	}
	w.exits(0, "delete", "latest")
	left, err := filepath.Glob(filepath.Join(w.dir, dataFolder, "*.crawl*"))
	w.must(err)
	w.wantSet("files left", left)
}

func TestAnIndexGoesToTheCacheWhenItCannotLieBesideItsCrawl(t *testing.T) {
	w := newWorld(t, shoeShop())
	file := filepath.Join(w.dir, "shop.crawl")
	w.crawl(shop, "-o", file)
	// Permissions would not stop root, but a file in the folder's place does.
	obstacle := w.write("shop.crawl.search", "the user's own")
	w.wantFound(list(file, "polish"), "/blog/care")
	want(w, "indexes in the cache", len(w.indexes("cache/crawlgauge")), 1)
	w.exits(0, "delete", file)
	want(w, "indexes after the delete", len(w.indexes("cache/crawlgauge")), 0)
	_, err := os.Stat(obstacle)
	w.must(err)
}

func TestSearchesThatBeginAtOnceAllAnswer(t *testing.T) {
	w := newWorld(t, shoeShop())
	w.crawl(shop)
	var searches sync.WaitGroup
	for range 6 {
		searches.Go(func() {
			if r := w.run("search", "query", "latest", "polish"); r.code != 0 || !strings.Contains(r.stdout, "/blog/care") {
				t.Errorf("%+v", r)
			}
		})
	}
	searches.Wait()
	want(w, "indexes", len(w.indexes(dataFolder)), 1)
}

func TestSearchExportWritesWhatMayBePublished(t *testing.T) {
	w := newWorld(t, shoeShop())
	w.crawl(shop)
	dir := filepath.Join(w.dir, "public", "search")
	export := list("search", "export", "latest", "--dir", dir)
	r := w.exits(0, export...)
	w.wantText(r.stdout, "4 pages", `<script src="/search/search.js" async></script>`)
	want(w, "warnings", r.stderr, "")
	var written static.Summary
	w.decode(w.exits(0, append(export, "--json", "--group", "Blog=/blog/", "--only", "Blog")...), &written)
	want(w, "pages of one group", written.Pages, 1)
	w.wantText(w.exits(1, append(export, "--hide", "/")...).stderr, "no indexable page")
	_, err := os.Stat(filepath.Join(dir, "search.js"))
	w.must(err)
	w.wantText(w.exits(2, append(export, "--base-url", "ftp://example.com/")...).stderr, "ftp://example.com/")
	w.crawl(shop, "--cookie", "session=1", "--max-pages", "2")
	w.wantText(w.exits(0, export...).stderr, "made with a login", "partial")
}
