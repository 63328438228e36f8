package weburl

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/corpus"
)

// wptCase is an entry of web-platform-tests' urltestdata.json.
type wptCase struct {
	Input, Base, Href, Protocol            string
	Host, Hostname, Port, Pathname, Search string
	Hash                                   string
	Failure                                bool
}

func readWPT(t testing.TB) []wptCase {
	t.Helper()
	var entries []json.RawMessage
	if err := json.Unmarshal(corpus.Read(t, "wpt-url/urltestdata.json"), &entries); err != nil {
		t.Fatal(err)
	}
	var cases []wptCase
	for _, entry := range entries {
		if entry[0] == '"' { // a comment
			continue
		}
		var c wptCase
		if err := json.Unmarshal(entry, &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

// outcome is a URL and its fragment, or one of the two kinds of refusal.
func outcome(u URL, fragment string, err error) string {
	switch {
	case errors.Is(err, ErrScheme):
		return otherScheme
	case err != nil:
		return malformed
	case fragment != "":
		return string(u) + "#" + fragment
	}
	return string(u)
}

const (
	otherScheme = "(other scheme)"
	malformed   = "(malformed)"
)

func (c wptCase) want() string {
	switch {
	case c.Failure:
		return malformed
	case c.Protocol != "http:" && c.Protocol != "https:":
		return otherScheme
	}
	// Search is empty for a bare "?" too, so the target is cut from Href.
	href, _, _ := strings.Cut(c.Href, "#")
	_, rest, _ := strings.Cut(href, "//")
	return c.Protocol + "//" + c.Host + rest[strings.IndexByte(rest, '/'):] + c.Hash
}

// wptDifferences gives the reason for each case that comes out differently, by base and input.
var wptDifferences = map[[2]string]string{
	{"data:,", "#x"}: "HTML ignores a data: URL in <base>, so the link has no base and is refused as malformed",
}

func TestWebPlatformTests(t *testing.T) {
	counts, met := map[string]int{}, map[[2]string]bool{}
	for _, c := range readWPT(t) {
		base := NewBase("", nil)
		if c.Base != "" {
			base = base.Rebase(c.Base)
		}
		u, fragment, err := base.Resolve(c.Input)
		got, want, key := outcome(u, fragment, err), c.want(), [2]string{c.Base, c.Input}
		reason, listed := wptDifferences[key]
		met[key] = true
		switch {
		case listed && got == want:
			t.Errorf("%q on %q now passes; remove it from the differences (%s)", c.Input, c.Base, reason)
		case listed && err == nil:
			t.Errorf("%q on %q = %s; a listed difference may only be in the kind of refusal", c.Input, c.Base, got)
		case !listed && got != want:
			t.Errorf("%q on %q = %s, want %s", c.Input, c.Base, got, want)
		}
		if err != nil {
			counts[want]++
			continue
		}
		counts["web"]++
		parts := [...]string{u.Scheme() + ":", u.Host(), u.Hostname(), u.Port(), u.Path(), u.Query()}
		if want := [...]string{c.Protocol, c.Host, c.Hostname, c.Port, c.Pathname, strings.TrimPrefix(c.Search, "?")}; parts != want {
			t.Errorf("parts of %s = %q, want %q", u, parts, want)
		}
	}
	for key := range wptDifferences {
		if !met[key] {
			t.Errorf("the listed difference %q is not in the corpus", key)
		}
	}
	if counts["web"] != 244 || counts[malformed] != 267 || counts[otherScheme] != 377 {
		t.Errorf("cases by outcome = %v, want 244 web, 267 malformed and 377 of other schemes", counts)
	}
}
