package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/cli"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// call is a quicker run, inside this process.
func call(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	home := t.TempDir()
	app := &cli.App{Stdout: &stdout, Stderr: &stderr, Getenv: func(string) string { return "" }, DataHome: home, ConfigHome: home}
	if code := app.Run(t.Context(), args); code != 0 {
		t.Fatalf("crawlgauge %s: exit %d\n%s", strings.Join(args, " "), code, &stderr)
	}
	return stdout.String()
}

// untimed keeps a busy machine from causing findings.
const untimed = "--threshold=response-slow=600000"

// contents returns every table, without the columns that tell of time.
func contents(t *testing.T, file string) []string {
	t.Helper()
	var lines []string
	for _, table := range store.Tables() {
		if table.Name == "pace" {
			continue
		}
		var columns []string
		for _, c := range table.Columns {
			if !strings.HasSuffix(c.Name, "_ms") && c.Type != store.Time {
				columns = append(columns, c.Name)
			}
		}
		for line := range strings.Lines(call(t, "export", file, table.Name, "--columns", strings.Join(columns, ","))) {
			lines = append(lines, table.Name+": "+line)
		}
	}
	return lines
}

func wantContents(t *testing.T, file string, want []string) {
	t.Helper()
	got := contents(t, file)
	if slices.Equal(got, want) {
		return
	}
	at := 0
	for at < min(len(got), len(want))-1 && got[at] == want[at] {
		at++
	}
	t.Errorf("%d rows, and %d in the unbroken crawl; the first to differ:\n got %swant %s", len(got), len(want), got[at], want[at])
}

// flawedShop returns a site of about n pages that puts rows in every table, and gives the audit work.
func flawedShop(n int) sitetest.Pages {
	random, pages := rand.New(rand.NewPCG(1, 3)), sitetest.Pages{}
	path := func(i int) string { return fmt.Sprint("/p/", i%n) }
	var listed []string
	for i := range n {
		var body strings.Builder
		fmt.Fprintf(&body, `<h1>Item %d</h1><img src="/img/%d.png"><p>`, i/2, i%7)
		words := rand.New(rand.NewPCG(uint64(i-i%40/39), 4))
		for range 300 {
			fmt.Fprintf(&body, "%x ", words.Uint32())
		}
		p := sitetest.Page{Title: fmt.Sprint("Item ", i/2), Body: body.String(), Links: []string{"/", path(2*i + 1), path(2*i + 2)}}
		for range 8 {
			p.Links = append(p.Links, path(random.IntN(n)))
		}
		switch i % 23 {
		case 9:
			p = sitetest.Page{Redirect: path(i + 1)}
		case 12:
			p.Links = append(p.Links, fmt.Sprint("/gone/", i), fmt.Sprint("/private/", i), "https://elsewhere.example/")
		case 15:
			p.Head = `<link rel=canonical href="` + path(i-1) + `"><link rel=alternate hreflang=de href="` + path(i-2) + `">`
		case 18:
			p.Head = `<meta name=robots content=noindex>`
		}
		pages[path(i)], listed = p, append(listed, path(i))
	}
	for i := range 6 {
		pages[fmt.Sprintf("/img/%d.png", i)] = sitetest.Page{ContentType: "image/png", Raw: "png"}
	}
	pages["/"] = sitetest.Page{Title: "Shop", Links: []string{path(0)}}
	pages["/orphan"] = sitetest.Page{Title: "Orphan"}
	pages["/sitemap.xml"] = sitetest.Sitemap(append(listed[n/2:], "/orphan")...)
	pages["/robots.txt"] = sitetest.Page{Raw: "User-agent: *\nDisallow: /private\nSitemap: {origin}/sitemap.xml"}
	return pages
}

// copyOf copies a crawl with all that lies in its folder, so that a test can look without tidying up.
func copyOf(t *testing.T, file string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Dir(file))))
	return filepath.Join(dir, filepath.Base(file))
}
