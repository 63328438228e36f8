// Package realpages samples the documentation that Debian's openjdk-17-doc and python3.11-doc install, for
// tests and benchmarks only.
package realpages

import (
	"io/fs"
	"os"
	"strings"
	"testing"
)

// The sites.
const (
	Java   = "/usr/share/doc/openjdk-17-jre-headless/api"
	Python = "/usr/share/doc/python3.11/html"
)

// Page is one HTML file.
type Page struct {
	Path string // within the site, with forward slashes
	Body []byte
}

// Sample returns about count pages spread evenly over a site. Where the site is not installed the test skips,
// or fails when CI is "true".
func Sample(t testing.TB, site string, count int) []Page {
	t.Helper()
	files := os.DirFS(site)
	var paths []string
	err := fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".html") {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil || len(paths) == 0 {
		stop := t.Skipf
		if os.Getenv("CI") == "true" {
			stop = t.Fatalf
		}
		stop("no pages in %s: install openjdk-17-doc and python3.11-doc", site)
	}
	var pages []Page
	for i := 0; i < len(paths); i += max(len(paths)/count, 1) {
		body, err := fs.ReadFile(files, paths[i])
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, Page{paths[i], body})
	}
	return pages
}
