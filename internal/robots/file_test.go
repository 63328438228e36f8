package robots

import (
	"slices"
	"strings"
	"testing"
)

func TestByteOrderMarksAndLineEnds(t *testing.T) {
	const rules = star + "Disallow: /a"
	for body, obeyed := range map[string]bool{
		"\xEF\xBB\xBF" + rules:                  true,
		"\xEF\xBB" + rules:                      true,
		"\xEF" + rules:                          true,
		"\xEF\x11\xBF" + rules:                  false,
		star + "\xEF\xBB\xBFDisallow: /a":       false,
		strings.ReplaceAll(rules, "\n", "\r"):   true,
		strings.ReplaceAll(rules, "\n", "\r\n"): true,
	} {
		want := Verdict{Allowed: true}
		if obeyed {
			want = Verdict{Line: 2, Rule: "Disallow: /a"}
		}
		if got := Parse([]byte(body)).For("crawlgauge").Check("/a"); got != want {
			t.Errorf("%q gives %+v, want %+v", body, got, want)
		}
	}
}

func TestUTF16IsNotedAndNotDecoded(t *testing.T) {
	wide := strings.Join(strings.Split(star+"Disallow: /", ""), "\x00")
	for _, body := range []string{"\xFF\xFE" + wide + "\x00", "\xFE\xFF\x00" + wide} {
		if f := Parse([]byte(body)); !f.UTF16 || !f.For("crawlgauge").Check("/").Allowed {
			t.Errorf("%q is not noted as UTF-16, or has rules", body)
		}
	}
	if Parse([]byte("\uFEFF" + star)).UTF16 {
		t.Error("UTF-8 is noted as UTF-16")
	}
}

func TestLines(t *testing.T) {
	for _, want := range []Line{
		{Text: " \t# Disallow: /", Kind: BlankLine},
		{Text: "\tDISALLOW \t: /a:b # why", Key: "DISALLOW", Value: "/a:b", Kind: DisallowLine},
		{Text: "allow:", Key: "allow", Kind: AllowLine},
		{Text: "Disallow \t/a # why", Key: "Disallow", Value: "/a", Kind: DisallowLine, NoColon: true},
		{Text: "User-agent *", Key: "User-agent", Value: "*", Kind: UserAgentLine, NoColon: true},
		{Text: "Disallow /a /b", Kind: InvalidLine},
		{Text: "Disallow", Kind: InvalidLine},
		{Text: ": /a", Kind: InvalidLine},
		{Text: "\u00a0Disallow: /a", Key: "\u00a0Disallow", Value: "/a", Kind: UnknownLine},
	} {
		want.Number = 1
		if got := Parse([]byte(want.Text + "\n")).Lines; !slices.Equal(got, []Line{want}) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestMisspeltKeys(t *testing.T) {
	for kind, keys := range map[Kind][]string{
		UserAgentLine:  {"useragent", "User Agent", "User-agents"},
		DisallowLine:   {"dissallow", "dissalow", "disalow", "diasllow", "Disallaw", "Disallowed"},
		AllowLine:      {"Allowed"},
		SitemapLine:    {"Site-map", "Sitemaps"},
		CrawlDelayLine: {"crawldelay", "Crawl delay"},
		UnknownLine:    {"alow", "user_agent", "dis-allow", "Host", "Noindex", "Clean-param"},
	} {
		for _, key := range keys {
			if got := Parse([]byte(key + ": a")).Lines[0]; got.Kind != kind || got.Misspelt != (kind != UnknownLine) {
				t.Errorf("%s is read as %+v, want kind %d", key, got, kind)
			}
		}
	}
}

func TestSitemapsBelongToNoGroup(t *testing.T) {
	got := Parse([]byte("Sitemap: https://cdn.test/a.xml # main\nUser-agent: other\nSitemap:\nsitemap:/b.xml")).Sitemaps
	if want := []Sitemap{{"https://cdn.test/a.xml", 1}, {"/b.xml", 4}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyWholeLinesWithin500KiBCount(t *testing.T) {
	const limit, rule = 512000, "Disallow: /private"
	for _, c := range []struct {
		name               string
		within             int // bytes of the rule before the limit
		after              string
		truncated, blocked bool
	}{
		{"the file ends at the limit", len(rule), "", false, true},
		{"the line ends at the limit", len(rule), "\nDisallow: /", true, true},
		{"the line goes on", len(rule), "s\n", true, false},
		{"the limit leaves Disallow: /", len("Disallow: /"), "\n", true, false},
		{"the line is past the limit", 0, "\n", true, false},
	} {
		f := Parse([]byte(star + strings.Repeat("#", limit-len(star)-1-c.within) + "\n" + rule + c.after))
		rules := f.For("crawlgauge")
		if f.Truncated != c.truncated || rules.Check("/private").Allowed == c.blocked || !rules.Check("/").Allowed {
			t.Errorf("%s: truncated %v, /private %+v, / %+v", c.name, f.Truncated, rules.Check("/private"), rules.Check("/"))
		}
	}
}

func TestLongLinesAreCut(t *testing.T) {
	path := "/" + strings.Repeat("a", 16663-len("Disallow: /"))
	f := Parse([]byte(star + "Disallow: " + path + "\nDisallow: " + path + "b"))
	if fits, cut := f.Lines[1], f.Lines[2]; fits.Cut || !cut.Cut || fits.Value != path || cut.Value != path {
		t.Errorf("cut: %v and %v; value lengths %d and %d, want %d", fits.Cut, cut.Cut, len(fits.Value), len(cut.Value), len(path))
	}
}
