package botload_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/accesslog"
	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/bots"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// visitLog writes a log. An agent is a bot's name, "fake NAME", or "person".
type visitLog struct {
	lines []string
	// host leads each line, if set.
	host string
}

func (l *visitLog) at(second int, agent, target string, status int) {
	address := "66.249.66.1"
	if name, fake := strings.CutPrefix(agent, "fake "); fake {
		agent, address = name, "93.184.216.34"
	}
	header := "Mozilla/5.0 (compatible; " + agent + "/1.0)"
	if agent == "person" {
		header = "Mozilla/5.0 (X11; Linux x86_64; rv:143.0) Gecko/20100101 Firefox/143.0"
	}
	when := time.Date(2026, 3, 2, 0, 0, second, 0, time.UTC).Format("02/Jan/2006:15:04:05 -0700")
	l.lines = append(l.lines, strings.TrimSpace(fmt.Sprintf(`%s %s - - [%s] "GET %s HTTP/1.1" %d 100 "-" "%s"`, l.host, address, when, target, status, header)))
}

// get adds requests that are a minute apart.
func (l *visitLog) get(agent string, targets ...string) {
	for _, target := range targets {
		l.at(60*len(l.lines), agent, target, 200)
	}
}

func (l *visitLog) input() accesslog.Input {
	return accesslog.Stream("access.log", strings.NewReader(strings.Join(l.lines, "\n")+"\n"))
}

func (l *visitLog) against(t *testing.T, site *botload.Site) *botload.Result {
	t.Helper()
	ranges, err := bots.ParseRanges("googlebot.txt", "Googlebot", []byte("66.249.64.0/19\n"))
	noJoinError(t, err)
	result, err := botload.Read(t.Context(), []accesslog.Input{l.input()}, botload.Options{
		Site: site, Verifier: bots.NewVerifier(bots.VerifyOptions{Ranges: []*bots.Ranges{ranges}}),
	})
	noJoinError(t, err)
	if read := result.Requests + result.FilteredRequests; read != int64(len(l.lines)) {
		t.Fatalf("%d of %d lines were read", read, len(l.lines))
	}
	return result
}

func noJoinError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// crawledSite crawls pages on loopback, with settings written as name=value.
func crawledSite(t *testing.T, pages sitetest.Pages, settings ...string) *botload.Site {
	t.Helper()
	server, w, job := sitetest.Serve(t, pages), &workspace.Workspace{Dir: t.TempDir()}, workspace.Job{}
	job.Hosts = pace.NewHosts()
	job.Network = fetch.Network{LookupHost: sitetest.NewInternet().LookupHost, Getenv: func(string) string { return "" }}
	for _, setting := range append(settings, "url="+server.URL+"/") {
		var one setup.Values
		name, value, _ := strings.Cut(strings.ReplaceAll(setting, "{origin}", server.URL), "=")
		noJoinError(t, one.Set(name, value))
		job.Values = one.Over(job.Values)
	}
	result, err := w.Crawl(t.Context(), job)
	noJoinError(t, err)
	c, err := w.Open(t.Context(), result.Path, workspace.View{})
	noJoinError(t, err)
	site, err := botload.NewSite(t.Context(), c.Crawl, nil)
	noJoinError(t, err)
	noJoinError(t, c.Close())
	return site
}

func wantPrinted(t *testing.T, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s:\n got %s\nwant %s", what, text, want)
	}
}

func noteCodes(notes []botload.JoinNote) (codes []string) {
	for _, n := range notes {
		codes = append(codes, n.Code)
	}
	return codes
}
