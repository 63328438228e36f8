package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// fault is one way to misbehave. want is the state, reason, status and flags that it must give.
type fault struct {
	name string
	page sitetest.Page
	want string
}

const (
	whole     = "fetched - 200 []"
	truncated = `fetched - 200 ["truncated"]`
	htmlHead  = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
)

// wire answers with bytes as they are, and then closes the connection or resets it.
func wire(answer string, reset bool) sitetest.Page {
	return sitetest.Page{Handler: func(w http.ResponseWriter, _ *http.Request) {
		conn, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		_, _ = io.WriteString(conn, answer)
		if reset {
			_ = conn.(*net.TCPConn).SetLinger(0)
		}
		_ = conn.Close()
	}}
}

// endless repeats a chunk for as long as anyone reads.
func endless(head, chunk string, pause time.Duration) sitetest.Page {
	return sitetest.Page{Handler: func(w http.ResponseWriter, _ *http.Request) {
		conn, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		for _, err = io.WriteString(conn, head); err == nil; time.Sleep(pause) {
			_, err = io.WriteString(conn, chunk)
		}
		_ = conn.Close()
	}}
}

func encoded(coding, body string) sitetest.Page {
	return sitetest.Page{Raw: body, Header: http.Header{"Content-Encoding": {coding}}}
}

// packed compresses a text, repeated.
func packed(coding, text string, times int) string {
	var out bytes.Buffer
	var w io.WriteCloser = gzip.NewWriter(&out)
	switch coding {
	case "br":
		w = brotli.NewWriterLevel(&out, 1)
	case "zstd":
		w, _ = zstd.NewWriter(&out)
	}
	for range times {
		_, _ = io.WriteString(w, text)
	}
	_ = w.Close()
	return out.String()
}

