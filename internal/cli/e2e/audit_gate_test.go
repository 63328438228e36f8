package e2e

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

func TestFailOnCountsASeverityAndTheGraverOnes(t *testing.T) {
	w := newWorld(t, pages{"/": titled("Home", "/missing")})
	w.crawl(shop)
	for check, codes := range map[string][3]int{"status-4xx": {3, 3, 3}, "h1-missing": {0, 3, 3}, "title-short": {0, 0, 3}, "title-missing": {0, 0, 0}} {
		for i, severity := range audit.Severities() {
			w.exits(codes[i], "audit", "latest", "--check", check, "--fail-on", string(severity))
		}
	}
	w.wantText(w.exits(3, "audit", "latest", "--fail-on", "error").stderr, "The gate failed: 1 finding of severity error.")
	w.wantText(w.exits(0, "audit", "latest", "--fail-on", "error", "--mute", "status-4xx").stdout, "The gate passed")
}

func TestOnlyWhatTheBaselineLacksFails(t *testing.T) {
	const staging = "http://staging.test"
	w := newWorld(t, pages{"/": titled("Home", "/known", "/mended")})
	w.serve(staging, pages{"/": titled("Home", "/known")})
	baseline, partial := w.keep("baseline", shop), w.keep("partial", shop, "--max-pages", "1")

	w.crawl(staging)
	w.exits(0, "audit", "latest", "--fail-on", "error", "--baseline", baseline, "--map-host", "shop.test=staging.test")
	w.wantText(w.exits(3, "audit", "latest", "--fail-on", "error", "--baseline", baseline).stderr, "different sites")

	w.edit(pages{"/": titled("Home", "/known", "/fresh")})
	newer := w.keep("new", shop)
	args := []string{newer, "--check", "status-4xx", "--fail-on", "error", "--baseline"}
	a := w.audited(3, append(args, baseline)...)
	var marks []string
	for _, f := range a.Findings {
		marks = append(marks, short(f.URL)+" "+text(f.New))
	}
	w.wantSet("new", marks, "/fresh true", "/known false")
	want(w, "new, known, fixed and failing", [4]int{a.Baseline.New, a.Baseline.Known, a.Baseline.Fixed, a.Gate.Failing}, [4]int{1, 1, 1, 1})
	shown := w.exits(3, "audit", newer, "--fail-on", "error", "--baseline", baseline).stdout
	w.wantText(shown, "new /fresh answers 404")
	want(w, "the known finding is listed", strings.Contains(shown, "/known"), false)

	// Otherwise a partial baseline would let everything pass.
	a = w.audited(3, append(args, partial)...)
	want(w, "failing and newly checked", [2]int{a.Gate.Failing, a.Baseline.NewlyChecked}, [2]int{2, 2})
	w.wantText(w.exits(0, "audit", newer, "--fail-on", "error", "--baseline", newer, "-q").stderr, "one and the same")
}

func TestAGateCannotPassOnACrawlThatWasCutOff(t *testing.T) {
	w := newWorld(t, pages{"/": titled("Home")})
	path := w.keep("crawl", shop)
	for ending, code := range map[store.Ending]int{
		store.Blocked: 1, store.Unreachable: 1, store.Interrupted: 1, store.Unended: 1, store.MaxPages: 0, store.MaxLevel: 0, store.MaxTime: 0,
	} {
		file, err := store.OpenToWrite(t.Context(), path)
		w.must(err)
		w.must(file.End(t.Context(), ending, ""))
		w.must(file.Close())
		w.wantText(w.exits(code, "audit", path, "--fail-on", "error", "--quiet").stderr, "The crawl is partial")
		want(w, "JUnit errors", w.junit(code, path, "--fail-on", "error").Errors, code)
		annotations := w.exits(code, "audit", path, "--fail-on", "error", "--format", "github").stdout
		want(w, "error annotations", strings.Count(annotations, "::error "), code)
		w.exits(0, "audit", path)
	}
}

func TestAGateCannotPassOnACrawlWithoutPages(t *testing.T) {
	w := newWorld(t, pages{"/": {Redirect: "/private/"}, "/robots.txt": robotsTxt("User-agent: *", "Disallow: /private/")})
	w.crawl("--list", w.write("list.txt", shop))
	w.wantText(w.exits(1, "audit", "latest", "--fail-on", "error", "--mute", "*").stderr, "no page that could be read")
}

type junitFile struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Cases    []struct {
		Name    string  `xml:"name,attr"`
		Failure *string `xml:"failure"`
		Skipped *struct {
			Message string `xml:"message,attr"`
		} `xml:"skipped"`
	} `xml:"testsuite>testcase"`
}

func (w *world) junit(code int, args ...string) (report junitFile) {
	w.Helper()
	path := filepath.Join(w.dir, "audit.xml")
	w.exits(code, append([]string{"audit", "-o", path}, args...)...)
	data, err := os.ReadFile(path)
	w.must(err)
	w.must(xml.Unmarshal(data, &report))
	return report
}

func TestPageTextStaysTextInCIFormats(t *testing.T) {
	const anchor = "]]&gt;&lt;x&gt; &amp; \x01\xff\uffff 100%0A&#10;::stop-commands::x,y"
	w := newWorld(t, pages{"/": {Title: "Home", Body: `<a href="/a%0A::error::b">` + anchor + `</a>`, Links: []string{"/z"}}, "/z": titled("Z")})
	w.crawl(shop, "--max-pages", "2")

	report := w.junit(3, "latest", "--fail-on", "error")
	want(w, "tests, cases and failures", [3]int{report.Tests, len(report.Cases), report.Failures}, [3]int{len(audit.Checks()) + 1, len(audit.Checks()) + 1, 1})
	var failed, skipped string
	for _, c := range report.Cases {
		if c.Failure != nil {
			failed += c.Name + " " + *c.Failure
		}
		if c.Skipped != nil {
			skipped += c.Skipped.Message + "\n"
		}
	}
	w.wantText(failed, "status-4xx "+shop+"/a%0A::error::b", "]]><x> &")
	w.wantText(skipped, "not checked: it needs a complete crawl")

	annotations := w.exits(3, "audit", "latest", "--fail-on", "error", "--format", "github").stdout
	w.wantText(annotations, "/a%250A%3A%3Aerror%3A%3Ab")
	want(w, "errors", strings.Count(annotations, "::error"), 1)
	for line := range strings.Lines(annotations) {
		if !regexp.MustCompile(`^::(error|warning|notice) title=[^:,]+::\PC+\n$`).MatchString(strings.ReplaceAll(line, "\uffff", "")) || strings.Count(line, "::") != 2 {
			t.Errorf("not just one annotation: %q", line)
		}
	}
	for line := range strings.Lines(w.exits(0, "audit", "latest").stdout) {
		want(w, "a line of text is a command", strings.HasPrefix(strings.TrimSpace(line), "::"), false)
	}
}
