package weburl

import (
	"strings"
	"testing"
)

func TestTwin(t *testing.T) {
	for u, want := range map[URL]URL{
		"https://shop.test/a?b":     "https://www.shop.test/a?b",
		"http://www.shop.test:443/": "http://shop.test:443/",
		"http://blog.shop.test/":    "http://www.blog.shop.test/",
		"http://wwwshop.test/www.a": "http://www.wwwshop.test/www.a",
		"http://www.www.shop.test/": "",
		"http://localhost:81/":      "",
		"http://www.localhost/":     "",
		"http://127.0.0.1/":         "",
		"http://[2001:db8::a]/":     "",
	} {
		got, ok := u.Twin()
		if got != want || ok != (want != "") {
			t.Errorf("Twin(%s) = %q, %v; want %q", u, got, ok, want)
		}
		if back, _ := got.Twin(); ok && back != u {
			t.Errorf("the twin of %s is %q, want %s", got, back, u)
		}
	}
}

func TestWithOrigin(t *testing.T) {
	const u URL = "http://shop.test:81/a?b"
	for _, c := range []struct{ scheme, host, want string }{
		{"https", "stage.test", "https://stage.test/a?b"},
		{"https", "stage.test:443", "https://stage.test/a?b"},
		{"http", "stage.test:443", "http://stage.test:443/a?b"},
		{"http", "[::80]", "http://[::80]/a?b"},
	} {
		if got := u.WithOrigin(c.scheme, c.host); string(got) != c.want {
			t.Errorf("WithOrigin(%s, %s) = %s, want %s", c.scheme, c.host, got, c.want)
		}
	}
}

func TestAddr(t *testing.T) {
	for raw, want := range map[string]string{
		"http://0x7f.1:81/": "127.0.0.1", "http://[fe80::a]/": "fe80::a", "http://[::ffff:10.0.0.1]/": "::ffff:10.0.0.1",
		"http://1.2.3.4.test/": "", "http://web1/": "",
	} {
		if addr, ok := mustParse(t, raw).Addr(); ok != (want != "") || ok && addr.String() != want {
			t.Errorf("Addr(%s) = %v, %v; want %q", raw, addr, ok, want)
		}
	}
}

func TestParseHost(t *testing.T) {
	for typed, want := range map[string]string{
		"\t CDN.Shop.test \r\n":               "cdn.shop.test",
		"münchen.test":                        "xn--mnchen-3ya.test",
		"staging":                             "staging",
		"shop.test:8080":                      "shop.test:8080",
		"shop.test:80":                        "shop.test",
		"shop.test:443":                       "shop.test",
		"shop.test/":                          "shop.test",
		"//cdn.shop.test/a":                   "cdn.shop.test",
		"https://ann:secret@shop.test/a?b#c":  "shop.test",
		"http://shop.test:443/":               "shop.test:443",
		"shop.test/in?from=https://blog.test": "shop.test",
		"192.0.2.1:81":                        "192.0.2.1:81",
		"2001:DB8::1":                         "[2001:db8::1]",
		"[::1]:81":                            "[::1]:81",
	} {
		if got, err := ParseHost(typed); got != want || err != nil {
			t.Errorf("ParseHost(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestParseHostExplainsMistakes(t *testing.T) {
	for typed, advice := range map[string]string{
		" ":                            "empty",
		"/blog":                        "is a path",
		"*.shop.test":                  "one whole host",
		"a.test,b.test":                "one whole host",
		".shop.test":                   "one whole host",
		"8080":                         "one whole host",
		"192.168.1":                    "one whole host",
		"a.test b.test":                "look for spaces",
		"shop.test:http":               "port",
		"ftp://shop.test":              "not an http or https URL",
		"https//shop.test":             "mistyped scheme",
		"http:/shop.test":              "mistyped scheme",
		"http://https://shop.test":     "mistyped scheme",
		"https://ann:secret@shop test": `"…@shop test"`,
		strings.Repeat("a", 1<<20):     "longer than",
	} {
		_, err := ParseHost(typed)
		wantError(t, quote(typed), err, advice)
		if err != nil && (len(err.Error()) > 250 || strings.Contains(err.Error(), "secret")) {
			t.Errorf("the error quotes too much: %.300v", err)
		}
	}
}
