package store_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// motleySite has some of everything that a table shows.
func motleySite(random *rand.Rand) sitetest.Pages {
	paths := []string{"/"}
	for i := range 70 {
		paths = append(paths, fmt.Sprint(pick(random, "/", "/a/", "/a/b/", "/c/d/e/", "/private/"), i%40, pick(random, "", "", "/", "?size=1", "?size=2&size=3&tag", "?%C3%BC=1")))
	}
	word := func() string {
		return pick(random, "", "Shoe", "shoe", "Über", "İzmir", "50% of_it", "it's", "Boot & shoe")
	}
	pages, listed := sitetest.Pages{"/robots.txt": {Raw: "User-agent: *\nDisallow: /private\n"}, "/1.png": {ContentType: "image/png", Raw: "x"}}, []string{"https://other.test/"}
	for i, path := range paths {
		p := sitetest.Page{Title: word() + word(), Body: "<h1>" + word() + "</h1>", Head: `<meta name="description" content="` + word() + `">` +
			pick(random, "", "", "", `<meta name="robots" content="noindex">`, `<link rel="canonical" href="`+pick(random, paths...)+`">`)}
		for range 3 + random.IntN(6) {
			p.Body += fmt.Sprintf(`<%s><a href="%s%s" %s>%s</a></%[1]s>`, pick(random, "nav", "main", "footer"),
				pick(random, pick(random, paths...), pick(random, paths...), pick(random, paths...), path, "https://other.test/"+word()), pick(random, "", "", "#top"), pick(random, "", "", `rel="nofollow"`), word())
		}
		p.Body += pick(random, "", `<img src="/1.png" alt="">`, `<img src="/2.png">`)
		if i > 0 {
			p = pick(random, p, p, p, p, p, sitetest.Page{Status: 404}, sitetest.Page{Redirect: pick(random, paths...)})
		}
		pages[path], listed = p, append(listed, "{origin}"+pick(random, paths...))
	}
	pages["/sitemap.xml"] = sitetest.Sitemap(listed...)
	return pages
}

