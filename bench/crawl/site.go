package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/crawlgauge/crawlgauge/bench/docsite"
)

// site is a folder of real pages from a Debian package.
type site struct {
	name, debian, root string
	pages, broken      int // what GNU wget finds in Debian 12's package
	// certificate and key are the files for TLS, or empty for plain HTTP.
	certificate, key string
}

func javaDocs() site {
	return site{name: "Java docs", debian: docsite.JavaPackage, root: docsite.JavaRoot, pages: 10136, broken: 48}
}

func pythonDocs() site {
	return site{name: "Python docs", debian: docsite.PythonPackage, root: docsite.PythonRoot, pages: 526, broken: 1}
}

// waysOut are the pieces of a page that could take a crawler off our server although it spans no hosts: a refresh or
// a base that names a host, and a link to another port of our address, which the wgets take for the same host.
var waysOut = []*regexp.Regexp{
	regexp.MustCompile(`<meta\s[^>]*refresh[^>]*//[^>]*>`),
	regexp.MustCompile(`<meta\s[^>]*//[^>]*http-equiv\W*refresh[^>]*>`),
	regexp.MustCompile(`<base\s[^>]*//[^>]*>`),
	regexp.MustCompile(`href\s*=\s*["']?[a-z:]*//127\.0\.0\.1[^>]*>`),
	regexp.MustCompile(`src\s*=\s*["']?[a-z:]*//127\.0\.0\.1[^>]*>`),
}

// checkClosed refuses a site that could send a crawler elsewhere: the docs link to many outside hosts, and none may
// be requested. Reading every page also fills the page cache, so that the first crawler is not at a disadvantage.
func (s site) checkClosed() error {
	if _, err := os.Stat(filepath.Join(s.root, "index.html")); err != nil {
		return fmt.Errorf("%w; install Debian's %s", err, s.debian)
	}
	return fs.WalkDir(os.DirFS(s.root), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".html" {
			return err
		}
		path := filepath.Join(s.root, name)
		page, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		page = bytes.ToLower(page)
		for _, pattern := range waysOut {
			if found := pattern.Find(page); found != nil {
				return fmt.Errorf("%s could lead a crawler off the test server, so nothing was crawled: %q", path, found)
			}
		}
		return nil
	})
}
