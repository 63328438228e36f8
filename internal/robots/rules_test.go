package robots

import (
	"fmt"
	"strings"
	"testing"
)

const star = "User-agent: *\n"

// verdictCase lists the targets that a file allows and blocks for an agent, separated by spaces.
type verdictCase struct{ name, body, agent, allowed, blocked string }

func (c verdictCase) check(t *testing.T) {
	t.Helper()
	rules := Parse([]byte(c.body)).For(Tokens(c.agent)...)
	for want, targets := range map[bool]string{true: c.allowed, false: c.blocked} {
		for target := range strings.FieldsSeq(targets) {
			if got := rules.Check(target); got.Allowed != want {
				t.Errorf("%s: %s on %.60s = %+v", c.name, c.agent, target, got)
			}
		}
	}
}

func TestFilesFromTheField(t *testing.T) {
	for _, c := range []verdictCase{
		{"a blocked directory", star + "Disallow: /drafts/", "crawlgauge", "/drafts", "/drafts/ /drafts/a"},
		{"another bot's ban", "User-agent: GreedyBot\nDisallow: /\n\n" + star + "Disallow: /cart", "crawlgauge", "/", "/cart"},
		{"facets", star + "Disallow: /*?price=*\nDisallow: /*&price=*", "crawlgauge", "/shoes?c=red", "/shoes?price=1-9 /shoes?c=red&price=1-9"},
		{"a byte order mark", "\uFEFF" + star + "Disallow: /", "crawlgauge", "", "/ /a"},
		{"an empty Disallow", star + "Disallow:", "crawlgauge", "/ /a", ""},
		{"joined groups", star + "Crawl-delay: 5\n\nUser-agent: GreedyBot\nDisallow: /", "Googlebot", "", "/"},
		{"rules in an HTML page", "<html><pre>\n" + star + "Disallow: /a\n</pre>", "crawlgauge", "/", "/a"},
		{"an empty file", "", "crawlgauge", "/", ""},
	} {
		c.check(t)
	}
}

func TestMatching(t *testing.T) {
	for _, c := range []struct{ name, rules, allowed, blocked string }{
		{"prefixes, with case", "Disallow: /fish", "/Fish /a/fish /fis", "/fish /fishing /fish?a"},
		{"the longest wins", "Allow: /a\nDisallow: /a/b\nAllow: /a/b/c", "/a /a/b/c", "/a/b"},
		{"Allow wins a tie", "Disallow: /a\nAllow: /a\nAllow: /*c\nDisallow: /bc", "/a /bc", ""},
		{"* counts as length", "Allow: /a\nDisallow: /a*", "", "/a"},
		{"$ counts as length", "Allow: /a\nDisallow: /a$", "/ab", "/a"},
		{"length is that of the escapes", "Allow: /*abcd\nDisallow: /é", "/abcd", "/%C3%A9abcd"},
		{"$ ends the query too", "Disallow: /*.php$", "/a.php?b /a.php5", "/a.php /?a.php"},
		{"$ elsewhere is a character", "Disallow: /a$b", "/a", "/a$b /a%24b"},
		{"escaped * and $ are characters", "Disallow: /a%2Ab%24", "/axb$ /a*b", "/a*b$ /a%2ab%24c"},
		{"comments", "Disallow: /a#b\n# Disallow: /c\nDisallow: /d # e", "/c", "/a /d"},
		{"non-ASCII", "Disallow: /ツ\nDisallow: /%c3%a9\nDisallow: /\xE4", "/%C3%A4", "/%E3%83%84 /%C3%A9 /%E4"},
		{"escaped letters", "Disallow: /%62\nDisallow: /~c", "", "/b /%62 /%7Ec"},
		{"escaped delimiters", "Disallow: /a%2Fb\nDisallow: /c/d", "/a/b /c%2Fd", "/a%2fb"},
		{"spaces", "Disallow: /a /b", "/a /b", "/a%20/b"},
		{"no leading slash", "Disallow: cart\nDisallow: https://shop.test/a\nDisallow: *.gif", "/cart /a", "/a.gif"},
		{"robots.txt itself", "Disallow: /", "/robots.txt", "/robots.txt.bak /a/robots.txt"},
		{"an index page allows its directory", "Disallow: /\nAllow: /a/index.html\nAllow: /index.htm", "/ /a/ /a/index.html", "/a /a/b /a/?b"},
		{"other index pages do not", "Disallow: /\nAllow: /a/index.php\nAllow: /b/index.html/c", "", "/a/ /b/"},
		{"nor does one block it", "Disallow: /a/index.html", "/a/", "/a/index.html"},
	} {
		verdictCase{c.name, star + c.rules, "crawlgauge", c.allowed, c.blocked}.check(t)
	}
}

func TestVerdictNamesItsLine(t *testing.T) {
	rules := Parse([]byte("# rules\r\n" + star + "\rDISALOW  :/a # why\nDisallow: /a\nallow /a/index.html\nDisallow: /é\x1b[2J\xff\u202e")).For("crawlgauge")
	for target, want := range map[string]Verdict{
		"":                           {Allowed: true},
		"/robots.txt":                {Allowed: true},
		"/ab":                        {false, 4, "Disallow: /a"},
		"/a/":                        {true, 6, "Allow: /a/index.html"},
		"/%C3%A9%1B[2J%FF%E2%80%AE/": {false, 7, "Disallow: /é%1B[2J%FF%E2%80%AE"},
	} {
		if got := rules.Check(target); got != want {
			t.Errorf("Check(%q) = %+v, want %+v", target, got, want)
		}
	}
	if got := new(Rules).Check("/"); got != (Verdict{Allowed: true}) {
		t.Errorf("the zero Rules give %+v", got)
	}
}

// manyStars would take a backtracking matcher longer than any test may run.
func manyStars(stars int) string { return "Disallow: /" + strings.Repeat("*a", stars) + "*b$\n" }

// fullFile has as many different rules as fit, all of which must be tried on every target.
func fullFile() string {
	var body strings.Builder
	for i := 0; body.Len() < MaxBytes-100; i++ {
		fmt.Fprintf(&body, "Disallow: /*a*a*%d$\n", i)
	}
	return body.String()
}

func TestWildcardsDoNotBacktrack(t *testing.T) {
	long := "/" + strings.Repeat("a", 1<<14)
	verdictCase{"many stars", star + strings.Repeat(manyStars(8000), 30), "crawlgauge", long + " " + long + "bc", long + "b"}.check(t)
	verdictCase{"many rules", star + fullFile(), "crawlgauge", long, long + "20000"}.check(t)
}

// BenchmarkCheck shows that time grows no faster than the target, whatever the rules.
func BenchmarkCheck(b *testing.B) {
	for _, file := range []struct{ name, rules string }{
		{"shop", "Disallow: /cart\nDisallow: /*?price=\nDisallow: /*.pdf$\nAllow: /cart/help"},
		{"many-stars", manyStars(8000)},
		{"many-rules", fullFile()},
	} {
		rules := Parse([]byte(star + file.rules)).For("crawlgauge")
		for _, size := range []int{50, 500, 5000} {
			b.Run(fmt.Sprintf("%s/%d", file.name, size), func(b *testing.B) {
				target := "/" + strings.Repeat("a", size)
				b.ReportAllocs()
				for b.Loop() {
					rules.Check(target)
				}
			})
		}
	}
}
