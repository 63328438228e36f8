package htmlreport_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/crawlgauge/crawlgauge/internal/cli"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// command runs the program and returns its exit code and what it printed.
func command(t *testing.T, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	home := t.TempDir()
	app := &cli.App{Stdin: strings.NewReader(""), Stdout: &out, Stderr: &errs, Getenv: func(string) string { return "" }, DataHome: home, ConfigHome: home}
	return app.Run(t.Context(), args), out.String(), errs.String()
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	code, stdout, stderr := command(t, args...)
	if code != 0 {
		t.Fatalf("%v: exit code %d: %s", args, code, stderr)
	}
	return stdout
}

// crawl returns the file of a crawl of a site.
func crawl(t *testing.T, site *sitetest.Site, flags ...string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "site.crawl")
	succeed(t, append([]string{"crawl", site.URL + "/", "-q", "-o", file}, flags...)...)
	return file
}

// parsed is a report as it is without its script.
type parsed struct {
	source string
	root   *html.Node
}

func reportOf(t *testing.T, file string, flags ...string) parsed {
	t.Helper()
	source := succeed(t, append([]string{"report", file, "-o", "-"}, flags...)...)
	root, err := html.Parse(strings.NewReader(source))
	must(t, err)
	return parsed{source, root}
}

func (p parsed) all(selector string) []*html.Node {
	return cascadia.MustCompile(selector).MatchAll(p.root)
}

// text returns the words of all that a selector matches.
func (p parsed) text(selector string) string {
	var words []string
	for _, match := range p.all(selector) {
		for n := range match.Descendants() {
			if n.Type == html.TextNode {
				words = append(words, strings.Fields(n.Data)...)
			}
		}
	}
	return strings.Join(words, " ")
}

func (p parsed) says(t *testing.T, selector string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if text := p.text(selector); !strings.Contains(text, phrase) {
			t.Errorf("%s lacks %q: %.1500s", selector, phrase, text)
		}
	}
}

func smallShop() sitetest.Pages {
	return sitetest.Pages{
		"/":                      {Title: "Home", Links: []string{"/shop/tent", "/shop/stove?colour=red", "/sale", "/gone"}},
		"/shop/tent":             {Title: "Tent", Links: []string{"/", "/gone"}},
		"/shop/stove?colour=red": {Links: []string{"/"}},
		"/sale":                  {Redirect: "/offers"},
		"/offers":                {Redirect: "/shop/tent"},
	}
}
