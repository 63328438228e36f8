package main

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func writeSite(t *testing.T, files map[string]string) site {
	t.Helper()
	s := site{name: "Test docs", debian: "test-doc", root: t.TempDir()}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(s.root, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// checkError requires an error that contains want, or none if want is empty.
func checkError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got the error %v, want %q", input, err, want)
	}
}

func TestASiteWithAWayOutIsRefused(t *testing.T) {
	const refusal = "could lead a crawler off"
	for page, want := range map[string]string{
		`<a href="https://docs.example/">outside</a> and http://127.0.0.1:8000/ as text`: "",
		`<meta http-equiv="Refresh" content="0;index.html">`:                             "",
		`<META HTTP-EQUIV="Refresh" CONTENT="0; URL=https://docs.example/">`:             refusal,
		`<meta content="0;//docs.example/" http-equiv=refresh>`:                          refusal,
		`<base href="https://docs.example/">`:                                            refusal,
		`<a href="http://127.0.0.1:8000/">`:                                              refusal,
		`<img src=//127.0.0.1/a.png>`:                                                    refusal,
	} {
		checkError(t, page, writeSite(t, map[string]string{"index.html": "", "other.html": page}).checkClosed(), want)
	}
	checkError(t, "an empty folder", writeSite(t, nil).checkClosed(), "install Debian's test-doc")
}

func wgetAndNginx(t *testing.T) crawler {
	t.Helper()
	peer, err := gnuWget()
	if err == nil {
		_, err = findProgram("nginx", "nginx-light")
	}
	if err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	return peer
}

func TestATLSRaceRefusesACrawlerThatFallsBack(t *testing.T) {
	peer := wgetAndNginx(t) // It speaks no HTTP/2.
	peer.args = append(peer.args, "--compression=gzip")
	s, err := writeSite(t, map[string]string{"index.html": "<p>Text"}).secured(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	_, err = bench{scratch: t.TempDir()}.crawl(t.Context(), peer, s)
	checkError(t, "GNU wget", err, `got /index.html over HTTP/1.1 with the encoding "gzip"`)
	for encoding, want := range map[string]string{"gzip": "", "": "not over HTTP/2 with gzip"} {
		checkError(t, encoding, checkSecure("", []request{{Status: 200, Type: "text/html", Protocol: "HTTP/2.0", Encoding: encoding}}), want)
	}
}

func TestWgetsResultsAreReadFromTheLog(t *testing.T) {
	peer := wgetAndNginx(t)
	s := writeSite(t, map[string]string{
		"index.html": `<a href="a b.html#top">a</a> <a href="gone.html">b</a> <a href="notes.txt">c</a> <img src="lost.png">
			<a href="/crawlgauge-probe-1">d</a>`,
		"a b.html": `<a href="index.html">home</a>`, "notes.txt": "text", "unlinked.html": "",
	})
	o, err := bench{scratch: t.TempDir()}.crawl(t.Context(), peer, s)
	if err != nil {
		t.Fatal(err)
	}
	f := foundInLog(o.requests)
	got := [][]string{slices.Sorted(maps.Keys(f.pages)), slices.Sorted(maps.Keys(f.broken))}
	if diff := cmp.Diff([][]string{{"/a b.html", "/index.html"}, {"/gone.html"}}, got); diff != "" {
		t.Errorf("pages and broken targets (-want +got):\n%s", diff)
	}
	if o.wall <= 0 || o.peakBytes < mebibyte {
		t.Errorf("usage: %+v", o.usage)
	}
}

func TestVerifyNamesEachDifference(t *testing.T) {
	log := []request{{URI: "/a%20b.html", Status: 200, Type: "text/html"}, {URI: "/gone", Status: 404}}
	page := row{"http://127.0.0.1:1/a%20b.html", "fetched", 200, "text/html", 0}
	gone := row{"http://127.0.0.1:1/gone", "fetched", 404, "text/html", 1}
	for _, c := range []struct {
		rows  []row
		extra []request
		want  string
	}{
		{[]row{page, gone, {"http://127.0.0.1:1/unlinked", "fetched", 404, "", 0}}, []request{{URI: "/a.png"}, {URI: "/a.png"}}, ""},
		{[]row{gone}, nil, "pages that only GNU wget found (1): /a b.html"},
		{[]row{page}, nil, "broken targets that only GNU wget found (1): /gone"},
		{[]row{page, gone, {"http://127.0.0.1:1/b?c", "fetched", 200, "text/html", 1}}, nil, "pages that only crawlgauge found (1): /b?c"},
		{[]row{page, gone, {"http://127.0.0.1:1/b", "fetched", 500, "", 1}}, nil, "broken targets that only crawlgauge found (1): /b"},
		{[]row{page, gone}, log[:1], "requested twice (1): /a b.html"},
	} {
		twice := repeated(slices.Concat(log, c.extra), c.rows)
		checkError(t, "verify", comparison{site{pages: 1, broken: 1}, foundInExport(c.rows), foundInLog(log), twice}.judge(), c.want)
	}
	checkError(t, "two empty crawls", comparison{site: site{pages: 1}}.judge(), "GNU wget found 0 pages")
}

func TestTheRaceIsJudgedOnMedianTimeAndHighestMemory(t *testing.T) {
	run := func(ms, mib int64, pages int) lap {
		return lap{usage{time.Duration(ms) * time.Millisecond, time.Second, mib * mebibyte}, pages, 3 * mebibyte, time.Second}
	}
	slowAudit := run(100, 100, 1000)
	slowAudit.auditCPU = 1600 * time.Millisecond
	theirs := []lap{run(900, 50, 1000), run(1000, 50, 1000), run(5000, 50, 1000)}
	for want, ours := range map[string][]lap{
		"":                   {run(9000, 100, 1000), run(1500, 200, 999), run(100, 100, 1000)},
		"wall time is 1.60x": {run(1600, 100, 1000), run(1600, 100, 1000), run(100, 100, 1000)},
		"run 2 used 201 MiB": {run(100, 100, 1000), run(100, 201, 1000), run(100, 100, 1000)},
		"audit take 1.60 s":  {slowAudit, slowAudit, run(100, 100, 1000)},
		"run 3 is no fair":   {run(100, 100, 1000), run(100, 100, 1000), run(100, 100, 500)},
	} {
		var table strings.Builder
		printRace(&table, ours, theirs)
		checkError(t, "race", errors.Join(checkFair(ours, theirs), checkLimits(ours, theirs)), want)
		const lines = "| crawlgauge | 1000 | 1.50 s | 1.00 s | 100 MiB | 3.0 MiB |\n" +
			"| wget2 | 1000 | 1.00 s | 1.00 s | 50 MiB | none |\n| Ratio | | 1.50x | 1.00x | 2.00x | |\n" +
			"\nAnalysis and audit take 1.00 s of that CPU time.\n"
		if want == "" && !strings.HasSuffix(table.String(), lines) {
			t.Errorf("the table is\n%s", &table)
		}
	}
}
