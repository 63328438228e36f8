package audit_test

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// shop is where a fixture's pages are served unless it names another origin.
const shop = "https://shop.test"

// fixture is a small site and what one check must make of it. It sets one of finds, nearMiss and notChecked.
type fixture struct {
	check, name string
	// origin serves pages, and is crawled from "/". Its scheme decides on TLS. A name is a made-up public
	// host, and an IP address, as in "http://127.0.0.1:8080", is just that address.
	origin string
	pages  sitetest.Pages
	// hosts are further origins. Any that is not named here does not exist.
	hosts hosts
	// settings are written as flags without dashes, such as "check-external" or "threshold=title-long=20".
	settings []string
	// robotsFile is the text of a --robots-file.
	robotsFile string
	// again is a switch with which the site is crawled a second time, against the first. That crawl is the one judged.
	again string
	// rendered holds, by path, what a browser is taken to have made of a page. It is put into the crawl file.
	rendered map[string]rendering

	// finds holds exactly the URLs to be reported, each with a part of its evidence. "/a" is on the origin.
	finds finds
	// nearMiss says that the check judges something and passes.
	nearMiss bool
	// notChecked is a part of the reason that the check gives for not judging.
	notChecked string
}

type (
	hosts map[string]sitetest.Pages
	finds map[string]string
)

func allFixtures() []fixture {
	return slices.Concat(responseFixtures(), softFixtures(), redirectFixtures(), twinFixtures(), directiveFixtures(), canonicalFixtures(),
		titleFixtures(), descriptionFixtures(), headingFixtures(), duplicateFixtures(), contentFixtures(), placeFixtures(), linkFixtures(),
		fragmentFixtures(), urlFixtures(), returnFixtures(), hreflangFixtures(), paginationFixtures(), sitemapFixtures(), robotsFixtures(),
		deliveryFixtures(), securityFixtures(), markupFixtures(), imageFixtures(), renderingFixtures(), siteWideFixtures(), truncatedFixtures())
}

func TestFixtures(t *testing.T) {
	t.Parallel()
	for _, f := range allFixtures() {
		t.Run(f.check+"/"+f.name, func(t *testing.T) {
			t.Parallel()
			f.expect(t, f.audit(t)[f.check])
		})
	}
}

func (f fixture) expect(t *testing.T, outcome audit.Outcome) {
	t.Helper()
	want := map[string]string{}
	for u, evidence := range f.finds {
		if strings.HasPrefix(u, "/") {
			u = cmp.Or(f.origin, shop) + u
		}
		want[u] = evidence
	}
	for _, found := range outcome.Examples {
		if part, wanted := want[string(found.URL)]; !wanted {
			t.Errorf("false alarm on %s: %s", found.URL, found.Evidence)
		} else if part == "" || !strings.Contains(found.Evidence, part) {
			t.Errorf("evidence on %s is %q, want it to hold %q", found.URL, found.Evidence, part)
		}
		delete(want, string(found.URL))
	}
	for u := range want {
		t.Errorf("%s is not reported", u)
	}
	if outcome.Status != f.status() || !strings.Contains(outcome.Note, f.notChecked) {
		t.Errorf("came out as %q (%s), want %q (%s)", outcome.Status, outcome.Note, f.status(), f.notChecked)
	}
}

func TestEveryCheckIsExplainedAndHasFixtures(t *testing.T) {
	t.Parallel()
	covered := map[string][]audit.Status{}
	for _, f := range slices.Concat(allFixtures(), chromiumFindings()) {
		covered[f.check] = append(covered[f.check], f.status())
	}
	for _, c := range audit.Checks() {
		if c.Title == "" || c.Why == "" || c.Fix == "" {
			t.Errorf("%s lacks a Title, Why or Fix", c.ID)
		}
		if !slices.Contains(covered[c.ID], audit.Found) {
			t.Errorf("%s has no fixture on which it fires", c.ID)
		}
		if !slices.Contains(covered[c.ID], audit.Passed) {
			t.Errorf("%s has no near miss", c.ID)
		}
	}
}

// status is how the check must come out. No check can match a fixture that expects nothing.
func (f fixture) status() audit.Status {
	switch {
	case len(f.finds) > 0:
		return audit.Found
	case f.nearMiss:
		return audit.Passed
	case f.notChecked != "":
		return audit.NotChecked
	default:
		return "one of finds, nearMiss and notChecked"
	}
}

