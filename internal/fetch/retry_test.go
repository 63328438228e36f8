package fetch

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// firstTry makes one try at a page with a new client, and returns it with what the pace was told.
func firstTry(t *testing.T, site *sitetest.Site, r Request) (*try, pace.Kind) {
	s := setupFor(t, site.URL)
	s.Timeout = 400 * time.Millisecond
	client := start(t, s, Network{})
	r.URL, r.Limit = s.Site, s.MaxBodyBytes
	c := &call{Request: r, client: client, host: client.hosts.get(r.URL), head: r.Check}
	got, err := c.try(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return got, c.kind(got)
}

func TestEachEndHasItsOutcomeAndPatience(t *testing.T) {
	own := Request{Own: true}
	for name, tc := range map[string]struct {
		handler http.HandlerFunc
		request Request
		kind    pace.Kind
		retries int
	}{
		"page":                {answer(200, "Content-Type", "text/html"), own, pace.Page, 0},
		"checked page":        {answer(200, "Content-Type", "text/html"), Request{Check: true}, pace.Other, 0},
		"HTML for a script":   {answer(200, "Content-Type", "text/html"), Request{Own: true, Browser: &BrowserRequest{}}, pace.Other, 0},
		"image":               {answer(200, "Content-Type", "image/png"), own, pace.Other, 0},
		"404":                 {answer(404, "Content-Type", "text/html"), own, pace.Other, 0},
		"408":                 {answer(408), own, pace.Other, 2},
		"500":                 {answer(500, "Retry-After", "1"), own, pace.ServerError, 0},
		"501":                 {answer(501), own, pace.Other, 0},
		"999":                 {answer(999), own, pace.Other, 0},
		"429":                 {answer(429), own, pace.Overload, 2},
		"502":                 {answer(502), own, pace.Overload, 2},
		"504":                 {answer(504), own, pace.Overload, 2},
		"asked to wait":       {answer(503, "Retry-After", "1"), own, pace.Overload, 7},
		"asked to wait long":  {answer(503, "Retry-After", "60"), own, pace.Overload, 2},
		"excused":             {answer(502), Request{Own: true, Excused: Answer{Status: 502}}, pace.Abandoned, 2},
		"asked in nonsense":   {answer(503, "Retry-After", "soon"), own, pace.Overload, 2},
		"external short wait": {answer(429, "Retry-After", "30"), Request{}, pace.Overload, 2},
		"external long wait":  {answer(429, "Retry-After", "31"), Request{}, pace.Overload, 0},
		"challenge":           {answer(202, "Content-Type", "text/html", "X-Amzn-Waf-Action", "challenge"), own, pace.Other, 0},
		"busy challenge":      {answer(503, "Cf-Mitigated", "challenge"), own, pace.Overload, 0},
		"reset":               {abort, own, pace.Overload, 2},
		"time-out":            {hang, own, pace.Overload, 1},
		"drip":                {drip, own, pace.Overload, 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bothProtocols(t, sitetest.Pages{"/": {Handler: tc.handler}}, func(t *testing.T, site *sitetest.Site) {
				got, kind := firstTry(t, site, tc.request)
				if retries := got.patience(tc.request.Own); kind != tc.kind || retries != tc.retries {
					t.Errorf("kind %d with %d retries, want %d with %d (%s)", kind, retries, tc.kind, tc.retries, got.Detail)
				}
			})
		})
	}
}

func TestPassingFailuresAreRetried(t *testing.T) {
	t.Parallel()
	bothProtocols(t, nil, func(t *testing.T, site *sitetest.Site) {
		site.Set("/", inTurn(abort, answer(http.StatusServiceUnavailable), answer(http.StatusOK)))
		r := get(t, clientFor(t, site.URL), site.URL)
		if wantBody(t, r, "OK"); r.Tries != 3 {
			t.Errorf("%d tries, want 3", r.Tries)
		}
		site.Set("/once", inTurn(answer(http.StatusBadGateway), answer(http.StatusOK)))
		if r := do(t, clientFor(t, site.URL), Request{URL: parse(t, site.URL+"/once"), Once: true}); r.Status != http.StatusBadGateway {
			t.Errorf("Once gave %d", r.Status)
		}
		site.Set("/hang", sitetest.Page{Handler: hang})
		s := setupFor(t, site.URL)
		s.Timeout = 300 * time.Millisecond
		wantFailure(t, get(t, start(t, s, Network{}), site.URL+"/hang"), page.TimedOut, "no answer within 300ms", 2)
	})
}

