package fetch

import (
	"crypto/tls"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	xhttp2 "golang.org/x/net/http2"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// serveResets answers HTTP/1.1 with a page, and resets every HTTP/2 stream with code.
func serveResets(t *testing.T, code xhttp2.ErrCode) (*Client, string) {
	server := httptest.NewUnstartedServer(answer(http.StatusOK))
	server.TLS = &tls.Config{NextProtos: []string{"h2", "http/1.1"}}
	server.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) {
		framer := xhttp2.NewFramer(conn, conn)
		_, err := io.CopyN(io.Discard, conn, int64(len(xhttp2.ClientPreface)))
		if err == nil {
			err = framer.WriteSettings()
		}
		for err == nil {
			var frame xhttp2.Frame
			frame, err = framer.ReadFrame()
			if headers, ok := frame.(*xhttp2.HeadersFrame); ok {
				err = framer.WriteRSTStream(headers.StreamID, code)
			}
		}
	}}
	server.StartTLS()
	t.Cleanup(server.Close)
	s := setupFor(t, server.URL)
	s.Insecure = true
	return start(t, s, Network{}), server.URL
}

func TestServerThatDemandsHTTP1GetsIt(t *testing.T) {
	c, url := serveResets(t, xhttp2.ErrCodeHTTP11Required)
	for _, tries := range []int{2, 1} {
		r := get(t, c, url)
		if wantBody(t, r, "OK"); r.Protocol != "HTTP/1.1" || r.Tries != tries {
			t.Errorf("%s after %d tries, want HTTP/1.1 after %d", r.Protocol, r.Tries, tries)
		}
	}
}

func TestStreamResets(t *testing.T) {
	c, url := serveResets(t, xhttp2.ErrCodeRefusedStream)
	wantFailure(t, get(t, c, url), page.Reset, "the connection was closed before the answer", 3)
	c, url = serveResets(t, xhttp2.ErrCodeProtocol)
	wantFailure(t, get(t, c, url), page.ProtocolFailed, "the answer breaks the rules of HTTP", 1)
}

func TestHTTP2KeepsItsConnection(t *testing.T) {
	site := sitetest.ServeTLS(t, sitetest.Pages{"/": {Raw: "hi"}, "/endless": {Handler: endless}})
	var dials atomic.Int32
	c := start(t, setupFor(t, site.URL), countDials(&dials))
	for _, pause := range []time.Duration{0, 0, checkAfter} {
		time.Sleep(pause)
		get(t, c, site.URL+"/endless")
		wantBody(t, get(t, c, site.URL), "hi")
	}
	if dials.Load() != 1 {
		t.Errorf("%d connections, want 1", dials.Load())
	}
}
