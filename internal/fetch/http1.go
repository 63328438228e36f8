package fetch

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"time"
)

const (
	// After idling for checkAfter, a connection is watched for checkFor to see whether it was closed.
	// A busy crawl skips the check, and a slow one does not spend a permit on a dead connection.
	checkAfter = 100 * time.Millisecond
	checkFor   = time.Millisecond
	// readAhead takes the header and the body of most pages in one system call.
	readAhead = 16 << 10
)

var errSurplus = errors.New("more bytes than Content-Length declares")

// http1 speaks HTTP/1.1 in the caller's goroutine. net/http's client would refuse headers that browsers
// accept, hide a body that outruns its length, and log the surplus to the terminal.
type http1 struct {
	stream   net.Conn
	socket   net.Conn // under stream's TLS; closing it never blocks
	reader   *bufio.Reader
	writer   *bufio.Writer
	viaProxy bool
	ready    bool // the last answer was read to its end, and the server keeps the connection
}

func newHTTP1(stream, socket net.Conn, viaProxy bool) *http1 {
	return &http1{
		stream: stream, socket: socket, viaProxy: viaProxy,
		reader: bufio.NewReaderSize(stream, readAhead), writer: bufio.NewWriter(stream),
	}
}

func (c *http1) roundTrip(req *http.Request) (*http.Response, error) {
	c.ready = false
	stop := interruptOn(req.Context(), c.stream)
	h, err := c.ask(req)
	if err != nil {
		stop()
		return nil, err
	}
	body := &http1Body{conn: c, stop: stop, keepAlive: h.keepsAlive(), left: h.length}
	switch {
	case !hasBody(req.Method, h.status):
		body.left, body.end = 0, io.EOF
	case h.chunked:
		body.chunks = &chunkReader{reader: c.reader}
	case h.length < 0:
		body.keepAlive = false
	}
	return &http.Response{StatusCode: h.status, Proto: h.protocol, Header: h.header, ContentLength: h.length, Body: body}, nil
}

func (c *http1) ask(req *http.Request) (head, error) {
	write := req.Write
	if c.viaProxy {
		write = req.WriteProxy
	}
	if err := write(c.writer); err != nil {
		return head{}, err
	}
	if err := c.writer.Flush(); err != nil {
		return head{}, err
	}
	return readHead(c.reader)
}

func hasBody(method string, status int) bool {
	return method != http.MethodHead && status >= http.StatusOK && status != http.StatusNoContent && status != http.StatusNotModified
}

func (c *http1) reusable(idle time.Duration) bool {
	if !c.ready || idle < checkAfter {
		return c.ready
	}
	if c.stream.SetReadDeadline(time.Now().Add(checkFor)) != nil {
		return false
	}
	_, err := c.reader.Peek(1)
	return isTimeout(err) && c.stream.SetReadDeadline(time.Time{}) == nil
}

func (c *http1) close() { hangUp(c.socket) }

// hangUp closes without TLS's farewell, which can block on a stalled peer.
func hangUp(socket net.Conn) {
	if secure, ok := socket.(interface{ NetConn() net.Conn }); ok {
		socket = secure.NetConn()
	}
	_ = socket.Close() // Nothing is left to lose.
}

// http1Body reads one body by its framing (RFC 9112 §6.3).
type http1Body struct {
	conn      *http1
	stop      func() bool
	keepAlive bool
	chunks    io.Reader // nil unless chunked
	left      int64     // of Content-Length, or negative
	end       error     // what ended the body; io.EOF if all went well
}

func (b *http1Body) Read(p []byte) (n int, err error) {
	switch r := b.conn.reader; {
	case b.end != nil:
	case b.chunks != nil:
		if n, b.end = b.chunks.Read(p); errors.Is(b.end, io.EOF) {
			b.keepAlive = b.skipTrailer() && b.keepAlive
		}
	case b.left < 0:
		n, b.end = r.Read(p)
	case b.left > 0:
		// The read may overshoot, which shows a body that is longer than declared.
		n, b.end = r.Read(p)
		switch b.left -= int64(n); {
		case b.left < 0:
			n, b.end = n+int(b.left), surplus(p[n+int(b.left):n])
			b.keepAlive = false
		case b.left > 0 && errors.Is(b.end, io.EOF):
			b.end = io.ErrUnexpectedEOF
		}
	default:
		extra, _ := r.Peek(r.Buffered()) // What is buffered can always be peeked.
		b.end = surplus(extra)
	}
	return n, b.end
}

// surplus judges the bytes after a body's declared end. Stray line breaks lose nothing.
func surplus(extra []byte) error {
	for _, c := range extra {
		if c > ' ' {
			return errSurplus
		}
	}
	return io.EOF
}

// skipTrailer reports whether the chunked body ended cleanly. The content is whole either way.
func (b *http1Body) skipTrailer() bool {
	lines := lineReader{reader: b.conn.reader}
	for {
		line, err := lines.next()
		if err != nil || len(line) == 0 {
			return err == nil
		}
	}
}

func (b *http1Body) Close() error {
	whole := errors.Is(b.end, io.EOF) || b.end == nil && b.left == 0
	b.conn.ready = b.stop() && whole && b.keepAlive && b.conn.reader.Buffered() == 0
	return nil
}
