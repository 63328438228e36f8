package tools_test

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/klauspost/compress/zstd"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/browsertest"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func logLines(n int, agent, target string) string {
	var log strings.Builder
	for i := range n {
		fmt.Fprintf(&log, "192.0.2.7 - - [18/Dec/2026:03:%02d:%02d +0000] \"GET %s HTTP/1.1\" 200 1000 \"-\" \"%s\" 0.100\n", i/60, i%60, target, agent)
	}
	return log.String()
}

func packed(t *testing.T, text string, pack func(io.Writer) io.WriteCloser) string {
	t.Helper()
	var out bytes.Buffer
	w := pack(&out)
	if _, err := io.WriteString(w, text); err != nil || w.Close() != nil {
		t.Fatal("cannot pack the log")
	}
	return out.String()
}

func logFile(name, contents string) apptest.File {
	return apptest.File{Field: "logs", Name: name, Contents: contents}
}

// storedFiles counts what lies beside the crawls, but for the lists of logs.
func storedFiles(a *apptest.App) int {
	all, _ := filepath.Glob(filepath.Join(a.Manager.Workspace.Dir, "*.logs", "*"))
	lists, _ := filepath.Glob(filepath.Join(a.Manager.Workspace.Dir, "*.logs", "*.json"))
	return len(all) - len(lists)
}

func TestLogsGiveLoadAndAdviceUntilTheyAreDeleted(t *testing.T) {
	a, crawl := crawled(t)
	expect(t, a.Get(crawl+"/bots"), http.StatusOK, "main", "Advice from the crawl alone", "1 new rule", "?PHPSESSID=", "saves 6 requests", "IP addresses")
	lookups := len(a.Internet.Lookups())

	google := logFile(hostile, logLines(50, "Googlebot/2.1", "/shoes/?PHPSESSID=1"))
	p := a.Post(crawl+"/bots/logs", nil, google,
		logFile("b.gz", packed(t, logLines(200, "Bytespider", "/private"), func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })),
		logFile("c.zst", packed(t, logLines(7, "Bingbot/2.0", "/"+url.PathEscape(hostile)), func(w io.Writer) io.WriteCloser {
			z, _ := zstd.NewWriter(w)
			return z
		})))
	expect(t, p, http.StatusOK, "main", "Requests257", "Googlebot", "Bytespider")
	expect(t, a.Post(crawl+"/bots/logs", nil, google), http.StatusOK, "main", "Requests257")

	p = a.Get(crawl + "/bots/advice")
	expect(t, p, http.StatusOK, "main", "saves 50 requests", "50 of 257", "+Disallow: /*?PHPSESSID=", "Snippets for nginx")
	for link := range strings.SplitSeq(p.Attr(`main a[href*="/advice/"]`, "href"), "\n") {
		if text := download(t, a.Get(link), filepath.Base(link)); text == "" {
			t.Errorf("%s is empty", link)
		}
	}
	for path, want := range map[string][2]string{
		"/advice/robots.txt": {"robots.txt", "Disallow: /*?PHPSESSID="}, "/report.html": {"bot-load.html", "Bytespider"},
		"/report.html?title=Heavy+guests": {"bot-load.html", "Heavy guests"}, "/export?table=bots": {"bots.csv", "Bytespider"},
	} {
		if text := download(t, a.Get(crawl+"/bots"+path), want[0]); !strings.Contains(text, want[1]) {
			t.Errorf("%s lacks %s", path, want[1])
		}
	}
	if len(a.Internet.Lookups()) != lookups {
		t.Error("an address was looked up")
	}

	p = a.Get(crawl + "/bots/logs")
	expect(t, p, http.StatusOK, "tbody", hostile, "200 requests")
	expect(t, a.Post(p.Attr("tbody tr:nth-child(2) form", "action"), nil), http.StatusOK, "tbody", "c.zst")
	expect(t, a.Get(crawl+"/bots"), http.StatusOK, "main", "Requests57")
	if n := storedFiles(a); n != 2 {
		t.Errorf("%d logs are on disk, want 2", n)
	}
	if err := a.Manager.DeleteCrawl(t.Context(), filepath.Base(crawl)); err != nil || storedFiles(a) > 0 {
		t.Errorf("%d logs outlived their crawl (%v)", storedFiles(a), err)
	}
}

