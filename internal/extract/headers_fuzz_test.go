package extract

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// refreshSteps is the HTML standard's "shared declarative refresh steps" as one expression. The extractor departs
// from it in one point: here as everywhere it takes any control character for a space.
var refreshSteps = regexp.MustCompile(strings.ReplaceAll(
	`(?s)^\s*(?:(\d+)|\.)[\d.]*(?:$|(?:\s*[;,]|\s)\s*(?:[uU][rR][lL]\s*=\s*)?(?:"([^"]*).*|'([^']*).*|(.*))$)`, `\s`, `[\x00- ]`))

func FuzzRefreshFollowsTheStandard(f *testing.F) {
	for _, content := range []string{"0;url=/a", " 1.5 , URL = '/a b'c", ".5 /a", "3", "99999999999;\"a", "1x", "0;urn:a"} {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		seconds, ref, ok := parseRefresh([]byte(content))
		m := refreshSteps.FindStringSubmatch(content)
		if ok != (m != nil) {
			t.Fatalf("%q is valid: %t", content, ok)
		} else if !ok {
			return
		}
		want, _ := strconv.ParseInt(m[1], 10, 32) // 0 for none, and the largest for too many
		if int64(seconds) != want || string(trim(ref)) != string(trim([]byte(m[2]+m[3]+m[4]))) {
			t.Errorf("%q gives %d and %q, want %q", content, seconds, ref, m[1:])
		}
	})
}

func FuzzAQuotedParameterHidesNoLink(f *testing.F) {
	f.Add(`a", </no>; rel="next`, `</b>; rel="canonical alternate"; hreflang=en, <c`)
	f.Add(`\`, `<>;;rel;anchor="#a";as='image'`)
	f.Fuzz(func(t *testing.T, title, other string) {
		header := `</a>; title="` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(title) + `"; rel=next, </b>; rel=canonical`
		same(t, header, links(read("", "Link", header)), []string{page.LinkPagination.String() + " /a", page.LinkCanonical.String() + " /b"})
		checkDocument(t, read("", "Link", other))
	})
}

// A noindex that is lost makes a page count as indexable.
func FuzzNoTextHidesANoindex(f *testing.F) {
	for _, text := range []string{"max-snippet:", "unavailable_after: Friday, 25-Jun-10 15:00:00 PST", "googlebot: nofollow; max-image-preview : large", ":"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 100 { // the limits on a value and on a list are not the subject
			return
		}
		content := text + ", noindex"
		meta := `<meta name=robots content="` + strings.NewReplacer("&", "&amp;", `"`, "&quot;").Replace(content) + `">`
		for _, doc := range []*page.Document{read("", "X-Robots-Tag", content), read(meta)} {
			if !slices.ContainsFunc(doc.Directives, func(d page.Directive) bool { return slices.Contains(d.Rules, "noindex") }) {
				t.Errorf("%q gives %+v", content, doc.Directives)
			}
		}
	})
}