// audit crawls the fixture and returns each check's outcome, with all its findings as examples.
func (f fixture) audit(t *testing.T) map[string]audit.Outcome {
	t.Helper()
	const allFindings = 1 << 20
	c := f.crawl(t)
	result, err := audit.Read(t.Context(), c.Crawl, allFindings)
	must(t, err)
	again, err := audit.Read(t.Context(), reversed(t, c), allFindings)
	must(t, err)
	if diff := gocmp.Diff(result, again); diff != "" {
		t.Errorf("the audit depends on the order of the answers, or on what is in memory (-first +reversed):\n%s", diff)
	}
	outcomes := map[string]audit.Outcome{}
	for _, o := range result.Checks {
		outcomes[o.Check] = o
	}
	return outcomes
}

// reversed audits a copy of a crawl whose answers came in the opposite order, with spools that all need their files.
func reversed(t *testing.T, c *workspace.Crawl) *analyze.Crawl {
	t.Helper()
	path := filepath.Join(t.TempDir(), "reversed")
	must(t, c.File.Snapshot(t.Context(), path))
	db, err := sql.Open("sqlite", path)
	must(t, err)
	_, err = db.ExecContext(t.Context(), "UPDATE details SET rowid = -rowid; UPDATE outlinks SET rowid = -rowid")
	must(t, errors.Join(err, db.Close()))
	file, err := store.OpenToWrite(t.Context(), path)
	must(t, err)
	must(t, analyze.Run(t.Context(), file, c.Setup))
	analysed, err := analyze.Open(t.Context(), file, c.Setup)
	must(t, err)
	must(t, audit.RunWithin(t.Context(), file, func() (*analyze.Crawl, error) { return analysed, nil }, 0))
	t.Cleanup(func() { must(t, file.Close()) })
	return analysed
}

// crawl serves the fixture, crawls it and opens the result.
func (f fixture) crawl(t *testing.T) *workspace.Crawl {
	t.Helper()
	settings := map[string][]string{"url": {cmp.Or(f.origin, shop) + "/"}, "max-rate": {"0"}}
	for _, setting := range f.settings {
		name, value, _ := strings.Cut(setting, "=")
		settings[name] = append(settings[name], cmp.Or(value, "true"))
	}
	if f.robotsFile != "" {
		settings["robots-file"] = []string{f.robotsFile}
	}
	var job workspace.Job
	for name, values := range settings {
		must(t, job.Values.Set(name, values...))
	}
	job.Hosts, job.Network = pace.NewHosts(), f.network(t)
	w := &workspace.Workspace{Dir: t.TempDir()}
	result, err := w.Crawl(t.Context(), job)
	must(t, err)
	if f.again != "" {
		must(t, job.Values.Set(f.again, "true"))
		must(t, job.Values.Set("previous", result.Path))
		result, err = w.Crawl(t.Context(), job)
		must(t, err)
	}
	f.storeRenderings(t, result.Path)
	c, err := w.Open(t.Context(), result.Path, workspace.View{})
	must(t, err)
	t.Cleanup(func() { must(t, c.Close()) })
	return c
}

// network serves the fixture's origins on loopback, and lets a crawl reach nothing else.
func (f fixture) network(t *testing.T) fetch.Network {
	t.Helper()
	origins := hosts{cmp.Or(f.origin, shop): f.pages}
	maps.Copy(origins, f.hosts)
	internet, addresses := sitetest.NewInternet(), map[string]string{}
	for origin, pages := range origins {
		u, err := url.Parse(origin)
		must(t, err)
		serve, port, name := sitetest.Serve, "80", u.Hostname()
		if u.Scheme == "https" {
			serve, port = sitetest.ServeTLS, "443"
		}
		if _, err := netip.ParseAddr(name); err == nil {
			addresses[name] = name
		}
		addresses[name] = cmp.Or(addresses[name], fmt.Sprintf("198.51.100.%d", len(addresses)+1))
		internet.Add(net.JoinHostPort(name, cmp.Or(u.Port(), port)), addresses[name], serve(t, pages))
	}
	return fetch.Network{LookupHost: internet.LookupHost, Dial: internet.Dial, RootCAs: internet.CertPool(), RetryWait: time.Millisecond}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
