package custom

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

func rules(t testing.TB, texts ...string) []setup.Extraction {
	t.Helper()
	var values setup.Values
	if err := errors.Join(values.Set("url", "https://example.com/"), values.Set("extract", texts...)); err != nil {
		t.Fatal(err)
	}
	s, err := setup.Build(values, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s.Extractions
}

const product = `<!DOCTYPE html><html xml:lang="de"><head><title>Boots</title>
<meta property="og:type" content=" product ">
<script type="application/ld+json">{"sku":  "A&amp;1"}</script></head>
<body><h2>Before</h2><h1>Red <b>boo</b>ts</h1><!-- build 77 -->
<p class="price">
  12,50&nbsp;&euro; <script>track()</script></p><p class="price"></p>
<ul><li><a href="/a">One</a></li><li><a>Two</a><br>more</li></ul>
<noscript><img src="/plain.png"></noscript>
<svg viewBox="0 0 1 1"><use xlink:href="#icon"/></svg>`

func TestMatches(t *testing.T) {
	for rule, want := range map[string][]string{
		"css:h1":                                   {"Red boots"},
		"css:h1, h2":                               {"Before", "Red boots"},
		"css:.price":                               {"12,50 €", ""},
		"css:ul":                                   {"One Two more"},
		"css:a@href":                               {"/a"},
		"css:meta[property='og:type']@content":     {"product"},
		"css:noscript img::attr(src)":              {"/plain.png"},
		"css:svg@viewBox":                          {"0 0 1 1"},
		"css:use@xlink:href":                       {"#icon"},
		"css:head script":                          {`{"sku": "A&amp;1"}`},
		"css:table":                                nil,
		"xpath://h1":                               {"Red boots"},
		"xpath://h1 | //h2":                        {"Before", "Red boots"},
		"xpath://li/..":                            {"One Two more"},
		"xpath://li[last()]/a":                     {"Two"},
		"xpath:(//a)[2]":                           {"Two"},
		"xpath://h1/text()":                        {"Red", "ts"},
		"xpath:/html/body/text()":                  nil,
		"xpath://a/@href":                          {"/a"},
		"xpath://a/@href[/html]":                   {"/a"},
		"xpath:/html/@xml:lang":                    {"de"},
		"xpath://use/@xlink:href":                  {"#icon"},
		"xpath://comment()":                        {"build 77"},
		"xpath://h1/preceding-sibling::*[1]":       {"Before"},
		"xpath:count(//li)":                        {"2"},
		"xpath:count(//table)":                     {"0"},
		"xpath:count(/node())":                     {"1"},
		"xpath:count(//li) div 4":                  {"0.5"},
		"xpath:string-length(//title)":             {"5"},
		"xpath:number(//h1)":                       nil,
		"xpath:boolean(//table)":                   {"false"},
		"xpath:count(//li) > 1":                    {"true"},
		"xpath:contains(., 'Before')":              {"true"},
		"xpath:concat(//title, ':  ', //h2)":       {"Boots: Before"},
		"xpath:string(//table)":                    nil,
		"xpath:substring-after(//comment(), 'ld')": {"77"},
		`re:build \d+`:                             {"build 77"},
		`re:"sku":\s+"(.*?)"(})`:                   {"A&amp;1"},
		`re:<h1>(\w+)|<h2>(\w+)`:                   {"Before", "Red"},
		`re:"sku":\s+`:                             {`"sku":  `},
		`re:nowhere`:                               nil,
	} {
		got, err := Extract(t.Context(), rules(t, "x="+rule), []byte(product), "utf-8")
		if _, has := got["x"]; err != nil || !cmp.Equal(got["x"], want) || has != (want != nil) {
			t.Errorf("%s: got %q, %v; want %q", rule, got, err, want)
		}
	}
}

func TestThePageIsReadInItsEncoding(t *testing.T) {
	for _, c := range []struct{ encoding, body, want string }{
		{"windows-1252", "<p>caf\xe9 \x80</p>", "café €"},
		{"shift_jis", "<p>\x93\xfa\x96\x7b</p>", "日本"},
		{"utf-16le", "\xff\xfe<\x00p\x00>\x00\xe9\x00<\x00/\x00p\x00>\x00", "é"},
		{"utf-8", "<p>a\xffb</p>", "a\uFFFDb"},
	} {
		got, err := Extract(t.Context(), rules(t, "c=css:p", "x=xpath://p", "r=re:<p>(.*)</p>"), []byte(c.body), c.encoding)
		if want := []string{c.want}; err != nil || !cmp.Equal(got, map[string][]string{"c": want, "x": want, "r": want}) {
			t.Errorf("%s: got %q, %v; want %q", c.encoding, got, err, c.want)
		}
	}
}

func TestLimits(t *testing.T) {
	paragraphs := func(n int, text string) string { return strings.Repeat("<p>"+text+"</p>", n) }
	for _, c := range []struct {
		body, problem string
		count, bytes  int
	}{
		{paragraphs(MaxMatches, "a"), "", MaxMatches, 1},
		{paragraphs(MaxMatches+1, "a"), "first 1000 matches", MaxMatches, 1},
		{paragraphs(1, strings.Repeat("a", MaxValueBytes)), "", 1, MaxValueBytes},
		{paragraphs(1, strings.Repeat("€", MaxValueBytes)), "cut at 32 KiB", 1, MaxValueBytes / 3 * 3},
		{paragraphs(300, strings.Repeat("a", 1<<10)), "first 256 KiB", 256, 1 << 10},
	} {
		for _, rule := range []string{"x=css:p", "x=xpath://p", "x=re:<p>([^<]*)"} {
			got, err := Extract(t.Context(), rules(t, rule), []byte(c.body), "utf-8")
			if (err == nil) != (c.problem == "") || !strings.Contains(fmt.Sprint(err), c.problem) {
				t.Errorf("%s: error %v, want %q", rule, err, c.problem)
			}
			if x := got["x"]; len(x) != c.count || len(x[0]) != c.bytes || !utf8.ValidString(x[0]) {
				t.Errorf("%s, %q: %d values, want %d of %d bytes", rule, c.problem, len(x), c.count, c.bytes)
			}
		}
	}
}

func TestAPageWithoutATreeKeepsItsRegularExpressions(t *testing.T) {
	var unclosed strings.Builder
	for i := range 400 {
		fmt.Fprintf(&unclosed, "<b id=%d>", i)
	}
	for _, body := range []string{strings.Repeat("<div>", 600), "<p>" + unclosed.String() + strings.Repeat("<p>x", 100_000)} {
		body := []byte("<h1>Deep</h1>" + body)
		got, err := Extract(t.Context(), rules(t, "c=css:h1", "r=re:<h1>(\\w+)", "x=xpath://h1"), body, "utf-8")
		if !cmp.Equal(got, map[string][]string{"r": {"Deep"}}) || !strings.Contains(fmt.Sprint(err), "c is incomplete: the page cannot be parsed") {
			t.Errorf("got %q, %v", got, err)
		}
		// No tree is built for a regular expression, so none can fail.
		if _, err := Extract(t.Context(), rules(t, "r=re:<h1>"), body, "utf-8"); err != nil {
			t.Error(err)
		}
	}
}

func TestSloppyFormattingIsParsed(t *testing.T) {
	body := "<table>" + strings.Repeat("<tr><td><font size=2><b>x<td><i>y</i>", 10_000)
	got, err := Extract(t.Context(), rules(t, "x=xpath:count(//tr)"), []byte(body), "utf-8")
	if err != nil || !cmp.Equal(got["x"], []string{"10000"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAPathThatPanicsCostsOnlyItsColumn(t *testing.T) {
	got, err := Extract(t.Context(), rules(t, "bad=xpath://h1[matches(., concat('(', .))]", "good=xpath://h2"), []byte(product), "utf-8")
	if !cmp.Equal(got, map[string][]string{"good": {"Before"}}) || !strings.Contains(fmt.Sprint(err), "bad is incomplete: it cannot be evaluated") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSlowExpressionsEndWithTheContext(t *testing.T) {
	body := []byte(strings.Repeat("<hr>", 100_000))
	for _, rule := range []string{"x=xpath://hr[count(//hr[count(//hr) = 0]) = 1]", "x=css:hr:has(a), p ~ hr ~ hr"} {
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		if _, err := Extract(ctx, rules(t, rule), body, "utf-8"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", rule, err)
		}
		cancel()
	}
}

func FuzzExtract(f *testing.F) {
	f.Add(product, "//a/@href | //h1")
	f.Add("<table><b><p>x", "substring(//p, 0 div 0, -1)")
	fixed := rules(f, "c=css:*", "r=re:(.)>")
	f.Fuzz(func(t *testing.T, body, path string) {
		got, _ := Extract(t.Context(), append([]setup.Extraction{{Name: "x", XPath: path}}, fixed...), []byte(body), "utf-8")
		for name, values := range got {
			if all := strings.Join(values, ""); len(values) == 0 || len(values) > MaxMatches || len(all) > MaxBytes || !utf8.ValidString(all) {
				t.Errorf("%s: %q", name, values)
			}
		}
	})
}
