package sitetest_test

import (
	"context"
	"crypto/tls"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

type answer struct {
	status, proto int
	header        http.Header
	body          string
}

// get makes one exchange and follows no redirect. header holds names and values in turn.
func get(ctx context.Context, transport *http.Transport, url string, header ...string) (answer, error) {
	defer transport.CloseIdleConnections()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return answer{}, err
	}
	for pair := range slices.Chunk(header, 2) {
		req.Header.Set(pair[0], pair[1])
	}
	resp, err := transport.RoundTrip(req)
	if err != nil {
		return answer{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	return answer{resp.StatusCode, resp.ProtoMajor, resp.Header, string(body)}, err
}

func mustGet(t *testing.T, site *sitetest.Site, target string, header ...string) answer {
	t.Helper()
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: site.CertPool()}, ForceAttemptHTTP2: true}
	got, err := get(t.Context(), transport, site.URL+target, header...)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestPagesAnswerAsDescribed(t *testing.T) {
	site := sitetest.Serve(t, sitetest.Pages{
		"/":           {Title: "A & B", Head: "<meta name=x>", Body: "<p>Hi", Links: []string{"{origin}/a?b=1&c=2"}},
		"/old":        {Redirect: "{origin}/new"},
		"/moved":      {Redirect: "../x", Status: http.StatusFound},
		"/a%2Fb?q=1":  {Raw: "exact", ContentType: "text/css"},
		"/robots.txt": {Raw: "Sitemap: {origin}/map.xml"},
		"/header":     {Header: http.Header{"Link": {"<{origin}/>"}}},
		"/own":        {Handler: func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTeapot) }},
	})
	for _, c := range []struct {
		target              string
		status              int
		header, value, text string
	}{
		{"/", 200, "Content-Type", "text/html; charset=utf-8", "<title>A &amp; B</title>\n<meta name=x></head>\n<body>\n<p>Hi\n<a href=\"" + site.URL + "/a?b=1&amp;c=2\">"},
		{"/old", 301, "Location", site.URL + "/new", ""},
		{"/moved", 302, "Location", "../x", ""},
		{"/a%2Fb?q=1", 200, "Content-Type", "text/css", "exact"},
		{"/a%2Fb", 404, "Location", "", "Not found"},
		{"/robots.txt", 200, "Content-Type", "text/plain; charset=utf-8", "Sitemap: " + site.URL + "/map.xml"},
		{"/header", 200, "Link", "<" + site.URL + "/>", "<head>\n</head>"},
		{"/own", 418, "Content-Type", "", ""},
	} {
		got := mustGet(t, site, c.target)
		if got.status != c.status || got.header.Get(c.header) != c.value || !strings.Contains(got.body, c.text) {
			t.Errorf("%s: got %+v, want %+v", c.target, got, c)
		}
	}
}

func TestCatchAllAndSet(t *testing.T) {
	pages := sitetest.Pages{"*": {Raw: "any"}}
	site := sitetest.Serve(t, pages)
	site.OnRequest(func(r sitetest.Request) {
		if r.Target == "/late" {
			site.Set("/late", sitetest.Page{Raw: "set"})
		}
	})
	if other, late := mustGet(t, site, "/x?y").body, mustGet(t, site, "/late").body; other != "any" || late != "set" {
		t.Errorf("got %q and %q, want any and set", other, late)
	}
	if len(pages) != 1 {
		t.Errorf("Set changed the caller's pages: %v", pages)
	}
}

func TestTargetsLeaveOutRobotsAndProbes(t *testing.T) {
	site := sitetest.Serve(t, nil)
	for _, target := range []string{"/b", "/robots.txt", "/a", "/crawlgauge-probe-1", "/b"} {
		mustGet(t, site, target)
	}
	mustGet(t, site, "/a", "X-Crawlgauge-Probe", "conditional")
	if got, want := site.Targets(), []string{"/a", "/b", "/b"}; !slices.Equal(got, want) {
		t.Errorf("Targets = %v, want %v", got, want)
	}
	if a, robots, all := site.Count("/a"), site.Count("/robots.txt"), len(site.Requests()); a != 1 || robots != 1 || all != 6 {
		t.Errorf("counted %d, %d and %d requests, want 1, 1 and 6", a, robots, all)
	}
	site.Reset()
	if got := site.Requests(); len(got) != 0 {
		t.Errorf("after Reset: %v", got)
	}
}

func TestTLSSiteSpeaksHTTP2(t *testing.T) {
	site := sitetest.ServeTLS(t, sitetest.Pages{"/": {Raw: "{origin}"}})
	if got := mustGet(t, site, "/"); got.proto != 2 || got.body != "https://"+site.Addr().String() {
		t.Errorf("got %+v", got)
	}
}

func TestDelayHoldsTheAnswerUntilTheSiteStops(t *testing.T) {
	bodies := make(chan string)
	t.Run("site", func(t *testing.T) {
		site := sitetest.Serve(t, sitetest.Pages{"/": {Raw: "late", Delay: time.Hour}})
		arrived := make(chan struct{})
		site.OnRequest(func(sitetest.Request) { close(arrived) })
		go func() {
			got, _ := get(context.Background(), &http.Transport{}, site.URL)
			bodies <- got.body
		}()
		<-arrived
	})
	if body := <-bodies; body != "" {
		t.Errorf("the delayed page was sent: %q", body)
	}
}
