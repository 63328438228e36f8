package weburl

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// referenceOutcome resolves with an independent implementation of the standard.
func referenceOutcome(base URL, ref string) string {
	// It predates the escaping of "^" in paths.
	parser := whatwg.NewParser(whatwg.WithPathPercentEncodeSet(whatwg.PathPercentEncodeSet.Set('^')))
	u, err := parser.ParseRef(string(base), ref)
	if err != nil {
		return malformed
	}
	if u.Scheme() != "http" && u.Scheme() != "https" {
		return otherScheme
	}
	u.SetUsername("")
	u.SetPassword("")
	return u.Href(true) + u.Hash()
}

// referenceFaults describes the hosts that the reference gets wrong. The corpus and TestParseNormalises
// hold the right results for them.
var referenceFaults = regexp.MustCompile(strings.Join([]string{
	`xn--`,                        // it validates Punycode in ASCII hosts
	`\[\[|\]\]`,                   // it trims any number of brackets
	`(^|\.)(0x|0)?[+-][0-9a-f]`,   // it reads signed numbers in IPv4 addresses
	`[0-9a-f]{16}`,                // it takes a label for a number once its digits overflow
	`[^\x00-\x7f].*[^\pL\pN.-]`,   // it refuses "_" and the like in international names
	`[^\pL\pN.-].*[^\x00-\x7f]|ẞ`, // also before them; and its Unicode tables are older
}, "|"))

// hasFaultyHost reports whether ref names a host on which the reference cannot be trusted.
func hasFaultyHost(base URL, ref string) bool {
	scheme, rest := cutScheme(stripBreaks(trim([]byte(ref))))
	if (scheme == nil || isScheme(scheme, base.Scheme())) && (len(rest) < 2 || !isSlash(rest[0]) || !isSlash(rest[1])) {
		return false
	}
	text := strings.TrimLeft(string(rest), `/\`)
	if end := strings.IndexAny(text, "/?#"); end >= 0 {
		text = text[:end]
	}
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '@' || r == '\\' }) {
		host, _ := splitAuthority([]byte(part))
		decoded := string(appendUnescaped(nil, string(host), false))
		if len(host) > maxHost || referenceFaults.MatchString(decoded) || referenceFaults.MatchString(strings.ToLower(decoded)) {
			return true
		}
	}
	return false
}

// checkResolve holds one link to the invariants of URL, and reports whether the reference judged it too.
func checkResolve(t *testing.T, base URL, ref string) (compared bool) {
	t.Helper()
	u, fragment, err := NewBase(base, nil).Resolve(ref)
	if err == nil {
		if again, err := Parse(string(u)); again != u {
			t.Fatalf("%q on %s = %s, which parses as %q, %v", ref, base, u, again, err)
		}
		if strings.ContainsFunc(string(u)+fragment, func(r rune) bool { return r <= ' ' || r > '~' }) {
			t.Fatalf("%q on %s = %q#%q, which is not printable ASCII", ref, base, u, fragment)
		}
		if shown, err := Parse(u.Display()); err != nil || !strings.EqualFold(string(shown), string(u)) {
			t.Fatalf("%s is shown as %q, which parses as %q, %v", u, u.Display(), shown, err)
		}
	}
	// The standard takes text, so it does not say how many U+FFFD stand for a broken sequence.
	if !utf8.ValidString(ref) || hasFaultyHost(base, ref) {
		return false
	}
	if got, want := outcome(u, fragment, err), referenceOutcome(base, ref); got != want {
		t.Fatalf("%q on %s = %s, the reference gives %s", ref, base, got, want)
	}
	return true
}

// linkPieces are the strings that change the parser's state.
var linkPieces = []string{
	"http:", "https:", "HTTP://", "https://", "ftp:", "file://", "git://", "//", "/", "/", `\`, ".", "..", "%2e", "?", "#",
	"@", ":", ":80", ":443", "[", "]", "[::1]", "::", "a", "B", "shop.test", "é", "1", "0x7f", "09", "256", "%", "%41",
	"%C3%A9", " ", "\t", "\n", "\x00", "^", "|", "'", "`", ";", "-", "../", "../", "http://shop.test",
}

func TestRandomLinksAgreeWithTheReference(t *testing.T) {
	const links = 30000
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	bases := []URL{"http://shop.test/a/b?c", "https://shop.test:8443/", "http://[::1]//a/"}
	for i := range links {
		var ref strings.Builder
		for range random.IntN(9) {
			ref.WriteString(linkPieces[random.IntN(len(linkPieces))])
		}
		if checkResolve(t, bases[i%len(bases)], ref.String()) {
			compared++
		}
	}
	if compared < links*95/100 {
		t.Errorf("only %d of %d links were compared", compared, links)
	}
}

func FuzzResolve(f *testing.F) {
	for _, piece := range linkPieces {
		f.Add("http://shop.test/a/b?c", piece+"x/../y")
	}
	for _, link := range typicalLinks {
		f.Add("https://shop.test:8443/a/b/c", link.ref)
	}
	f.Add("http://shop.test/", "//ann:secret@0x7f.1:080/%2E%2e/?'#`")
	f.Add("http://shop.test/", "//[::ffff:1.2.3.4]:1")
	f.Fuzz(func(t *testing.T, rawBase, ref string) {
		if base, err := Parse(rawBase); err == nil && !hasFaultyHost("", string(base)) {
			checkResolve(t, base, ref)
		}
	})
}
