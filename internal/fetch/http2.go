package fetch

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"
)

// http2Window is how much of a body a server may send unasked, and so what an unwanted one can cost.
const http2Window = 1 << 20

// http2 is net/http's HTTP/2 on a connection of ours.
type http2 struct {
	client *http.ClientConn
	socket net.Conn
}

func newHTTP2(ctx context.Context, secure *tls.Conn, socket net.Conn) (*http2, error) {
	transport := &http.Transport{
		DialTLSContext:         func(context.Context, string, string) (net.Conn, error) { return secure, nil },
		ForceAttemptHTTP2:      true,
		DisableCompression:     true,
		MaxResponseHeaderBytes: maxHeaderBytes,
		HTTP2:                  &http.HTTP2Config{MaxReceiveBufferPerStream: http2Window},
	}
	client, err := transport.NewClientConn(ctx, "https", "connected.invalid:443")
	if err != nil {
		hangUp(socket)
		return nil, err
	}
	return &http2{client: client, socket: socket}, nil
}

func (c *http2) roundTrip(req *http.Request) (*http.Response, error) { return c.client.RoundTrip(req) }

func (c *http2) reusable(time.Duration) bool {
	return c.client.Err() == nil && c.client.Available() > 0
}

func (c *http2) close() {
	hangUp(c.socket)
	_ = c.client.Close() // The socket is closed already; this ends the reading goroutine's work.
}

// net/http exports none of its HTTP/2 errors, so they are known by their text.

func needsHTTP1(err error) bool { return mentions(err, "HTTP_1_1_REQUIRED") }

func isHeaderTooLarge(err error) bool { return mentions(err, "header list larger") }

func isLongerThanDeclared(err error) bool { return mentions(err, "more than declared") }

func isStreamReset(err error) bool {
	return mentions(err, "INTERNAL_ERROR", "REFUSED_STREAM", "CANCEL", "NO_ERROR", "ENHANCE_YOUR_CALM", "GOAWAY",
		"client conn", "connection lost")
}

func mentions(err error, phrases ...string) bool {
	text := err.Error()
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
