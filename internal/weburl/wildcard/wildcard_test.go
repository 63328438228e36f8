package wildcard

import (
	"regexp"
	"strings"
	"testing"
)

func TestAppendTargetGivesOneSpelling(t *testing.T) {
	for target, want := range map[string]string{
		"/%62%61%7a%2D%7e":  "/baz-~",
		"/é%c3%a9\xff":      "/%C3%A9%C3%A9%FF",
		"/a b\"<>^`{}\x00":  "/a%20b%22%3C%3E%5E%60%7B%7D%00",
		"/%2a%24%27%7c":     "/*$'|",
		"/%2f%3f%26%3d%25/": "/%2F%3F%26%3D%25/",
		"/%zz%2":            "/%zz%2",
	} {
		if got := AppendTarget([]byte("held"), target); string(got) != "held"+want {
			t.Errorf("AppendTarget(%q) = %q, want %q", target, got, want)
		}
	}
}

func TestPrefix(t *testing.T) {
	for pattern, want := range map[string]string{"/a*b": "/a", "*a": "", "/%61$": "/a", "/a$b": "/a$b"} {
		if got := Path(pattern).Prefix(); got != want {
			t.Errorf("Prefix(%q) = %q, want %q", pattern, got, want)
		}
	}
	if zero := (Pattern{}); zero.Prefix() != "" || zero.Match(nil) {
		t.Error("the zero pattern has a prefix or matches")
	}
}

// words returns every string of up to n of the letters.
func words(letters string, n int) []string {
	all := []string{""}
	for i := 0; len(all[i]) < n; i++ {
		for _, letter := range letters {
			all = append(all, all[i]+string(letter))
		}
	}
	return all
}

func TestEveryShortPatternAgreesWithARegularExpression(t *testing.T) {
	asRegexp := func(pattern, end string) *regexp.Regexp {
		return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + end)
	}
	texts := words("ab$", 5)
	for _, pattern := range words("ab*$", 5) {
		wantPath := asRegexp(pattern, "")
		if body, anchored := strings.CutSuffix(pattern, "$"); anchored {
			wantPath = asRegexp(body, "$")
		}
		path, whole, wantWhole := Path(pattern), Whole(pattern), asRegexp(pattern, "$")
		for _, text := range texts {
			if got := path.Match([]byte(text)); got != wantPath.MatchString(text) {
				t.Fatalf("Path(%q) on %q = %v", pattern, text, got)
			}
			if got := whole.Match([]byte(text)); got != wantWhole.MatchString(text) {
				t.Fatalf("Whole(%q) on %q = %v", pattern, text, got)
			}
		}
	}
}
