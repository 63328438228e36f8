package scope

import (
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"pgregory.net/rapid"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const shop = "https://shop.test"

// build reads a command line: the site's URL, if any, and flags. Further URLs are a list.
func build(t testing.TB, line string) *setup.Setup {
	t.Helper()
	fs := pflag.NewFlagSet("crawl", pflag.ContinueOnError)
	typed := setup.Bind(fs)
	if err := fs.Parse(strings.Fields(line)); err != nil {
		t.Fatal(err)
	}
	v, err := typed.Values(nil)
	if err != nil {
		t.Fatal(err)
	}
	name := setup.URLSetting
	if fs.NArg() > 1 {
		name = "list"
	}
	if err := v.Set(name, fs.Args()...); err != nil {
		t.Fatal(err)
	}
	s, err := setup.Build(v, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func scopeOf(t testing.TB, line string) *Scope {
	t.Helper()
	s := build(t, line)
	return New(s, s.Start)
}

// at parses a URL, or a path on the shop.
func at(t testing.TB, text string) weburl.URL {
	t.Helper()
	if text[0] == '/' {
		text = shop + text
	}
	u, err := weburl.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestZoneAndOwn(t *testing.T) {
	const list = "https://old.test/a https://other.test/b"
	for _, c := range []struct {
		line, url string
		zone      Zone
		own       bool
	}{
		{shop, "http://shop.test/a", Internal, true},
		{shop, "https://www.shop.test/", Internal, true},
		{"www.shop.test", "https://shop.test/", Internal, true},
		{shop, "https://blog.shop.test/", External, false},
		{shop, "https://shop.test:8443/", External, false},
		{shop, "https://shop.test.other.test/", External, false},
		{"http://localhost:8080", "http://localhost:8080/a", Internal, true},
		{"http://localhost:8080", "http://localhost:8081/a", External, false},
		{"http://localhost:8080", "http://localhost/a", External, false},
		{"www.shop.test --subdomains", "https://a.b.shop.test/", Internal, true},
		{shop + " --subdomains", "https://notshop.test/", External, false},
		{shop + " --subdomains", "https://blog.shop.test:8443/", External, false},
		{"blog.shop.test --subdomains", "https://shop.test/", External, false},
		{"www.gov.uk --subdomains", "https://council.gov.uk/", External, false},
		{shop + " --also-host laden.test", "https://www.laden.test/", Internal, true},
		{shop + " --also-host laden.test --subdomains", "https://m.laden.test/", Internal, true},
		{shop + " --resource-host cdn.test", "https://cdn.test/a.png", ResourceHost, false},
		{shop + " --subdomains --resource-host cdn.shop.test", "https://cdn.shop.test/a.png", ResourceHost, false},
		{shop + " --resource-host shop.test", "/a", Internal, true},
		{shop + " --user ann:pw", "https://www.shop.test/", Internal, true},
		{shop + " --user ann:pw", "http://shop.test/", Internal, false},
		{shop + " --cookie a=b", "http://shop.test/", Internal, false},
		{shop + " --header Accept-Language:de", "http://shop.test/", Internal, true},
		{"http://shop.test --user ann:pw", "http://shop.test/", Internal, true},
		{"http://shop.test --user ann:pw", "https://shop.test/", Internal, true},
		{list, "https://old.test/c", Internal, true},
		{list, "https://other.test/c", Internal, false},
		{list, "https://third.test/", External, false},
		{list + " --map-host old.test=staging.test", "https://staging.test/a", Internal, true},
	} {
		s, u := scopeOf(t, c.line), at(t, c.url)
		if zone, own := s.Zone(u), s.Own(u); zone != c.zone || own != c.own {
			t.Errorf("crawl %s: %s has zone %d and own %t, want %d and %t", c.line, u, zone, own, c.zone, c.own)
		}
	}
}

func TestEntryOnAnotherSiteStaysExternal(t *testing.T) {
	elsewhere := at(t, "https://other.test/de/")
	s := New(build(t, shop+" --user ann:pw"), elsewhere)
	if s.Zone(elsewhere) != External || s.Own(elsewhere) {
		t.Error("the site that the entry page redirects to became part of the crawl")
	}
}

const rewriting = "http://staging.test:8080 --map-host www.shop.test=staging.test:8080 --map-host img.test=https://cdn.test" +
	" --strip-param utm_* --strip-param jsessionid"

func TestRewrite(t *testing.T) {
	s := scopeOf(t, rewriting)
	for from, want := range map[string]weburl.URL{
		"https://www.shop.test/a?UTM_source=x&b=1":    "http://staging.test:8080/a?b=1",
		"http://img.test/a.png":                       "https://cdn.test/a.png",
		"http://staging.test:8080/a;jsessionid=1?b=2": "http://staging.test:8080/a?b=2",
		"https://www.shop.test:8443/a":                "https://www.shop.test:8443/a",
	} {
		if got := s.Rewrite(at(t, from)); got != want {
			t.Errorf("%s became %s, want %s", from, got, want)
		}
	}
	untouched := at(t, "http://staging.test:8080/a?b=1")
	if n := testing.AllocsPerRun(10, func() { s.Rewrite(untouched) }); n != 0 {
		t.Errorf("an untouched URL costs %v allocations", n)
	}
}

func TestRewriteIsIdempotent(t *testing.T) {
	s := scopeOf(t, rewriting)
	urls := rapid.StringMatching(`https?://(www\.shop|img|cdn)\.test(:443)?/(a|/|\.\.|;|\?|&|=|utm_x|;jsessionid=1){0,8}`)
	for seed := range 2000 {
		once := s.Rewrite(at(t, urls.Example(seed)))
		if twice := s.Rewrite(once); twice != once {
			t.Fatalf("%s became %s and then %s", urls.Example(seed), once, twice)
		}
	}
}

func TestDescribe(t *testing.T) {
	for line, want := range map[string]string{
		shop:                    "shop.test, www.shop.test",
		"http://127.0.0.1:8080": "127.0.0.1:8080",
		shop + "/de --under-start --subdomains --exclude /cart --max-pages 1 --max-level 0": "shop.test, www.shop.test with subdomains; " +
			"only under shop.test/de/; not /cart; up to level 0; at most 1 page",
		"localhost --include /a --include /b --include /c --include /d --include /e --strip-param ref": "localhost; " +
			"only /a, /b, /c, /d and 1 more; removing ref from URLs",
		"a.test/1 a.test/2 --check-external": "2 listed URLs on a.test, with any redirects; checking links to other sites",
		"a.test/1 b.test/2":                  "2 listed URLs on 2 hosts, with any redirects",
	} {
		if got := scopeOf(t, line).Describe(); got != want {
			t.Errorf("crawl %s:\n got %s\nwant %s", line, got, want)
		}
	}
}

func FuzzVerdicts(f *testing.F) {
	for _, target := range []string{"/", "/a/a/b/?x=1,2&p=3", "/(S(a1))/cal/2026/5;sid=1", "/cart/1:2?do=a/b", "/page/2?=&&"} {
		f.Add(target)
	}
	s := scopeOf(f, shop+" --trap-copies 1 --trap-dates 1 --trap-variants 1 --trap-series 1")
	traps := s.NewTraps()
	f.Fuzz(func(t *testing.T, target string) {
		u, err := weburl.Parse(shop + "/" + target)
		if err != nil {
			return
		}
		if v := s.Page(u); (v.Reason == "") != (v.Detail == "") {
			t.Errorf("%s: verdict %+v is half filled", u, v)
		}
		counts := traps.Counts(u)
		if v, label := traps.Admit(u); v.Reason != "" && (!counts || label == "") {
			t.Errorf("%s: refused with label %q, and Counts said %t", u, label, counts)
		}
	})
}

func BenchmarkVerdicts(b *testing.B) {
	s := scopeOf(b, shop+" --exclude /cart --strip-param utm_*")
	for name, target := range map[string]string{
		"docs": "/api/java.base/java/util/concurrent/Flow.html", "dated": "/blog/2019/05/a-title", "facets": "/shoes?color=red&size=9&page=2",
	} {
		u := at(b, target)
		b.Run(name, func(b *testing.B) {
			traps := s.NewTraps()
			b.ReportAllocs()
			for b.Loop() {
				s.Page(s.Rewrite(u))
				traps.Admit(u)
			}
		})
	}
}
