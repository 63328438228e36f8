package fetch

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func endless(w http.ResponseWriter, r *http.Request) {
	for chunk := strings.Repeat("x", 8<<10); r.Context().Err() == nil; {
		write(w, chunk)
	}
}

func drip(w http.ResponseWriter, r *http.Request) {
	for ; r.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
		write(w, "<p>")
		flush(w)
	}
}

func untyped(body string) sitetest.Page {
	return sitetest.Page{Handler: func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["Content-Type"] = nil
		write(w, body)
	}}
}

// countDials returns the real network, counting its connections.
func countDials(n *atomic.Int32) Network {
	return Network{Dial: func(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
		n.Add(1)
		return dialTCP(ctx, addr)
	}}
}

func TestLimitIsExact(t *testing.T) {
	text := prose(10000)
	pages := sitetest.Pages{
		"/sized": {Raw: text}, "/chunked": untyped(text),
		"/packed": {Raw: pack(gzipCoding, text), Header: http.Header{"Content-Encoding": {"gzip"}}},
	}
	bothProtocols(t, pages, func(t *testing.T, site *sitetest.Site) {
		c := clientFor(t, site.URL)
		for target := range pages {
			u := parse(t, site.URL+target)
			wantBody(t, do(t, c, Request{URL: u, Limit: int64(len(text))}), text)
			for _, limit := range []int{1, 600, len(text) - 1} {
				r := do(t, c, Request{URL: u, Limit: int64(limit)})
				wantCut(t, r, "the body is larger than the limit of "+strconv.Itoa(limit)+" bytes")
				if string(r.Body) != text[:limit] || r.Tries != 1 {
					t.Errorf("%s: %d bytes after %d tries, want %d after 1", target, len(r.Body), r.Tries, limit)
				}
			}
		}
	})
}

func TestEndlessAndSlowBodiesAreCut(t *testing.T) {
	bothProtocols(t, sitetest.Pages{"/endless": {Handler: endless}, "/drip": {Handler: drip}, "/": {Raw: "fine"}}, func(t *testing.T, site *sitetest.Site) {
		c := clientFor(t, site.URL)
		r := get(t, c, site.URL+"/endless")
		wantCut(t, r, "the body is larger than the limit of 1 MB")
		if r.Bytes != 1<<20 {
			t.Errorf("kept %d bytes", r.Bytes)
		}
		wantBody(t, get(t, c, site.URL), "fine")

		s := setupFor(t, site.URL)
		s.Timeout = 400 * time.Millisecond
		r = get(t, start(t, s, Network{}), site.URL+"/drip")
		wantCut(t, r, "the body did not end within 400ms")
		if !strings.HasPrefix(string(r.Body), "<p>") || r.Tries != 1 {
			t.Errorf("kept %q after %d tries", r.Body, r.Tries)
		}
	})
}

func TestBrokenOffBodyIsRetriedOnceAndKept(t *testing.T) {
	half := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Content-Length", "100")
		write(w, "<p>half")
		flush(w)
		abort(w, r)
	}
	bothProtocols(t, nil, func(t *testing.T, site *sitetest.Site) {
		for _, second := range []http.HandlerFunc{half, abort, answer(http.StatusBadGateway)} {
			site.Set("/", inTurn(half, second))
			r := get(t, clientFor(t, site.URL), site.URL)
			wantCut(t, r, "the body ended after 7 of the 100 bytes it declares")
			if string(r.Body) != "<p>half" || r.Status != http.StatusOK || r.Tries < 2 {
				t.Errorf("got %d with %q after %d tries", r.Status, r.Body, r.Tries)
			}
		}
		site.Set("/", inTurn(half, answer(http.StatusOK)))
		wantBody(t, get(t, clientFor(t, site.URL), site.URL), "OK")
	})
}

func TestUnwantedBodiesAreNotDownloaded(t *testing.T) {
	pages := sitetest.Pages{
		"/small":   {Raw: strings.Repeat("x", 20000), ContentType: "image/png"},
		"/large":   {Raw: strings.Repeat("x", 3<<20), ContentType: "application/pdf"},
		"/endless": {Handler: endless, Header: http.Header{"Content-Type": {"video/mp4"}}},
		"/drip":    {Handler: drip, Header: http.Header{"Content-Type": {"text/event-stream"}}},
	}
	bothProtocols(t, pages, func(t *testing.T, site *sitetest.Site) {
		var dials atomic.Int32
		s := setupFor(t, site.URL)
		s.Timeout = time.Hour
		c := start(t, s, countDials(&dials))
		check := func(target string, bytes int64) {
			r := do(t, c, Request{URL: parse(t, site.URL+target), Wants: func(contentType string) bool { return contentType == "text/html" }})
			if r.Status != http.StatusOK || r.Body != nil || r.Bytes != bytes || r.Flags != 0 || r.Detail != "" || r.Tries != 1 {
				t.Errorf("%s: got %+v", target, r.Response)
			}
		}
		for range 3 {
			check("/small", 20000)
		}
		if dials.Load() != 1 {
			t.Errorf("small bodies cost %d connections", dials.Load())
		}
		check("/large", 3<<20)
		check("/endless", -1)
		check("/drip", -1)
		check("/small", 20000)
	})
}

func TestMissingTypeIsSniffed(t *testing.T) {
	html := prose(5000)
	site := sitetest.Serve(t, sitetest.Pages{
		"/html": untyped(html), "/packed": untyped(pack(gzipCoding, html)), "/pdf": untyped("%PDF-1.7" + html), "/empty": untyped(""),
	})
	c := clientFor(t, site.URL)
	for target, want := range map[string]struct{ contentType, body string }{
		"/html": {"text/html", html}, "/packed": {"application/x-gzip", ""}, "/pdf": {"application/pdf", ""}, "/empty": {"", ""},
	} {
		r := do(t, c, Request{URL: parse(t, site.URL+target), Wants: func(contentType string) bool { return contentType == "text/html" }})
		if wantBody(t, r, want.body); r.ContentType != want.contentType {
			t.Errorf("%s: type %q, want %q", target, r.ContentType, want.contentType)
		}
	}
}

func TestMediaType(t *testing.T) {
	for header, want := range map[string]string{
		"TEXT/HTML;charset=x":           "text/html",
		"text/html charset=utf-8":       "text/html",
		"text/plain, text/html":         "text/html",
		`text/html; a="b, image/png"`:   "text/html",
		"text/html, */*":                "text/html",
		"text/html; charset=utf-8, foo": "text/html",
		"html":                          "",
		"unknown/unknown":               "",
		"text/\x1b[2J":                  "",
	} {
		if got := mediaType([]string{header}); got != want {
			t.Errorf("%q: got %q, want %q", header, got, want)
		}
	}
}
