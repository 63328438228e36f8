package robots

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/weburl/wildcard"
)

// slowCheck tries every rule in turn as a regular expression, with none of the index that Check uses.
// It returns the verdict without its text.
func slowCheck(rules []Line, target string) Verdict {
	spell := func(s string) string { return string(wildcard.AppendTarget(nil, s)) }
	best, longest := Verdict{Allowed: true}, -1
	if target = spell(target); target == "/robots.txt" {
		return best
	}
	for _, line := range rules {
		allow, patterns := line.Kind == AllowLine, []string{line.Value}
		if dir := regexp.MustCompile(`^(.*/)index\.htm[^/]*$`).FindStringSubmatch(line.Value); allow && dir != nil {
			patterns = append(patterns, dir[1]+"$")
		}
		for _, pattern := range patterns {
			body, anchored := strings.CutSuffix(pattern, "$")
			parts := strings.Split(body, "*")
			for i := range parts {
				parts[i] = regexp.QuoteMeta(spell(parts[i]))
			}
			source := "^" + strings.Join(parts, ".*")
			if anchored {
				source += "$"
			}
			length := len(spell(pattern))
			if (length > longest || length == longest && allow && !best.Allowed) && regexp.MustCompile(source).MatchString(target) {
				best, longest = Verdict{Allowed: allow, Line: line.Number}, length
			}
		}
	}
	return best
}

func checkFile(t *testing.T, body, userAgent, target string) Verdict {
	t.Helper()
	f := Parse([]byte(body))
	rules := f.For(Tokens(TokenOf(userAgent))...)
	lines, _ := f.groups(rules.Agent())
	got, want := rules.Check(target), slowCheck(lines, target)
	if got.Allowed != want.Allowed || got.Line != want.Line {
		t.Fatalf("Check(%q) = %+v, want %+v, in %q", target, got, want, body)
	}
	if !utf8.ValidString(got.Rule) || strings.ContainsFunc(got.Rule, unicode.IsControl) {
		t.Fatalf("the rule %q is not safe to print", got.Rule)
	}
	if delay, line := rules.CrawlDelay(); delay < 0 || delay > maxDelay || line != 0 && f.Lines[line-1].Kind != CrawlDelayLine {
		t.Fatalf("Crawl-delay is %v by line %d, in %q", delay, line, body)
	}
	return got
}

func TestRandomRulesAgreeWithTryingEachInTurn(t *testing.T) {
	const files = 2000
	random, decided := rand.New(rand.NewPCG(1, 2)), 0
	path := func() string {
		pieces, path := []string{"a", "a", "%61", "b", "/", "*", "*", "$", "index.htm"}, "/"
		for range random.IntN(4) {
			path += pieces[random.IntN(len(pieces))]
		}
		return path
	}
	for range files {
		body := star
		for range 8 {
			body += []string{"Allow: ", "Disallow: "}[random.IntN(2)] + path() + "\n"
		}
		if checkFile(t, body, "bot", path()).Line != 0 {
			decided++
		}
	}
	if decided < files/2 {
		t.Errorf("a rule matched in only %d of %d files", decided, files)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(star+"Disallow: /*?a=*$\nAllow: /b/index.html\nDisallow: /b", "crawlgauge/1.0", "b/")
	f.Add("\xEF\xBBuseragent Googlebot\r\nCrawl-delay: 0,5\rdisalow: /é%2a # c", "Mozilla/5.0 (compatible; Googlebot-News)", "%C3%A9*")
	f.Fuzz(func(t *testing.T, body, userAgent, target string) {
		checkFile(t, body, userAgent, "/"+target)
	})
}

func FuzzEdit(f *testing.F) {
	f.Add(star + "Disallow: /cart\nAllow: /search/a\n\nUser-agent: bingbot\nUser-agent: MJ12bot\nCrawl-delay: 1\n")
	f.Add(bom + "# note\r\nSitemap: https://a.example/s.xml\r\nuseragent Googlebot\r\nDisallow: /\rUser-agent: *")
	f.Fuzz(func(t *testing.T, old string) {
		c := Change{Disallow: []string{"/*?price=", "/search/"}, Sitemaps: []string{"https://a.example/s.xml"}, Delays: []BotDelay{{"MJ12bot", 3 * time.Second}}}
		before := Parse([]byte(old))
		e, err := Edit([]byte(old), c)
		if err != nil || e.Replaced {
			return
		}
		edited(t, old, c)
		if !keepsEveryLine(old, string(e.Body)) {
			t.Errorf("%q loses a line in %q", old, e.Body)
		}
		after := Parse(e.Body)
		for _, agent := range []string{"Googlebot", "bingbot", "MJ12bot", "Unnamed"} {
			checkVerdicts(t, agent, before.For(Tokens(agent)...), after.For(Tokens(agent)...), c, []string{"/", "/cart", "/search/a", "/a?price=1"})
		}
	})
}
