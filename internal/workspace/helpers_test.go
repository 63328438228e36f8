package workspace_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// lab is a workspace whose crawls wait little, and can reach only loopback and its made-up hosts.
type lab struct {
	*workspace.Workspace
	t       *testing.T
	origin  string
	network fetch.Network
	notices chan string
	// result is that of the last job.
	result workspace.Result
}

func newLab(t *testing.T, origin string) *lab {
	return &lab{
		Workspace: &workspace.Workspace{Dir: t.TempDir()}, t: t, origin: origin, notices: make(chan string, 100),
		network: fetch.Network{RetryWait: time.Millisecond, LookupHost: sitetest.NewInternet().LookupHost, Getenv: func(string) string { return "" }},
	}
}

func serve(t *testing.T, pages sitetest.Pages) (*sitetest.Site, *lab) {
	t.Parallel()
	site := sitetest.Serve(t, pages)
	return site, newLab(t, site.URL)
}

func (l *lab) must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func change(t *testing.T, path, statement string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	if err == nil {
		_, err = db.ExecContext(t.Context(), statement)
		err = errors.Join(err, db.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func asJSON(t *testing.T, values ...any) string {
	t.Helper()
	text, err := json.MarshalIndent(values, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func (l *lab) use(n *sitetest.Internet) *lab {
	l.network.LookupHost, l.network.Dial, l.network.RootCAs = n.LookupHost, n.Dial, n.CertPool()
	return l
}

// job makes a job from settings written as name=value.
func (l *lab) job(base setup.Values, settings ...string) workspace.Job {
	l.t.Helper()
	for _, setting := range settings {
		var one setup.Values
		name, value, _ := strings.Cut(setting, "=")
		l.must(one.Set(name, value))
		base = one.Over(base)
	}
	return workspace.Job{Values: base, Options: crawl.Options{
		Hosts: pace.NewHosts(), Network: l.network, Patience: 600 * time.Millisecond, Notice: func(text string) { l.notices <- text },
	}}
}

func (l *lab) try(ctx context.Context, settings ...string) (err error) {
	l.t.Helper()
	l.result, err = l.Crawl(ctx, l.job(setup.Values{}, append([]string{"url=" + l.origin + "/", "max-rate=0"}, settings...)...))
	return err
}

func (l *lab) crawl(settings ...string) *lab {
	l.t.Helper()
	l.must(l.try(l.t.Context(), settings...))
	return l
}

func (l *lab) resume(ctx context.Context, settings ...string) *lab {
	l.t.Helper()
	stored, _, err := l.Stored(l.t.Context(), l.result.Path)
	if err == nil {
		l.result, err = l.Resume(ctx, l.result.Path, l.job(stored, settings...))
	}
	l.must(err)
	return l
}

func (l *lab) open() *workspace.Crawl {
	l.t.Helper()
	c, err := l.Open(l.t.Context(), l.result.Path, workspace.View{})
	l.must(err)
	return c
}

// sql returns a query's rows as lines of values, with the site's origin left out and "-" for null.
func (l *lab) sql(query string) []string {
	l.t.Helper()
	c := l.open()
	defer func() { _ = c.Close() }()
	reader, err := c.File.Reader(c.Lens)
	l.must(err)
	defer func() { _ = reader.Close() }()
	rows, err := reader.SQL(l.t.Context(), query)
	l.must(err)
	var lines []string
	for row := rows.Next(); row != nil; row = rows.Next() {
		lines = append(lines, strings.NewReplacer(l.origin, "", "<nil>", "-").Replace(strings.TrimSpace(fmt.Sprintln(row...))))
	}
	l.must(rows.Close())
	return lines
}

func (l *lab) want(query string, want ...string) {
	l.t.Helper()
	equal(l.t, query, l.sql(query), want)
}

func (l *lab) wantEnding(want store.Ending) {
	l.t.Helper()
	if l.result.Ending != want {
		l.t.Fatalf("the crawl ended %q (%s), want %q", l.result.Ending, l.result.Note, want)
	}
}

func (l *lab) summary() *report.Summary {
	l.t.Helper()
	c := l.open()
	defer func() { _ = c.Close() }()
	summary, err := report.Summarize(l.t.Context(), c.Crawl, 10)
	l.must(err)
	return summary
}

// refused expects a crawl not to begin, to say these things, and to leave no file.
func (l *lab) refused(says []string, settings ...string) {
	l.t.Helper()
	err := l.try(l.t.Context(), settings...)
	if err == nil {
		l.t.Fatal("the crawl began")
	}
	for _, words := range says {
		if !strings.Contains(err.Error(), words) {
			l.t.Errorf("the error lacks %q: %v", words, err)
		}
	}
	if listing, err := l.List(l.t.Context()); err != nil || len(listing.Crawls)+len(listing.Problems) > 0 {
		l.t.Errorf("a file was left: %+v, %v", listing, err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantRequests(t *testing.T, site *sitetest.Site, want ...string) {
	t.Helper()
	equal(t, "requests", site.Targets(), want)
}

func links(targets ...string) sitetest.Page { return sitetest.Page{Links: targets} }

// numbered returns n targets with a prefix.
func numbered(prefix string, n int) []string {
	targets := make([]string, n)
	for i := range targets {
		targets[i] = fmt.Sprintf("%s%02d", prefix, i)
	}
	return targets
}

// withPages adds an empty page for each target.
func withPages(pages sitetest.Pages, targets ...string) sitetest.Pages {
	for _, target := range targets {
		pages[target] = sitetest.Page{}
	}
	return pages
}