func TestEveryRequestIsACountedTry(t *testing.T) {
	t.Parallel()
	bothProtocols(t, sitetest.Pages{"/": {}, "/reset": {Handler: abort}}, func(t *testing.T, site *sitetest.Site) {
		c := clientFor(t, site.URL)
		get(t, c, site.URL) // It leaves a kept connection, on which http.Transport would resend unasked.
		wantFailure(t, get(t, c, site.URL+"/reset"), page.Reset, "the connection was closed before the answer", 4)
		if n := site.Count("/reset"); n != 4 {
			t.Errorf("the site saw %d requests", n)
		}
	})
}

func TestRetryAfterPausesTheHost(t *testing.T) {
	t.Parallel()
	// The server's clock is years behind, and the date is one second ahead of it.
	busy := answer(http.StatusServiceUnavailable, "Date", "Mon, 02 Jan 2006 15:04:05 GMT", "Retry-After", "Mon, 02 Jan 2006 15:04:06 GMT")
	site := sitetest.Serve(t, sitetest.Pages{"/": inTurn(busy, answer(http.StatusOK))})
	s := setupFor(t, site.URL)
	s.Timeout = 800 * time.Millisecond // The pause is longer, and does not count.
	wantBody(t, get(t, start(t, s, Network{}), site.URL), "OK")
	if seen := site.Requests(); len(seen) != 2 || seen[1].At.Sub(seen[0].At) < time.Second {
		t.Errorf("requests: %v", seen)
	}
}

func TestBackoffGrowsToACap(t *testing.T) {
	for i, seconds := range []int{1, 3, 9, 27, 27} {
		want := time.Duration(seconds) * time.Second
		if got := backoff(time.Second, i+1); got < want || got > want*5/4 {
			t.Errorf("wait %d is %v", i+1, got)
		}
	}
}

func TestFailedHeadIsConfirmed(t *testing.T) {
	for name, tc := range map[string]struct {
		head, get http.HandlerFunc
		status    int
		methods   []string
	}{
		"fine":     {answer(200), answer(500), 200, []string{"HEAD"}},
		"redirect": {answer(301, "Location", "/new"), answer(500), 301, []string{"HEAD"}},
		"404":      {answer(404), answer(200), 200, []string{"HEAD", "GET"}},
		"405":      {answer(405), endless, 200, []string{"HEAD", "GET"}},
		"503":      {answer(503), answer(200), 200, []string{"HEAD", "GET"}},
		"reset":    {abort, answer(200), 200, []string{"HEAD", "GET"}},
		"gone":     {answer(404), answer(404), 404, []string{"HEAD", "GET"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bothProtocols(t, nil, func(t *testing.T, site *sitetest.Site) {
				site.Set("/", inTurn(tc.head, tc.get))
				r := do(t, clientFor(t, site.URL), Request{URL: parse(t, site.URL), Check: true})
				if r.Status != tc.status || r.Body != nil || r.Flags != 0 || !slices.Equal(methods(site), tc.methods) || r.Tries != len(tc.methods) {
					t.Errorf("got %+v by %v", r.Response, methods(site))
				}
			})
		})
	}
}

func TestHostThatMishandlesHeadGetsNoMore(t *testing.T) {
	site := sitetest.Serve(t, sitetest.Pages{"*": {Handler: func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodHead {
			w.WriteHeader(http.StatusMethodNotAllowed)
		}
	}}})
	c := clientFor(t, site.URL)
	for i := range 5 {
		do(t, c, Request{URL: parse(t, fmt.Sprintf("%s/%d", site.URL, i)), Check: true})
	}
	if got, want := methods(site), []string{"HEAD", "GET", "HEAD", "GET", "HEAD", "GET", "GET", "GET"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
