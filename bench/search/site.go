package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/bench/docsite"
)

// site is a folder of real pages from a Debian package.
type site struct {
	id, name, debian, root string
	// nameOf returns the module or class that a file is the page of, or "".
	nameOf func(files fs.FS, file string) (string, error)
}

func pythonDocs() site {
	return site{"python", "Python docs", docsite.PythonPackage, docsite.PythonRoot, moduleOf}
}

func javaDocs() site {
	return site{"java", "Java docs", docsite.JavaPackage, docsite.JavaRoot, classOf}
}

// moduleOf takes library/NAME.html for a module's page when Sphinx marked it as defining the module NAME, in any
// case. The other files there are chapters, such as allos.html, whose names nobody would type.
func moduleOf(files fs.FS, file string) (string, error) {
	if path.Dir(file) != "library" {
		return "", nil
	}
	name := strings.TrimSuffix(path.Base(file), ".html")
	html, err := fs.ReadFile(files, file)
	if !bytes.Contains(bytes.ToLower(html), []byte(`id="module-`+strings.ToLower(name)+`"`)) {
		return "", err
	}
	return name, nil
}

// classOf takes every file in a package's folder for a class's page, nested ones like Map.Entry.html too. All that
// javadoc adds has a hyphen in its name or its folder's, which no Java name has.
func classOf(_ fs.FS, file string) (string, error) {
	if path.Dir(file) == "." || strings.Contains(file, "-") {
		return "", nil
	}
	return strings.TrimSuffix(path.Base(file), ".html"), nil
}

// testCase is the page of one module or class, to be found by its name.
type testCase struct {
	query string
	// files are all the pages of that name, relative to the site's root.
	files []string
}

// foundBy reports whether a result's URL is one of the right pages.
func (c testCase) foundBy(url string) bool {
	return slices.Contains(c.files, fileOf(url))
}

// fileOf returns a URL's path without its first slash.
func fileOf(url string) string {
	_, rest, _ := strings.Cut(url, "://")
	_, file, _ := strings.Cut(rest, "/")
	return file
}

// cases returns one case for each page of a module or class, in the order of the files.
func (s site) cases() ([]testCase, error) {
	files := os.DirFS(s.root)
	var cases []testCase
	byName := map[string][]string{}
	err := fs.WalkDir(files, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".html" {
			return err
		}
		name, err := s.nameOf(files, file)
		if name != "" {
			cases, byName[name] = append(cases, testCase{query: name}), append(byName[name], file)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w; install Debian's %s", s.root, err, s.debian)
	} else if len(cases) == 0 {
		return nil, fmt.Errorf("%s has no page of a module or class; install Debian's %s", s.root, s.debian)
	}
	for i := range cases {
		cases[i].files = byName[cases[i].query]
	}
	return cases, nil
}
