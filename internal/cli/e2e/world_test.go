package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/crawlgauge/crawlgauge/internal/bots"
	"github.com/crawlgauge/crawlgauge/internal/cli"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// shop is the site that most tests crawl. Its URLs are written as paths, and all others whole.
const shop = "http://shop.test"

type (
	pages = sitetest.Pages
	page  = sitetest.Page
)

// TestMain lets more tests run at once than there are cores, since they mostly wait for a disk or a pace.
// A -parallel on the command line is parsed later, and wins. No command may leave a goroutine.
func TestMain(m *testing.M) {
	if err := flag.Set("test.parallel", strconv.Itoa(3*runtime.GOMAXPROCS(0))); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

// world is one user's machine and the made-up hosts it can reach. No other connection is possible.
type world struct {
	*testing.T
	dir      string
	env      map[string]string
	internet *sitetest.Internet
	network  fetch.Network
	sites    map[string]*sitetest.Site // by origin
	stdin    string
	resolver bots.Resolver
	// printed is all that any command has written to either stream.
	printed    bytes.Buffer
	printing   sync.Mutex
	hasBrowser bool
}

// newWorld makes the test a parallel one. Unless shopPages is nil, it serves them as the shop.
func newWorld(t *testing.T, shopPages pages) *world {
	t.Parallel()
	return newLoneWorld(t, shopPages)
}

// newLoneWorld is for a test beside which no other may run.
func newLoneWorld(t *testing.T, shopPages pages) *world {
	n := sitetest.NewInternet()
	w := &world{T: t, dir: t.TempDir(), env: map[string]string{}, internet: n, sites: map[string]*sitetest.Site{}}
	w.network = fetch.Network{LookupHost: n.LookupHost, Dial: n.Dial, Getenv: w.getenv, RootCAs: n.CertPool(), RetryWait: time.Millisecond}
	if shopPages != nil {
		w.serve(shop, shopPages)
	}
	return w
}

func (w *world) getenv(name string) string { return w.env[name] }

// serve adds a site on a made-up loopback address, where the default cap on the rate does not slow the test.
func (w *world) serve(origin string, p pages) {
	w.serveAt(origin, fmt.Sprintf("127.0.1.%d", len(w.sites)+1), p)
}

// serveAt adds a site. Both schemes of a host share the address that it got first.
func (w *world) serveAt(origin, addr string, p pages) {
	scheme, host, _ := strings.Cut(origin, "://")
	start, port := sitetest.Serve, "80"
	if scheme == "https" {
		start, port = sitetest.ServeTLS, "443"
	}
	if name, own, err := net.SplitHostPort(host); err == nil {
		host, port = name, own
	}
	if known, err := w.internet.LookupHost(w.Context(), host); err == nil {
		addr = known[0].String()
	}
	w.sites[origin] = start(w.T, p)
	w.internet.Add(net.JoinHostPort(host, port), addr, w.sites[origin])
}

// write saves a file in the user's folder and returns its path.
func (w *world) write(name, contents string) string {
	w.Helper()
	path := filepath.Join(w.dir, name)
	w.must(os.MkdirAll(filepath.Dir(path), 0o700))
	w.must(os.WriteFile(path, []byte(contents), 0o600))
	return path
}

func (w *world) contents(path string) string {
	w.Helper()
	text, err := os.ReadFile(path)
	w.must(err)
	return string(text)
}

func (w *world) writeUserConfig(contents string) { w.write("config/crawlgauge/config.toml", contents) }

// decode reads a command's JSON.
func (w *world) decode(r result, into any) {
	w.Helper()
	w.must(json.Unmarshal([]byte(r.stdout), into))
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

type result struct {
	code           int
	stdout, stderr string
}

// app is the program on this machine.
func (w *world) app(stdout, stderr io.Writer) *cli.App {
	return &cli.App{
		Stdin: strings.NewReader(w.stdin), Stdout: stdout, Stderr: stderr, Getenv: w.getenv, Network: w.network, Resolver: w.resolver,
		DataHome: filepath.Join(w.dir, "data"), ConfigHome: filepath.Join(w.dir, "config"), CacheHome: filepath.Join(w.dir, "cache"),
	}
}

func (w *world) run(args ...string) result { return w.runUntil(w.Context(), args...) }

// runUntil takes the end of ctx for Ctrl-C.
func (w *world) runUntil(ctx context.Context, args ...string) result {
	var stdout, stderr bytes.Buffer
	code := w.app(&stdout, &stderr).Run(ctx, args)
	w.printing.Lock()
	defer w.printing.Unlock()
	w.printed.WriteString(stdout.String() + stderr.String())
	return result{code, stdout.String(), stderr.String()}
}

// exits runs a command that must end with the given code.
func (w *world) exits(code int, args ...string) result {
	w.Helper()
	r := w.run(args...)
	if r.code != code {
		w.Fatalf("%q: exit code %d, want %d\n%s", args, r.code, code, r.stderr)
	}
	return r
}

// crawl and resume forget the requests made before them.
func (w *world) crawl(args ...string) result {
	w.Helper()
	w.forget()
	return w.exits(0, append([]string{"crawl"}, args...)...)
}

func (w *world) resume(args ...string) {
	w.Helper()
	w.forget()
	w.exits(0, append([]string{"resume", "latest"}, args...)...)
}

func (w *world) forget() {
	for _, site := range w.sites {
		site.Reset()
	}
}

func short[S ~string](url S) string {
	if path, ok := strings.CutPrefix(string(url), shop+"/"); ok {
		return "/" + path
	}
	return string(url)
}

// requested lists the URLs that the servers were asked for, sorted and with repeats, without robots.txt and probes.
func (w *world) requested() []string {
	var urls []string
	for origin, site := range w.sites {
		for _, target := range site.Targets() {
			urls = append(urls, short(origin+target))
		}
	}
	slices.Sort(urls)
	return urls
}

// sent lists, once each, the values of a header that each origin got, in any request.
func (w *world) sent(header string) []string {
	var lines []string
	for origin, site := range w.sites {
		for _, r := range site.Requests() {
			if value := r.Header.Get(header); value != "" {
				lines = append(lines, origin+" "+value)
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func (w *world) wantRequested(urls ...string) {
	w.Helper()
	w.wantSet("requests", w.requested(), urls...)
}

func (w *world) wantSet(what string, got []string, want ...string) {
	w.Helper()
	got, want = slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))
	if !slices.Equal(got, want) {
		w.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

// wantText looks for phrases, wherever the text's lines were wrapped.
func (w *world) wantText(text string, phrases ...string) {
	w.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), phrase) {
			w.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}

func want[T comparable](w *world, what string, got, want T) {
	w.Helper()
	if got != want {
		w.Errorf("%s: got %v, want %v", what, got, want)
	}
}
