package weburl

import (
	"slices"
	"strings"
	"testing"
)

func paramPatterns(t *testing.T, names string) []ParamPattern {
	t.Helper()
	var patterns []ParamPattern
	for name := range strings.FieldsSeq(names) {
		p, err := ParseParamPattern(name)
		if err != nil {
			t.Fatal(err)
		}
		patterns = append(patterns, p)
	}
	return patterns
}

func TestParams(t *testing.T) {
	for target, want := range map[URL][]string{
		"/a=1":                       nil,
		"/a;b/;=1?":                  nil,
		"/?a=1&copy=2":               {"a:1", "copy:2"},
		"/?a&&a=&=b&c=d=e;f=g":       {"a:", "a:", ":b", "c:d=e;f=g"},
		"/?f%5B%5D=a+b%26%C3%A9%":    {"f[]:a b&é%"},
		"/?q=%C4%EE%EC":              {"q:%C4%EE%EC"},
		"/a;v=1+2/b;jsessionid=7?c=": {"v:1+2", "jsessionid:7", "c:"},
	} {
		var got []string
		for name, value := range ("http://shop.test" + target).Params() {
			got = append(got, name+":"+value)
		}
		if !slices.Equal(got, want) {
			t.Errorf("Params(%s) = %q, want %q", target, got, want)
		}
	}
}

func TestHasParamNamesThePatternOfTheFirstMatch(t *testing.T) {
	patterns := paramPatterns(t, "sid UTM_* filter[*] größe ;jsessionid=")
	for target, want := range map[URL]string{
		"/?SID":                  "sid",
		"/?utm_source=a&sid=1":   "UTM_*",
		"/?filter%5Bcolour%5D=1": "filter[*]",
		"/?GR%C3%96%C3%9FE=9":    "größe",
		"/a;JSESSIONID=7?sid=1":  "jsessionid",
		"/sid=1?xsid&sids&a=sid": "",
	} {
		if p, found := ("http://shop.test" + target).HasParam(patterns); p.String() != want || found != (want != "") {
			t.Errorf("HasParam(%s) = %q, %v; want %q", target, p, found, want)
		}
	}
}

func TestWithoutParams(t *testing.T) {
	patterns := paramPatterns(t, "sid utm_* jsessionid")
	for target, want := range map[URL]URL{
		"/?":                                "/?",
		"/?b=%7e+&a&":                       "/?b=%7e+&a&",
		"/?sid=1":                           "/",
		"/?sid=1&":                          "/",
		"/?&SID&utm_a=2":                    "/",
		"/?sid=1&utm_a=2&b=%7e+&a":          "/?b=%7e+&a",
		"/?b&sid=1&a&sid=2":                 "/?b&a",
		"/?sid=1&?":                         "/??",
		"/?next=/a?sid=1":                   "/?next=/a?sid=1",
		"/a;jsessionid=7":                   "/a",
		"/a;jsessionid=7?":                  "/a?",
		"/a;jsessionid=7?sid=1":             "/a",
		"/a;v=1;jsessionid=7;w/b?sid=1&c=2": "/a;v=1;w/b?c=2",
		"/a/b/..;jsessionid=7/c":            "/a/c",
		"/a;jsessionid=7/;jsessionid=8?a;b": "/a/?a;b",
	} {
		if got := ("http://shop.test" + target).WithoutParams(patterns); got != "http://shop.test"+want {
			t.Errorf("WithoutParams(%s) = %s, want %s", target, got, want)
		}
	}
}

func TestParamPatternMatchesWholeNames(t *testing.T) {
	for _, c := range []struct {
		typed, name string
		want        bool
	}{
		{" ?ref= ", "REF", true}, {"&ref=*", "ref", true}, {"ref", "referrer", false}, {"*id", "PHPSESSID", true},
		{"*id", "idle", false}, {"a%5B%5D", "a[]", true}, {"$top", "$top", true}, {"*", "", true},
	} {
		if p, err := ParseParamPattern(c.typed); err != nil || p.Match(c.name) != c.want {
			t.Errorf("%q on %q: want %v, error %v", c.typed, c.name, c.want, err)
		}
	}
	if (ParamPattern{}).Match("") {
		t.Error("the zero pattern matches")
	}
}

func TestParseParamPatternExplainsMistakes(t *testing.T) {
	for typed, advice := range map[string]string{
		"?=":                       "empty",
		"/shoes?sid":               "only the parameter's name",
		"https://shop.test/?sid=1": "only the parameter's name",
		"sid,ref":                  "each one separately",
		"sort=price":               `write just "sort"`,
	} {
		_, err := ParseParamPattern(typed)
		wantError(t, typed, err, advice)
	}
}

func FuzzWithoutParams(f *testing.F) {
	f.Add("/a;sid=1;b=2/..;sid=?sid&c=3&&SID=4")
	f.Add("/?a&sid=1&?")
	f.Fuzz(func(t *testing.T, target string) {
		u, patterns := mustParse(t, "http://shop.test/"+target), paramPatterns(t, "sid")
		got := u.WithoutParams(patterns)
		if _, found := got.HasParam(patterns); found || mustParse(t, string(got)) != got {
			t.Fatalf("WithoutParams(%s) = %s, which is not clean", u, got)
		}
		others := func(u URL) (kept [][2]string) {
			for name, value := range URL("http://shop.test/?" + u.Query()).Params() {
				if !patterns[0].Match(name) {
					kept = append(kept, [2]string{name, value})
				}
			}
			return kept
		}
		if !slices.Equal(others(got), others(u)) {
			t.Fatalf("WithoutParams(%s) = %s, which changes other parameters", u, got)
		}
	})
}
