package fetch

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

const okLine = "HTTP/1.1 200 OK\r\n"

func TestAnswersThatBrowsersAccept(t *testing.T) {
	for name, raw := range map[string]string{
		"until the close":        "HTTP/1.0 200 OK\r\n\r\nhello",
		"bare line feeds":        "HTTP/1.1 200\nContent-Length: 5\n\nhello",
		"blank lines first":      "\r\n\r\n" + okLine + "\r\nhello",
		"no colon":               okLine + "Warning in index.php\r\nBad Name: 1\r\n: 2\r\n\r\nhello",
		"control characters":     okLine + "X-Note: a\x01b\r\n\r\nhello",
		"space before colon":     okLine + "Content-Length : 5\r\n\r\nhello\r\n",
		"length twice":           okLine + "Content-Length: 5, 5\r\nContent-Length: 5\r\n\r\nhello",
		"length no number":       okLine + "Content-Length: five\r\n\r\nhello",
		"identity":               okLine + "Transfer-Encoding: identity\r\n\r\nhello",
		"chunks beat a length":   okLine + "Content-Length: 1\r\nTransfer-Encoding: Chunked\r\n\r\n2;x=y\r\nhe\r\n3\r\nllo\r\n0\r\nTrailer: 1\r\n\r\n",
		"no end after the last":  okLine + "Transfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n0\r\n",
		"chunks with bare feeds": okLine + "Transfer-Encoding: chunked\r\n\r\n2\nhe\n3 \nllo\n0\n\n",
		"interim answers":        "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + okLine + "\r\nhello",
		"a long line":            okLine + "X-Long: " + strings.Repeat("x", 100_000) + "\r\n\r\nhello",
	} {
		t.Run(name, func(t *testing.T) { wantBody(t, fetchRaw(t, raw), "hello") })
	}
	r := fetchRaw(t, okLine+"x-robots-tag: noindex,\r\n\t nofollow \r\nX-Robots-Tag: none\r\n\r\n")
	if got, want := r.Header["X-Robots-Tag"], []string{"noindex, nofollow", "none"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnswersThatAreRefused(t *testing.T) {
	const tooLarge = "the headers are larger than 256 KB or 2000 lines"
	for raw, detail := range map[string]string{
		"SSH-2.0-OpenSSH":      "the answer is not HTTP",
		"<html>hello":          "the answer is not HTTP",
		"HTTP/1.1 abc\r\n\r\n": "the answer is not HTTP",
		okLine + "Content-Length: 1\r\nContent-Length: 2\r\n\r\nhi": "the answer declares two different lengths",
		okLine + "X: " + strings.Repeat("x", maxHeaderBytes):        tooLarge,
		okLine + strings.Repeat("X: 1\r\n", maxHeaderLines):         tooLarge,
		strings.Repeat("HTTP/1.1 100 Go\r\n\r\n", maxHeaderLines):   tooLarge,
	} {
		wantFailure(t, fetchRaw(t, raw), page.ProtocolFailed, detail, 1)
	}
	wantFailure(t, fetchRaw(t, okLine+"Content-Ty"), page.Reset, "the connection was closed before the answer", 3)

	site := sitetest.ServeTLS(t, sitetest.Pages{"/": {Header: http.Header{"X": slices.Repeat([]string{strings.Repeat("x", 1000)}, 300)}}})
	if r := get(t, clientFor(t, site.URL), site.URL); r.Failure != page.ProtocolFailed || r.Tries != 1 {
		t.Errorf("huge HTTP/2 headers gave %q (%s) after %d tries", r.Failure, r.Detail, r.Tries)
	}
}

func TestWrongFramingKeepsWhatArrived(t *testing.T) {
	for raw, detail := range map[string]string{
		"Content-Length: 5\r\n\r\nhello world":                  "the body is longer than the 5 bytes it declares",
		"Content-Length: 9000000000000000000\r\n\r\nhello":      "the body ended after 5 of the 9000000000000000000 bytes it declares",
		"Transfer-Encoding: chunked\r\n\r\n9\r\nhello":          "the connection was closed before the end of the body",
		"Transfer-Encoding: chunked\r\n\r\n5\r\nhello\r\nz\r\n": "the body's framing is malformed",
	} {
		r := fetchRaw(t, okLine+raw)
		if wantCut(t, r, detail); string(r.Body) != "hello" {
			t.Errorf("%q: kept %q", raw, r.Body)
		}
	}
}

func TestMalformedChunksAreNoClosedConnection(t *testing.T) {
	const malformed, short = "the body's framing is malformed", "a chunk of the body is shorter than it declares"
	for body, detail := range map[string]string{
		"5\r\nhello\r\nzz":                         malformed,
		"4\r\nhello":                               malformed,
		"5\r\nhello\r\n\r\n":                       malformed,
		"1\r\nh\r\nfffffffffffffffff\r\n":          malformed,
		"1\r\nh\r\n5;" + strings.Repeat("x", 5000): malformed,
		"ff\r\nhello\r\n0\r\n\r\n":                 short,
		"11\r\nhello world\r\n0\r\n\r\n":           short,
	} {
		r := fetchRaw(t, okLine+"Content-Type: text/html\r\nTransfer-Encoding: chunked\r\n\r\n"+body)
		if wantCut(t, r, detail); r.Tries != 1 {
			t.Errorf("%.30q took %d tries", body, r.Tries)
		}
	}
}

func TestASuccessWithoutAnyOfItsBodyIsAFailure(t *testing.T) {
	const html = "Content-Type: text/html\r\n"
	wantFailure(t, fetchRaw(t, okLine+html+"Content-Length: 9\r\n\r\n"), page.Reset, "the body ended after 0 of the 9 bytes it declares", 2)
	wantFailure(t, fetchRaw(t, okLine+html+"Transfer-Encoding: chunked\r\n\r\n<p>not chunked"), page.ProtocolFailed, "the body's framing is malformed", 1)
	wantCut(t, fetchRaw(t, "HTTP/1.1 404 No\r\n"+html+"Content-Length: 9\r\n\r\n"), "the body ended after 0 of the 9 bytes it declares")
	wantBody(t, fetchRaw(t, okLine+html+"Content-Length: 0\r\n\r\n"), "")
}

// Whatever net/http reads of a chunked body must be read here too.
func FuzzChunks(f *testing.F) {
	f.Add([]byte("2;x=y\r\nhe\r\nA \r\n0123456789\r\n0\r\n\r\n"))
	f.Add([]byte("5\r\nhel"))
	f.Fuzz(func(t *testing.T, data []byte) {
		ours, err := io.ReadAll(&chunkReader{reader: bufio.NewReader(bytes.NewReader(data))})
		theirs, theirErr := io.ReadAll(httputil.NewChunkedReader(bytes.NewReader(data)))
		if !bytes.HasPrefix(ours, theirs) || theirErr == nil && (err != nil || len(ours) > len(theirs)) {
			t.Errorf("read %q (%v), want %q (%v)", ours, err, theirs, theirErr)
		}
	})
}

func TestLocationIsResolvedAsBrowsersDo(t *testing.T) {
	for value, want := range map[string]string{
		"next#part":                "/dir/next",
		"/a b?q=c d":               "/a%20b?q=c%20d",
		"/caf\xc3\xa9":             "/caf%C3%A9",
		"/caf\xe9?q=\xe9":          "/caf%E9?q=%E9",
		"/100%":                    "/100%",
		`\up\..\side`:              "/side",
		"/a\x01":                   "/a",
		"//B\xc3\xbccher.test:80/": "http://xn--bcher-kva.test/",
		"http://[broken":           "",
		"mailto:a@shop.test":       "",
		"":                         "",
	} {
		r := fetchRaw(t, "HTTP/1.1 302 Found\r\nLocation: "+value+"\r\n\r\n")
		got := string(r.Location)
		if strings.HasPrefix(want, "/") && got != "" {
			got = r.Location.Target()
		}
		if r.Status != http.StatusFound || r.Failure != "" || r.Tries != 1 || got != want {
			t.Errorf("%q: got %d %q to %q, want %q", value, r.Status, r.Failure, got, want)
		}
	}
}

func TestSurplusNeverReachesTheNextRequest(t *testing.T) {
	server := serveRaw(t, func(r *http.Request) (string, bool) {
		if r.Method == http.MethodHead {
			return okLine + "\r\n" + okLine + "Content-Length: 5\r\n\r\nwrong", true
		}
		return okLine + "Content-Length: 5\r\n\r\nright", true
	})
	c := clientFor(t, server.URL)
	do(t, c, Request{URL: parse(t, server.URL), Check: true})
	wantBody(t, get(t, c, server.URL), "right")
}

func TestClosedKeptConnectionIsReplaced(t *testing.T) {
	closed := make(chan struct{}, 3)
	server := serveConns(t, func(conn net.Conn) {
		if _, err := http.ReadRequest(bufio.NewReader(conn)); err == nil {
			write(conn, okLine+"Content-Length: 2\r\n\r\nhi")
			hangUp(conn)
			closed <- struct{}{}
		}
	})
	c := start(t, setupFor(t, server.URL), Network{RetryWait: time.Hour})
	request := Request{URL: parse(t, server.URL), Once: true}
	for range 2 {
		wantBody(t, do(t, c, request), "hi")
		<-closed
	}
	time.Sleep(checkAfter)
	r := do(t, c, request)
	if wantBody(t, r, "hi"); r.Tries != 1 {
		t.Errorf("a connection closed long ago cost %d tries", r.Tries)
	}
}

func TestIdleConnectionStaysUsable(t *testing.T) {
	server := serveRaw(t, func(*http.Request) (string, bool) {
		return okLine + "Transfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n", true
	})
	c := clientFor(t, server.URL)
	for _, pause := range []time.Duration{0, 0, checkAfter} {
		time.Sleep(pause)
		wantBody(t, get(t, c, server.URL), "hi")
	}
	if n := server.accepted.Load(); n != 1 {
		t.Errorf("%d connections, want 1", n)
	}
}

// Whatever net/http accepts as a final answer must be read the same way here.
func FuzzHead(f *testing.F) {
	f.Add([]byte(okLine + "Content-Length: 5\r\nA: b\r\n c\r\n\r\nhello"))
	f.Add([]byte("HTTP/1.1 404 No\nTransfer-Encoding: chunked\n\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		ours, err := readHead(bufio.NewReader(bytes.NewReader(data)))
		theirs, theirErr := http.ReadResponse(bufio.NewReader(bytes.NewReader(data)), nil)
		if theirErr != nil {
			return
		}
		defer theirs.Body.Close()
		if theirs.StatusCode < http.StatusOK || err != nil {
			return
		}
		if ours.status != theirs.StatusCode {
			t.Errorf("status %d, want %d", ours.status, theirs.StatusCode)
		}
		for _, value := range theirs.Header["A"] {
			if want := strings.Fields(value); !slices.ContainsFunc(ours.header["A"], func(v string) bool { return slices.Equal(strings.Fields(v), want) }) {
				t.Errorf("header %q lacks %q", ours.header["A"], value)
			}
		}
	})
}
