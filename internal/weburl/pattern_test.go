package weburl

import (
	"strings"
	"testing"
)

func TestPatternForms(t *testing.T) {
	// URLs are separated by spaces, and those starting with a slash are on https://shop.test.
	for _, c := range []struct{ pattern, matches, misses string }{
		{"/cart", "/cart /cart/a /cartoon /cart?a http://blog.test/cart", "/Cart /a/cart /?/cart"},
		{" /cart/$\r", "/cart/", "/cart /cart/a /cart/?"},
		{"/*?price=", "/?price=1 /a/b?price=", "/a?c&price=1 /a%3Fprice="},
		{"*sort=", "/?sort=a /a?b&sort=", "/?sort"},
		{"*.pdf$", "/a.pdf /a.pdf.pdf", "/a.pdf?v=1 /apdf"},
		{"*.min.js", "/a.min.js?v=1", "https://a.min.js/"},
		{"/grün/a b", "/gr%C3%BCn/a%20b /gr%c3%bcn/%61%20b", "/grun/a%20b"},
		{"/a%2Ab%2F", "/a*b%2f", "/axb%2F /a*b/"},
		{"Blog.example.com", "http://blog.example.com/ https://blog.example.com:81/a", "http://example.com/ http://a.blog.example.com/ http://blog.example.com.test/ /blog.example.com"},
		{"example.com", "https://example.com/", "https://notexample.com/ https://www.example.com/"},
		{"example.com*", "https://example.com/a", "https://example.com.test/"},
		{"*.example.com", "https://www.example.com/ http://a.b.example.com/a", "https://example.com/ https://notexample.com/ /a.example.com"},
		{"*.example.com/a$", "https://www.example.com/a", "https://www.example.com/ab"},
		{"*.js.map", "/app.js.map https://a.js.map/", "/app.js"},
		{"münchen.de", "http://xn--mnchen-3ya.de/", "http://munchen.de/"},
		{"localhost", "http://localhost:81/", "http://127.0.0.1/"},
		{"staging:443", "https://staging/ http://staging:443/", "http://staging/"},
		{"192.0.2.1", "http://192.0.2.1:81/", "http://192.0.2.10/"},
		{"[::1]:81/a", "http://[::1]:81/a", "http://[::1]/a"},
		{"shop.test/blog", "/blog/a http://shop.test/blog", "/a/blog https://blog.test/blog"},
		{"shop.test?a", "/?a=1", "/b?a=1"},
		{"HTTPS://shop.test:443/blog/*/2", "/blog/a/2", "/blog/2 http://shop.test/blog/a/2 https://shop.test:81/blog/a/2"},
		{"https://shop.test", "/ /a", "https://shop.test.example/"},
		{"https://shop.test$", "/", "/a"},
		{"http://staging/@ann", "http://staging/@ann", "http://staging/"},
		{`re:\.php\?id=\d+$`, "/a.php?id=7", "/a.php?id=7&b /a.php?id="},
		{"re:^http://", "http://shop.test/", "/?http://"},
		{"re:(?i)/CART", "/cart", "/car"},
		{"re:münchen.*/gr[üu]n", "http://xn--mnchen-3ya.de/gr%C3%BCn", "/gr%C3%BCn"},
	} {
		p, err := ParsePattern(c.pattern)
		if err != nil || p.String() != strings.TrimSpace(c.pattern) {
			t.Errorf("ParsePattern(%q) = %q, %v", c.pattern, p, err)
			continue
		}
		for want, refs := range map[bool]string{true: c.matches, false: c.misses} {
			for ref := range strings.FieldsSeq(refs) {
				if u, _, err := NewBase("https://shop.test/", nil).Resolve(ref); err != nil || p.Match(u) != want {
					t.Errorf("%q on %s: want %v, error %v", c.pattern, ref, want, err)
				}
			}
		}
	}
}

func TestParsePatternExplainsMistakes(t *testing.T) {
	for typed, advice := range map[string]string{
		" ":                             "empty",
		"re:":                           "empty",
		"re:(a":                         "missing closing )",
		"re:/a(?!b)":                    "no lookaround",
		"^/cart":                        "start it with re:",
		"/faq#top":                      "fragment",
		"?sort=":                        `write "/*?sort="`,
		"cart":                          `write "/cart"`,
		"blog/2024":                     `write "/blog/2024"`,
		"2024":                          `write "/2024"`,
		"index.php":                     `"*index.php"`,
		".pdf":                          `write "*.pdf$"`,
		".pdf$":                         `write "*.pdf$"`,
		".tar.gz":                       `write "*.tar.gz$"`,
		".well-known":                   `write "/.well-known"`,
		"blog.*":                        "neither a path nor",
		`shop.test\blog`:                "neither a path nor",
		`https://shop.test\blog`:        "backslash",
		"https://shop.*/a":              "first label",
		"https://a.*.shop.test":         "first label",
		"https://a.test,b.test":         "stray characters",
		"https://shop.test:x/":          "port",
		"https:///a":                    "no host",
		"ftp://shop.test/":              "not an http or https URL",
		"https://ann:secret@shop.test/": `"…@shop.test/" has credentials`,
	} {
		_, err := ParsePattern(typed)
		wantError(t, typed, err, advice)
	}
}

func TestMatchAnyNamesTheFirstMatch(t *testing.T) {
	patterns := []Pattern{{}}
	for _, text := range []string{"/a/b", "/a", "re:/a"} {
		p, err := ParsePattern(text)
		if err != nil {
			t.Fatal(err)
		}
		patterns = append(patterns, p)
	}
	for u, want := range map[URL]string{"http://shop.test/a/c": "/a", "http://shop.test/b/a": "re:/a", "http://shop.test/": ""} {
		if p, found := MatchAny(patterns, u); p.String() != want || found != (want != "") {
			t.Errorf("MatchAny(%s) = %q, %v; want %q", u, p, found, want)
		}
	}
}

func FuzzPattern(f *testing.F) {
	for _, text := range []string{"/a*b$", "*.pdf", "*.shop.test/a", "shop.test:81", "https://[::1]/é", `re:\d+`, "?a", "https://*"} {
		f.Add(text, "https://www.shop.test/a/b.pdf?é=1")
	}
	f.Fuzz(func(t *testing.T, text, raw string) {
		u, err := Parse(raw)
		if err != nil {
			return
		}
		// A URL pasted as a pattern selects that URL.
		if !strings.ContainsAny(string(u), "*$") && plausibleHost(u.Hostname()) {
			if own, err := ParsePattern(string(u) + "$"); err != nil || !own.Match(u) {
				t.Fatalf("%s does not match itself: %v", u, err)
			}
		}
		p, err := ParsePattern(text)
		if err != nil {
			if strings.ContainsFunc(err.Error(), func(r rune) bool { return r < ' ' }) {
				t.Fatalf("the error has control characters: %q", err)
			}
			return
		}
		// Settings are stored as text, and must mean the same when read back.
		again, err := ParsePattern(p.String())
		if _, found := MatchAny([]Pattern{again}, u); err != nil || found != p.Match(u) {
			t.Fatalf("%q read back as %q differs on %s: %v", text, p, u, err)
		}
	})
}