// twins opens a crawl without and with an index.
func twins(t *testing.T, random *rand.Rand) (plain *workspace.Crawl, indexed *store.File) {
	t.Helper()
	app := apptest.Start(t)
	id := app.Crawled(motleySite(random), "group-by=first-directory", "extract=heading=css:h1")
	err := app.Manager.Shelf.Read(t.Context(), id, "", func(h *workspace.Held) (err error) {
		plain, err = app.Manager.Shelf.Workspace.Open(t.Context(), h.Path, workspace.View{})
		return err
	})
	must(t, err)
	t.Cleanup(func() { must(t, plain.Close()) })
	path := filepath.Join(t.TempDir(), "indexed.crawl")
	whole, err := os.ReadFile(plain.Path)
	must(t, err)
	must(t, os.WriteFile(path, whole, 0o600))
	indexed, err = store.OpenToWrite(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { must(t, indexed.Close()) })
	must(t, indexed.IndexTables(t.Context(), plain.Lens.Extracted, func(int) bool { return true }))
	return plain, indexed
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func lenses(random *rand.Rand, own *store.Lens) []*store.Lens {
	some := func(oneIn int) []bool {
		marks := []bool{false}
		for range own.Groups[1:] {
			marks = append(marks, random.IntN(oneIn) == 0)
		}
		return marks
	}
	hiding, only := *own, *own
	hiding.Hidden, hiding.Waived = some(4), page.Noindex
	hiding.Mutes = func(check string, u weburl.URL) bool { return (len(check)+len(u))%3 == 0 }
	only.Only, only.InOnly, only.Linked = 1, some(2), some(2)
	return []*store.Lens{own, {Extracted: own.Extracted}, &hiding, &only}
}

// randomQuery takes the values of its filters from some rows that have all columns.
func randomQuery(random *rand.Rand, t store.Table, rows [][]any) store.Query {
	q, columns := store.From(t.Name), t.AllColumns()
	value := func(column int) string {
		if len(rows) > 0 {
			if value := pick(random, rows...)[column]; value != nil {
				return fmt.Sprint(value)
			}
		}
		return pick(random, "0", "1")
	}
	piece := func(text string) string {
		letters := []rune(text)
		letters = letters[random.IntN(len(letters)+1)/2:]
		return pick(random, strings.ToUpper, strings.ToLower)(string(letters[:random.IntN(len(letters)+1)]))
	}
	for range pick(random, 0, 1, 1, 1, 2) {
		at := random.IntN(len(columns))
		op, text := pick(random, columns[at].Type.Ops()...), value(at)
		switch {
		case columns[at].Type == store.List:
			text = pick(random, strings.Split(strings.Trim(text, `[]"`), `","`)...)
		case op == store.Has, op == store.Lacks:
			text = piece(text)
		case op == store.Starts:
			text = string([]rune(text)[:len([]rune(text))*3/4])
		}
		q = q.With(columns[at].Name, op, text)
	}
	q.Search = pick(random, "", "", "", "", piece(value(random.IntN(len(columns)))), pick(random, "SHOE", "üb", "izmir", "/a/"))
	return q.Sorted(pick(random, "", pick(random, columns...).Name, "-"+pick(random, columns...).Name))
}

func TestReadingAheadFindsWhatEachLongTableSearches(t *testing.T) {
	plain, indexed := twins(t, rand.New(rand.NewPCG(9, 9)))
	for _, name := range []string{"pages", "all_urls", "links", "findings", "sitemap_urls"} {
		table, err := store.TableNamed(name)
		must(t, err)
		without, err := plain.File.ReadAhead(t.Context(), table)
		must(t, err)
		with, err := indexed.ReadAhead(t.Context(), table)
		if must(t, err); without != 0 || with < 1000 {
			t.Errorf("%s: %d bytes without an index, and %d with one", name, without, with)
		}
	}
}

func TestTheIndexAnswersAsSQLDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	plain, indexed := twins(t, random)
	all, err := store.TableNamed("all_urls")
	must(t, err)
	lenses := lenses(random, plain.Lens)
	for _, table := range append(store.Tables(plain.Lens.Extracted...), all) {
		if table.Name == "pace" || table.Name == "sitemaps" {
			continue
		}
		var names []string
		for _, c := range table.AllColumns() {
			names = append(names, c.Name)
		}
		sample, err := plain.Browse(t.Context(), store.From(table.Name).Showing(names...), 0, store.MaxLimit)
		if must(t, err); sample.Total < 2 {
			t.Errorf("%s has %d rows to test", table.Name, sample.Total)
		}
		for range 20 + 4*len(names) {
			q, lens := randomQuery(random, table, sample.Rows), random.IntN(len(lenses))
			q = q.Showing(names[0], names[1], pick(random, names...), pick(random, names...))
			offset, limit := pick(random, 0, 0, 1, random.IntN(sample.Total+1)), pick(random, 1, 7, 50)
			want, err := plain.File.Browse(t.Context(), lenses[lens], q, offset, limit)
			must(t, err)
			got, err := indexed.BrowseIndex(t.Context(), lenses[lens], q, offset, limit)
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%+v from %d through lens %d: %v\n got %v\nwant %v", q, offset, lens, err, got, want)
			}
		}
	}
	for _, byClicks := range []bool{false, true} {
		want, err := plain.File.Outline(t.Context(), byClicks)
		must(t, err)
		got, err := indexed.Outline(t.Context(), byClicks)
		if must(t, err); !reflect.DeepEqual([][]uint32{got.Parents, got.Kinds, got.IDs}, [][]uint32{want.Parents, want.Kinds, want.IDs}) {
			t.Errorf("the stored outline is %v, want %v", got, want)
		}
	}
}
