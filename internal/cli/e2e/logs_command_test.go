package e2e

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/csv"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/bots"
)

const (
	loggedGoogle  = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"
	loggedGPT     = "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2; +https://openai.com/gptbot)"
	loggedBrowser = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
)

// logged is a request on a day of March 2026, which took some seconds unless that is empty.
func logged(address string, day int, target, agent, seconds string) string {
	line := fmt.Sprintf(`%s - - [%02d/Mar/2026:12:00:00 +0000] "GET %s HTTP/1.1" 200 1000 "-" "%s" %s`, address, day, target, agent, seconds)
	return strings.TrimSpace(line) + "\n"
}

// smallLog has 8 of its 10 seconds go to bots.
func smallLog() string {
	return logged("192.0.2.1", 1, "/tents/?color=red", loggedGoogle, "6.000") + logged("192.0.2.2", 3, "/boots/", loggedGPT, "2.000") +
		logged("192.0.2.3", 5, "/", loggedBrowser, "1.000") + logged("192.0.2.3", 5, "/boots/", loggedBrowser, "1.000")
}

func (w *world) botLoad(args ...string) (r botload.Result) {
	w.Helper()
	w.decode(w.exits(0, append([]string{"logs", "--json"}, args...)...), &r)
	return r
}

// logsWith runs logs with a standard input and a resolver.
func (w *world) logsWith(stdin string, resolver bots.Resolver, args ...string) string {
	w.Helper()
	w.stdin, w.resolver = stdin, resolver
	return w.exits(0, append([]string{"logs"}, args...)...).stdout
}

func TestLogsLeadsWithTheAnswerAndEndsWithTheNextStep(t *testing.T) {
	w := newWorld(t, nil)
	log := w.write("access.log", smallLog()+"junk \x1b[2J\n")
	out := w.exits(0, "logs", log).stdout
	lines := strings.Split(strings.TrimSpace(out), "\n")
	want(w, "first line", lines[0], "Bots take 80% of the server's time.")
	want(w, "last line", strings.TrimSpace(lines[len(lines)-1]), "crawlgauge robots advise latest --logs "+log)
	w.wantText(out, "Googlebot (75%) and GPTBot (25%)", "above all color", "1 line skipped", "access.log:5", "junk \uFFFD[2J", "Format: combined")
	want(w, "statuses in the short summary", strings.Contains(out, "200 OK"), false)
	w.wantText(w.exits(0, "logs", log, "--full", "--group", "shoes=/boots/").stdout, "200 OK", "2026-03-03", "/tents/?color=red", "shoes")
}

func TestLogsNamesACostlyBotThatIsNotInTheTable(t *testing.T) {
	w := newWorld(t, nil)
	log := w.write("access.log", smallLog()+logged("192.0.2.7", 1, "/", "PriceSpider/1.0", "12.000"))
	w.wantText(w.exits(0, "logs", log).stdout, "led by PriceSpider (60%), Googlebot (30%)", "Other bots")
}

func TestLogsWithoutTimingsCountRequestsOrLabelTheEstimate(t *testing.T) {
	w := newWorld(t, home())
	log := w.write("access.log", logged("192.0.2.1", 1, "/", loggedGoogle, "")+logged("192.0.2.3", 1, "/", loggedBrowser, "")+logged("192.0.2.4", 1, "/", "-", ""))
	w.wantText(w.exits(0, "logs", log).stdout, "Bots make 33% of the requests.", "NO AGENT", "no response times")
	w.crawl(shop)
	w.wantText(w.exits(0, "logs", log, "--crawl", "latest").stdout, "Bots take an estimated", "EST. TIME", "Indexable pages")
	want(w, "indexable pages", w.botLoad(log, "--crawl", "latest").Crawl.IndexablePages, 1)
	want(w, "those that are not hidden", w.botLoad(log, "--crawl", "latest", "--hide", "/$").Crawl.IndexablePages, 0)
}

func TestLogsReadsPatternsStandardInputAndTimes(t *testing.T) {
	w := newWorld(t, nil)
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	fmt.Fprint(z, smallLog())
	w.must(z.Close())
	log, older := w.write("access.log", smallLog()), w.write("access.log.2.gz", packed.String())
	want(w, "requests by pattern", w.botLoad(log+"*").Requests, 8)
	w.wantText(w.exits(0, "logs", log, older).stdout, "--logs '"+log+"*'")
	w.wantText(w.logsWith(packed.String(), nil, "-"), "4 requests in 1 file")
	want(w, "requests in two days", w.botLoad(log, "--since", "2026-03-02T00:00Z", "--until", "2026-03-04").Requests, 1)
	tokyo := w.write("tokyo.log", `192.0.2.1 - - [02/Mar/2026:00:30:00 +0900] "GET / HTTP/1.1" 200 9 "-" "`+loggedGPT+"\"\n")
	want(w, "requests on a day of the log's clock", w.botLoad(tokyo, "--since", "2026-03-02", "--until", "2026-03-02 01:00").Requests, 1)
	want(w, "requests on that day in UTC", w.botLoad(tokyo, "--since", "2026-03-02T00:00Z").Requests, 0)
	own := w.write("own.log", "shop.test|2026-03-01T12:00:00+00:00|GET / HTTP/1.1|200|"+loggedGPT+"\nblog.test|2026-03-01T12:00:00+00:00|GET / HTTP/1.1|200|"+loggedGPT+"\n")
	r := w.botLoad(own, "--log-format", "$host|$time_iso8601|$request|$status|$http_user_agent", "--log-host", "shop.test")
	want(w, "bots' and filtered requests", [2]int64{r.AllBots.Requests, r.FilteredRequests}, [2]int64{1, 1})
}

