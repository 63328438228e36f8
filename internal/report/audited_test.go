package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/audit/gate"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func TestABriefAuditReadsLikeTheWholeOne(t *testing.T) {
	t.Parallel()
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	site, w := sitetest.Serve(t, sitetest.Pages{}), &workspace.Workspace{Dir: t.TempDir()}
	crawlBroken := func(links int) *workspace.Crawl {
		var home sitetest.Page
		for n := range links {
			home.Links = append(home.Links, fmt.Sprintf("/gone%03d", n))
		}
		site.Set("/", home)
		var job workspace.Job
		job.Hosts = pace.NewHosts()
		check(job.Values.Set("url", site.URL+"/"))
		check(job.Values.Set("max-rate", "0"))
		result, err := w.Crawl(t.Context(), job)
		check(err)
		c, err := w.Open(t.Context(), result.Path, workspace.View{})
		check(err)
		t.Cleanup(func() { check(c.Close()) })
		return c
	}
	baseline, c := crawlBroken(5), crawlBroken(gate.Listed+20)
	for failing, o := range map[int]report.AuditOptions{gate.Listed + 20: {}, gate.Listed + 15: {Baseline: baseline.Crawl}} {
		o.Check, o.FailOn = "status-4xx", audit.Error
		forms := func(brief bool, held int) string {
			o.Brief = brief
			a, err := report.Audit(t.Context(), c.Crawl, o)
			check(err)
			if a.Gate.Failing != failing || len(a.Findings) != held {
				t.Errorf("brief %t: %d fail and %d are held, want %d and %d", brief, a.Gate.Failing, len(a.Findings), failing, held)
			}
			var out strings.Builder
			p := &termtext.Printer{Width: 100}
			terminal.Audit(p, a, false)
			terminal.Gate(p, a)
			_, err = p.WriteTo(&out)
			check(err)
			check(a.WriteJUnit(&out))
			check(a.WriteGitHub(&out))
			var whole any = a
			if brief {
				whole = a.Streamed(t.Context(), c.Crawl)
			}
			encoded, err := json.Marshal(whole)
			check(err)
			check((*jsontext.Value)(&encoded).Format(jsontext.ReorderRawObjects(true), jsontext.Multiline(true)))
			out.Write(encoded)
			return out.String()
		}
		if diff := cmp.Diff(forms(false, gate.Listed+20), forms(true, gate.Listed)); diff != "" {
			t.Errorf("-whole +brief:\n%s", diff)
		}
	}
}
