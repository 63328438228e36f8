package weburl

import (
	"errors"
	"strings"
	"testing"
)

func mustParse(t testing.TB, raw string) URL {
	t.Helper()
	u, err := Parse(raw)
	if err != nil {
		t.Fatalf("Parse(%q): %v", raw, err)
	}
	return u
}

// wantError fails unless err mentions advice.
func wantError(t *testing.T, input string, err error, advice string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), advice) {
		t.Errorf("%q: error = %v, want one with %q", input, err, advice)
	}
}

func TestParseNormalises(t *testing.T) {
	for raw, want := range map[string]URL{
		"  HTTPS://Shop.TEST:443\n":         "https://shop.test/",
		"http://shop.test:0080/A/./b/../c":  "http://shop.test/A/c",
		"http://shop.test:443/":             "http://shop.test:443/",
		"https://ann:s3@cret@shop.test/#up": "https://shop.test/",
		`https:\\shop.test\a\b?c\d`:         `https://shop.test/a/b?c\d`,
		"http://shop.test/é ^|?é ^|'":       "http://shop.test/%C3%A9%20%5E|?%C3%A9%20^|%27",
		"http://shop.test/%7e%zz//?b&a&":    "http://shop.test/%7e%zz//?b&a&",
		"http://shop.test/\xE9":             "http://shop.test/%EF%BF%BD",
		"http://shop.test/?":                "http://shop.test/?",
		"http://MÜNCHEN.test。/":             "http://xn--mnchen-3ya.test./",
		"http://my_shop.münchen.test/":      "http://my_shop.xn--mnchen-3ya.test/",
		"http://STRAẞE.test/":               "http://xn--strae-oqa.test/",
		"http://%73hop.test/":               "http://shop.test/",
		"http://0x7F.1/":                    "http://127.0.0.1/",
		"http://2130706433/":                "http://127.0.0.1/",
		"http://1.+2/":                      "http://1.+2/",
		"http://a.-1/":                      "http://a.-1/",
		"http://a.99999999999999999999x/":   "http://a.99999999999999999999x/",
		"http://[2001:DB8:0::1]:8080/":      "http://[2001:db8::1]:8080/",
		"http://[::FFFF:127.0.0.1]/":        "http://[::ffff:7f00:1]/",
	} {
		if got, err := Parse(raw); got != want || err != nil {
			t.Errorf("Parse(%q) = %q, %v; want %q", raw, got, err, want)
		}
	}
}

func TestParseNamesTheFaultAndNoPassword(t *testing.T) {
	for raw, want := range map[string]error{
		"":                                        errRelative,
		"shop.test/a":                             errRelative,
		"#top":                                    errRelative,
		"mailto:ann@shop.test":                    ErrScheme,
		"ftp://ann:secret@shop.test/":             ErrScheme,
		"file:///C:/site/index.html":              ErrScheme,
		"ftp://shop test/":                        errHost,
		"https://":                                errNoHost,
		"https://ann:secret@/":                    errNoHost,
		"https://ann:secret@shop test/":           errHost,
		"https://ann:secret/x@shop.test/":         errPort,
		"https://shop.test:65536/":                errPort,
		"https://shop.test:-1/":                   errPort,
		"https://shop.test:1:2/":                  errHost,
		"https://[[::1]]/":                        errHost,
		"https://[fe80::1%25eth0]/":               errHost,
		"https://-1.2.3.4/":                       errHost,
		"https://1.2.3.256/":                      errHost,
		"https://0x10000000000000000/":            errHost,
		"https://%E9.test/":                       errHost,
		"https://" + strings.Repeat("é", maxHost): errLongHost,
	} {
		if got, err := Parse(raw); got != "" || !errors.Is(err, want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("Parse(%.40q) = %q, %v; want %v", raw, got, err, want)
		}
	}
}

func TestParts(t *testing.T) {
	type parts struct {
		origin, hostname, port, target, query string
		directories                           int
	}
	for u, want := range map[URL]parts{
		"":                              {},
		"http://a/":                     {"http://a", "a", "", "/", "", 0},
		"https://a//":                   {"https://a", "a", "", "//", "", 1},
		"https://shop.test/a":           {"https://shop.test", "shop.test", "", "/a", "", 0},
		"https://shop.test:8443/a/":     {"https://shop.test:8443", "shop.test", "8443", "/a/", "", 1},
		"http://[::1]/a/b?c=/d/e?f":     {"http://[::1]", "[::1]", "", "/a/b?c=/d/e?f", "c=/d/e?f", 1},
		"http://[::1]:81//a:1/?http://": {"http://[::1]:81", "[::1]", "81", "//a:1/?http://", "http://", 2},
	} {
		if got := (parts{u.Origin(), u.Hostname(), u.Port(), u.Target(), u.Query(), u.Directories()}); got != want {
			t.Errorf("parts of %q = %+v, want %+v", u, got, want)
		}
	}
}