// googleDNS knows one address of Googlebot.
type googleDNS struct{ asked atomic.Int32 }

func (d *googleDNS) LookupAddr(_ context.Context, address string) ([]string, error) {
	if d.asked.Add(1); address == "192.0.2.1" {
		return []string{"crawl-1.googlebot.com."}, nil
	}
	return nil, &net.DNSError{IsNotFound: true}
}

func (d *googleDNS) LookupHost(context.Context, string) ([]string, error) {
	d.asked.Add(1)
	return []string{"192.0.2.1"}, nil
}

func TestLogsLooksUpOnlyWhenAsked(t *testing.T) {
	w, dns := newWorld(t, nil), &googleDNS{}
	log := smallLog() + logged("198.51.100.9", 1, "/", loggedGoogle, "1.000")
	w.wantText(w.logsWith(log, dns, "-", "--table", "bots"), "Googlebot,unverified,Google,search,2,")
	ranges := w.write("google.txt", "192.0.2.0/28\n")
	w.wantText(w.logsWith(log, dns, "-", "--ranges", "Googlebot="+ranges), "fake Googlebot", "real")
	want(w, "look-ups without --verify", dns.asked.Load(), 0)
	w.wantText(w.logsWith(log, dns, "-", "--verify", "--table", "bots"), "Googlebot,real,Google,search,1,", "Googlebot,fake,")
}

func TestLogsExportsWholeTablesAsText(t *testing.T) {
	w := newWorld(t, nil)
	var log strings.Builder
	for i := range 1200 {
		log.WriteString(logged("192.0.2.2", 1, fmt.Sprintf("/p%d?@SUM(1)=1", i), loggedGPT, "0.500"))
	}
	file, out := w.write("access.log", log.String()), filepath.Join(w.dir, "urls.csv")
	w.wantText(w.exits(0, "logs", file, "--table", "urls", "-o", out).stderr, "Wrote 1,200 rows")
	rows, err := csv.NewReader(strings.NewReader(w.contents(out))).ReadAll()
	w.must(err)
	want(w, "rows", len(rows), 1201)
	want(w, "cells", strings.Join(append(rows[0][:4:4], rows[1][1:4]...), " "), "name bots_requests bots_bytes bots_seconds 1 1000 0.5")
	w.wantText(strings.ToLower(w.exits(0, "logs", file, "--table", "parameters").stdout), " '@sum(1),1200,")
	rules := w.write("robots.txt", "User-agent: *\nDisallow: /p\n")
	w.wantText(w.exits(0, "logs", file, "--robots-file", rules, "--table", "rule_breakers", "--format", "jsonl").stdout, `"rule":"Disallow: /p","requests":1200`)
}

func TestLogsRefusesMistakesAndKeepsTheLog(t *testing.T) {
	w := newWorld(t, nil)
	log := w.write("access.json", smallLog())
	for flags, phrase := range map[string]string{
		"-o " + log:                             "never overwritten",
		"-o " + filepath.Join(w.dir, "r.pdf"):   ".html for the report",
		"--format yaml":                         "choose one of text",
		"--table bot":                           "choose one of bots",
		"--table levels":                        "add --crawl",
		"--table rule_breakers":                 "add --robots-file",
		"--table bots --format html":            "leave out --table",
		"--table bots --json":                   "not one JSON object",
		"--since yesterday":                     "write it as 2026-03-01",
		"--since 2026-03-02 --until 2026-03-01": "swap them",
		"--hide /tag/":                          "add --crawl",
		"--limit -1":                            "0 for all",
		"--log-format nonsense":                 "--log-format",
		"--ranges https://ranges.test/a.json":   "save the list",
	} {
		w.wantText(w.exits(2, append([]string{"logs", log}, strings.Fields(flags)...)...).stderr, phrase)
	}
	w.wantText(w.exits(1, "logs", log, "-o", filepath.Join(w.dir, "no", "r.html")).stderr, "no such folder")
	want(w, "requests left", w.botLoad(log).Requests, 4)
	w.wantText(w.exits(1, "logs", log, "--robots-file", w.write("notes.txt", "milk\neggs\n")).stderr, "is no robots.txt")
	w.wantText(w.exits(2, "robots", "simulate", "latest", "robots.txt", "--logs", "a.log", "b.log").stderr, "quote it")
	w.wantText(w.exits(2, "robots", "simulate", "latest", "robots.txt", "--verify").stderr, "add --logs")
}
