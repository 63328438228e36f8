package static_test

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/search/static"
)

// contents returns a folder's files by their paths.
func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(folder, path))
		files[path] = string(content)
		return err
	}))
	return files
}

func TestWritingOverAnExport(t *testing.T) {
	old, index := shop(t, "hiking"), shop(t, "sailing")
	fresh := t.TempDir()
	summary := export(t, index, fresh, static.Options{})
	clean := contents(t, fresh)
	if size := len(strings.Join(slices.Collect(maps.Values(clean)), "")); summary.Files != len(clean) || summary.Bytes != int64(size) || summary.Pages != 3 {
		t.Errorf("%+v, but there are %d files of %d bytes", summary, len(clean), size)
	}

	t.Run("removes its stale parts and none of the user's files", func(t *testing.T) {
		folder := t.TempDir()
		export(t, old, folder, static.Options{})
		want := maps.Clone(clean)
		for _, name := range []string{"notes.txt", "search-parts/aaaaaaaaaaaaa.js", "search-parts/.htaccess", "search-parts/old/a.js"} {
			want[name] = "mine"
			write(t, filepath.Join(folder, name), "mine")
		}
		if again := export(t, index, folder, static.Options{}); again.Removed == 0 || again.Page == "" {
			t.Errorf("%+v", again)
		}
		if diff := cmp.Diff(want, contents(t, folder)); diff != "" {
			t.Error(diff)
		}
	})
	t.Run("keeps a page that is the user's or was edited", func(t *testing.T) {
		for _, page := range []string{"", "<h1>Home</h1>", strings.Replace(clean["index.html"], "Search", "Suchen", 1)} {
			folder := t.TempDir()
			write(t, filepath.Join(folder, "index.html"), page)
			if s := export(t, index, folder, static.Options{}); s.Page != "" || contents(t, folder)["index.html"] != page {
				t.Errorf("%.20q was replaced: %+v", page, s)
			}
		}
	})
	t.Run("refuses to overwrite the user's script", func(t *testing.T) {
		for _, name := range []string{"search.js", "search-index.js"} {
			folder := t.TempDir()
			write(t, filepath.Join(folder, name), "mine")
			_, err := static.Export(t.Context(), index, folder, static.Options{})
			if files := contents(t, folder); err == nil || !strings.Contains(err.Error(), name) || len(files) != 1 || files[name] != "mine" {
				t.Errorf("%s: %v, with %d files", name, err, len(files))
			}
		}
	})
	t.Run("leaves the earlier export whole when it is stopped", func(t *testing.T) {
		folder := t.TempDir()
		export(t, old, folder, static.Options{})
		before := contents(t, folder)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err := static.Export(ctx, indexOf(t, manyLanguages(), "/"), folder, static.Options{Progress: func(done, total int) {
			if done == total {
				cancel()
			}
		}})
		if diff := cmp.Diff(before, contents(t, folder)); !errors.Is(err, context.Canceled) || diff != "" {
			t.Errorf("%v\n%.1000s", err, diff)
		}
	})
}

func TestTheSearchPageIsForVisitors(t *testing.T) {
	index := shop(t, "hiking")
	for base, heading := range map[string]string{"/docs/": "<h1>Search 127.0.0.1:", "https://www.example.com/docs/": "<h1>Search example.com</h1>"} {
		folder := t.TempDir()
		export(t, index, folder, static.Options{Base: base})
		page := contents(t, folder)["index.html"]
		_, body, _ := strings.Cut(page, "<main>")
		if !strings.Contains(body, heading) || regexp.MustCompile(`\d{4}-\d\d-\d\d|Paste this tag`).MatchString(body) {
			t.Errorf("with the base %s, want %q and neither the crawl's name nor instructions in:\n%s", base, heading, body)
		}
	}
}