func repeated(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func faults() []fault {
	mebibyte := strings.Repeat("boot hat ", 1<<20/9)
	// Members of gzip and frames of zstd may follow each other, so these unpack to a gibibyte.
	gzipBomb, zstdBomb := strings.Repeat(packed("gzip", mebibyte, 1), 1024), strings.Repeat(packed("zstd", mebibyte, 1), 1024)
	return []fault{
		{"reset", wire("", true), "failed reset - []"},
		{"hung-up", wire("", false), "failed reset - []"},
		{"silent", sitetest.Page{Delay: time.Hour}, "failed timeout - []"},
		{"dripping-head", endless(htmlHead, "X", 100*time.Millisecond), "failed timeout - []"},
		{"no-http", wire("SSH-2.0-OpenSSH\r\n\r\n", false), "failed protocol - []"},
		{"endless-head", endless(htmlHead, strings.Repeat("X-More: 1\r\n", 500), 0), "failed protocol - []"},
		{"two-lengths", wire(htmlHead+"Content-Length: 3\r\nContent-Length: 4\r\n\r\nabc", false), "failed protocol - []"},
		{"broken-off", wire(htmlHead+"Content-Length: 9000\r\n\r\n<p>Boots", false), truncated},
		{"terabyte-declared", wire(htmlHead+"Content-Length: 1099511627776\r\n\r\n<p>Boots", false), truncated},
		{"longer-than-declared", wire(htmlHead+"Content-Length: 3\r\n\r\n<p>Boots", false), truncated},
		{"bad-chunks", wire(htmlHead+"Transfer-Encoding: chunked\r\n\r\n3\r\n<p>\r\nzz\r\n", false), truncated},
		{"dripping", endless(htmlHead+"\r\n", "x", 100*time.Millisecond), truncated},
		{"endless", endless(htmlHead+"\r\n", mebibyte, 0), truncated},
		{"endless-tag", endless(htmlHead+"\r\n<a href='", mebibyte, 0), truncated},
		{"endless-video", endless("HTTP/1.1 200 OK\r\nContent-Type: video/mp4\r\n\r\n", mebibyte, 0), whole},
		{"gzip-bomb", encoded("gzip", gzipBomb), truncated},
		{"nested-bomb", encoded("gzip, gzip", packed("gzip", gzipBomb, 8)), truncated},
		{"zstd-bomb", encoded("zstd", zstdBomb), truncated},
		{"brotli-bomb", encoded("br", packed("br", mebibyte, 40)), truncated},
		{"cut-gzip", encoded("gzip", gzipBomb[:200]), truncated},
		{"not-gzip", encoded("gzip", "<title>Boots</title>"), whole},
		{"wrong-charset", sitetest.Page{ContentType: "text/html; charset=utf-16", Raw: "<title>\xff\xd8\x00Boots</title>\xd8"}, whole},
		{"binary", sitetest.Page{Raw: strings.Repeat("\x00\x89PNG\xff\x1b<", 500)}, whole},
		{"many-links", sitetest.Page{Raw: repeated(100_000, `<a href="/closed/%d">%[1]d</a>`)}, whole},
		{"too-many-links", sitetest.Page{Raw: strings.Repeat(`<a href=/>x</a>`, 200_001)}, truncated},
		{"deep", sitetest.Page{Raw: strings.Repeat("<div>", 100_000) + "<a href=/from-the-deep>x</a>"}, whole},
		{"many-headings", sitetest.Page{Raw: repeated(100_000, "<h1 id=h%d>Boots</h1>")}, truncated},
		{"bad-location", wire("HTTP/1.1 302 Found\r\nLocation: http://[\r\nContent-Length: 0\r\n\r\n", false), "fetched - 302 []"},
		{"to-itself", sitetest.Page{Redirect: "#"}, "fetched - 301 []"},
	}
}

// unrulySite has each fault beside a sound page, and bad sitemaps and redirects.
func unrulySite() (sitetest.Pages, []fault) {
	all, home := faults(), sitetest.Page{Title: "Home", Links: []string{"/loop/a", "/onward/1"}}
	pages := sitetest.Pages{
		"/loop/a": {Redirect: "/loop/b"}, "/loop/b": {Redirect: "/loop/a"}, "/from-the-deep": {}, "/listed": {},
		"/robots.txt": endless("HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\n\x00\xff<html>\nUser-agent: *\nDisallow: /closed/\n"+
			"Sitemap: /sitemap.xml\n", "Disallow: /*a*a*a*a*a*a*a*a*z$\nnonsense\n"+strings.Repeat("#", 2000)+"\n", 0),
		"/sitemap.xml":  sitetest.SitemapIndex("/sitemap.xml", "/broken.xml", "/bomb.xml.gz", "/reset.xml", "/deep.xml", "/entities.xml"),
		"/broken.xml":   {ContentType: "text/xml", Raw: "<urlset><url><loc>{origin}/listed</loc></url><url><loc>&\x00"},
		"/bomb.xml.gz":  {ContentType: "application/gzip", Raw: packed("gzip", "<urlset>", 1) + strings.Repeat(packed("gzip", "<!---->\n", 1<<17), 1024)},
		"/reset.xml":    wire("", true),
		"/deep.xml":     {ContentType: "text/xml", Raw: "<urlset>" + strings.Repeat("<url>", 100_000)},
		"/entities.xml": {ContentType: "text/xml", Raw: `<!DOCTYPE urlset [<!ENTITY a "&a;&a;">]><urlset><url><loc>&a;</loc></url></urlset>`},
	}
	for i := range 40 {
		pages[fmt.Sprint("/onward/", i)] = sitetest.Page{Redirect: fmt.Sprint("/onward/", i+1)}
	}
	for _, f := range all {
		bad, sound := "/"+f.name, "/"+f.name+"-sound"
		pages[bad], pages[sound] = f.page, sitetest.Page{Title: sound}
		home.Links = append(home.Links, bad, sound)
	}
	pages["/"] = home
	return pages, all
}
