package main

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestCasesComeFromFileNames(t *testing.T) {
	root := t.TempDir()
	for file, html := range map[string]string{
		"library/os.path.html": `<section id="module-os.path">`, "library/allos.html": `<a href="os.html#module-os">`,
		"howto/os.html": `id="module-os"`, "index.html": "",
		"java/m/a/List.html": "", "java/m/b/List.html": "", "java/m/a/Map.Entry.html": "", "java/index.html": "",
		"java/m/a/class-use/List.html": "", "java/m/a/package-summary.html": "", "java/m/a/doc-files/Guide.html": "",
	} {
		path := filepath.Join(root, file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(html), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	lists := []string{"m/a/List.html", "m/b/List.html"}
	for _, c := range []struct {
		site site
		want []testCase
	}{
		{site{root: root, nameOf: moduleOf}, []testCase{{"os.path", []string{"library/os.path.html"}}}},
		{site{root: filepath.Join(root, "java"), nameOf: classOf}, []testCase{{"List", lists}, {"Map.Entry", []string{"m/a/Map.Entry.html"}}, {"List", lists}}},
	} {
		if got, err := c.site.cases(); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("got %v, %v; want %v", got, err, c.want)
		}
	}
	if c := (testCase{"List", lists}); !c.foundBy("http://127.0.0.1:1/m/b/List.html") || c.foundBy("http://127.0.0.1:1/m/a/class-use/List.html") {
		t.Error("a class's own pages, and only those, must count")
	}
}
