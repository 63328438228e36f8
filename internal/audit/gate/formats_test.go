package gate

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func TestAnAnnotationEscapesWhatWouldEndAPropertyOrALine(t *testing.T) {
	var out strings.Builder
	annotate(&out, audit.Warning, "a,file=b::100%\r\n", "see http://x/, 100%0A\r\n::error::b")
	const want = "::warning title=a%2Cfile=b%3A%3A100%25%0D%0A::see http://x/, 100%250A%0D%0A%3A%3Aerror%3A%3Ab\n"
	if out.String() != want {
		t.Errorf("got  %q\nwant %q", out.String(), want)
	}
}

func FuzzAnyTextIsOneAnnotationAndValidXML(f *testing.F) {
	for _, seed := range []string{"]]></failure>", "\x00\x1b\xff\uffff\xed\xa0\x80", "\r\n::add-mask::x", ":", ":::", "\u0085\u2028"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a := &Audit{
			Result:   &audit.Result{Checks: []audit.Outcome{{Check: "status-4xx", Severity: audit.Error, Status: audit.Found}, {Check: "title-missing", Status: audit.NotChecked, Note: text}}},
			Findings: []Finding{{Finding: audit.Finding{Check: "status-4xx", Severity: audit.Error, URL: weburl.URL("http://shop.test/" + text), Evidence: text}}},
		}
		var junit, github strings.Builder
		if err := a.WriteJUnit(&junit); err != nil {
			t.Fatal(err)
		}
		var parsed junitReport
		if err := xml.Unmarshal([]byte(junit.String()), &parsed); err != nil || parsed.Failures != 1 || parsed.Skipped != 1 {
			t.Errorf("%v in:\n%s", err, junit.String())
		}
		if err := a.WriteGitHub(&github); err != nil {
			t.Fatal(err)
		}
		if out := github.String(); strings.IndexAny(out, "\r\n") != len(out)-1 || strings.Count(out, "::") != 2 {
			t.Errorf("not one annotation: %q", out)
		}
	})
}