func TestAnUnknownFormatStoresNothingUntilItIsGiven(t *testing.T) {
	a, crawl := crawled(t)
	const line = "200|GPTBot " + hostile + "|/about|2026-12-18T03:00:00+00:00"
	odd := logFile("odd.log", line+"\n")
	p := a.Post(crawl+"/bots/logs", nil, logFile("good.log", logLines(3, "GPTBot", "/")), odd)
	expect(t, p, http.StatusUnprocessableEntity, "#logs-logs-problem", "odd.log", "Line 1 is: "+line)
	p = a.Post(crawl+"/bots/logs", url.Values{"log-format": {"nonsense"}}, odd)
	expect(t, p, http.StatusUnprocessableEntity, "#logs-log-format-problem", "format")
	expect(t, a.Post(crawl+"/bots/logs", nil, logFile("empty.log", "")), http.StatusUnprocessableEntity, ".problem", "holds no request")
	if typed := p.Attr("#logs-log-format", "value"); typed != "nonsense" || storedFiles(a) > 0 {
		t.Errorf("the form kept %q, and the disk %d files", typed, storedFiles(a))
	}
	p = a.Post(crawl+"/bots/logs", url.Values{"log-format": {"$status|$http_user_agent|$request_uri|$time_iso8601"}}, odd)
	expect(t, p, http.StatusOK, "main", "Requests1", "GPTBot")
}

func TestUploadsPastTheLimitsAreRefused(t *testing.T) {
	a, crawl := crawled(t)
	files := make([]apptest.File, projects.MaxLogFiles+1)
	for i := range files {
		files[i] = logFile("a.log", logLines(1, "GPTBot", fmt.Sprint("/", i)))
	}
	expect(t, a.Post(crawl+"/bots/logs", nil, files...), http.StatusRequestEntityTooLarge, ".problem", "100 files")
	if n := storedFiles(a); n > 0 {
		t.Errorf("%d files stayed", n)
	}

	// The length alone is enough: no body is sent.
	host := strings.TrimPrefix(a.URL, "http://")
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", host)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	_, _ = fmt.Fprintf(conn, "POST %s/bots/logs HTTP/1.1\r\nHost: %s\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: %d\r\n\r\n", crawl, host, int64(2*projects.MaxLogBytes))
	if status, _ := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(status, "413") {
		t.Errorf("the answer is %q", status)
	}
}

func TestAWithheldRuleNamesWhatItWouldLose(t *testing.T) {
	a, pages := apptest.Start(t), shop()
	const only = "/about?PHPSESSID=9f86d081884c7d659a2feaa0c55ad0ff"
	about := sitetest.Page{Title: "About", Head: `<link rel="canonical" href="/about">`, Links: []string{only}}
	pages["/about"], pages["/team"] = about, sitetest.Page{Title: "Team"}
	about.Links = []string{only, "/team"}
	pages[only] = about
	p := a.Get("/crawls/" + a.Crawled(pages) + "/bots")
	expect(t, p, http.StatusOK, "section", "Withheld", "would lose 1 URL", "/team behind "+only)
}

func TestAProblemKeepsTheSpellingOfAFileName(t *testing.T) {
	a, crawl := crawled(t)
	if got := a.Post(crawl+"/bots/logs", nil, logFile("notes.log", "hello\n")).Text(".problem"); !strings.HasPrefix(got, "notes.log: ") {
		t.Errorf("the problem is %q", got)
	}
}

func TestTheListOfLogsFitsAPhone(t *testing.T) {
	a, crawl := crawled(t)
	b := browsertest.Open(t, a.URL)
	a.Post(crawl+"/bots/logs", nil, logFile("access.log", logLines(3, "Googlebot", "/")))
	b.Do(t, chromedp.EmulateViewport(390, 800))
	b.Visit(t, crawl+"/bots/logs")
	b.Expect(t, `[document.querySelectorAll("tbody tr").length, document.documentElement.scrollWidth]`, "1,390")
}
