package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

const (
	// An unwanted body is read for up to this size and time: that is cheaper than a new connection, and
	// shows a firewall's page.
	drainBytes = 64 << 10
	drainTime  = 200 * time.Millisecond
	// sniffBytes is what http.DetectContentType considers.
	sniffBytes = 512
	// slack is room beyond the declared length, in which a body that outruns it shows.
	slack = 512
)

// download is a body as it came over the wire.
type download struct {
	raw      *buffer
	codings  []coding
	declared int64 // Content-Length, or -1
	wanted   bool
	// undecided says that the type, and so whether the body is wanted, shows only once it is decoded.
	undecided bool
	end       error // io.EOF after the whole body, nil if reading stopped at a limit
}

// release accepts nil.
func (d *download) release() {
	if d != nil {
		d.raw.release()
	}
}

func (c *call) wants(contentType string) bool {
	return !c.Check && (c.Wants == nil || c.Wants(contentType))
}

// download reads as much of the body as is needed. abort ends ctx.
func (c *call) download(ctx context.Context, abort func(), t *try, resp *http.Response) *download {
	d := &download{raw: c.client.buffers.get(0), codings: codingsOf(resp.Header), declared: resp.ContentLength}
	t.Load = t.FirstByte
	if !hasBody(t.request.Method, t.Status) {
		if t.Status == http.StatusNoContent {
			d.declared = 0
		}
		return d
	}
	if d.undecided = t.ContentType == "" && !c.Check; d.undecided && len(d.codings) == 0 {
		if d.end = d.raw.fill(resp.Body, sniffBytes); magicOf(d.raw.data) == plain {
			t.ContentType, d.undecided = sniff(d.raw.data), false
		}
	}
	if d.wanted = d.undecided || c.wants(t.ContentType); !d.wanted {
		if d.end == nil && d.declared <= drainBytes {
			defer time.AfterFunc(drainTime, abort).Stop()
			d.end = d.raw.fill(resp.Body, drainBytes)
		}
		return d
	}
	limit := min(c.Limit, math.MaxInt64/2)
	if len(d.codings) > 0 {
		limit = packedLimit(limit)
	}
	if d.end == nil {
		d.raw.reserve(min(d.declared, limit, maxTrusted) + slack)
		d.end = d.raw.fill(resp.Body, limit)
	}
	t.Load = time.Since(t.At)
	c.judgeEnd(ctx, t, d)
	return d
}

// judgeEnd flags a body that did not arrive whole.
func (c *call) judgeEnd(ctx context.Context, t *try, d *download) {
	switch {
	case errors.Is(d.end, io.EOF):
	case d.end == nil:
		t.truncate(tooLarge(c.Limit))
	case t.Header["Transfer-Encoding"] != nil && swallowedLastChunk(d.raw.data):
		t.truncate("a chunk of the body is shorter than it declares")
	case ctx.Err() != nil:
		t.ranOut = true
		t.truncate("the body did not end within " + c.client.timeout.String())
	case errors.Is(d.end, errSurplus), isLongerThanDeclared(d.end):
		t.truncate(fmt.Sprintf("the body is longer than the %d bytes it declares", d.declared))
	case d.declared >= 0:
		t.brokeOff = true
		t.truncate(fmt.Sprintf("the body ended after %d of the %d bytes it declares", len(d.raw.data), d.declared))
	case isClosed(d.end), isStreamReset(d.end):
		t.brokeOff = true
		t.truncate("the connection was closed before the end of the body")
	default:
		t.truncate("the body's framing is malformed")
	}
}

func tooLarge(limit int64) string { return "the body is larger than the limit of " + size(limit) }

// keep decodes the download into t, and takes over its buffer.
func (c *call) keep(t *try, d *download) {
	if c.Streamed && c.keepPacked(t, d) {
		return
	}
	transferred := int64(len(d.raw.data))
	limit := min(c.Limit, math.MaxInt64/2)
	if !d.wanted {
		limit = drainBytes
	}
	body, err := c.client.decoder.decode(d.raw, d.codings, isText(t.ContentType) && !c.Streamed, limit)
	if t.ContentType == "" {
		t.ContentType = sniff(body.data)
	}
	if firewall := challenger(&t.Response, body.data); firewall != "" {
		defer func() { t.Failure, t.Detail = page.Blocked, "a challenge or block page of "+firewall }()
	}
	if !d.wanted || d.undecided && !c.wants(t.ContentType) {
		body.release()
		t.Bytes, t.Detail, t.Flags, t.brokeOff = d.declared, "", t.Flags&^page.Truncated, false
		return
	}
	switch {
	case body.cut(limit):
		t.brokeOff = false
		t.truncate(tooLarge(c.Limit))
	case len(body.data) == 0 && t.Flags.Has(page.Truncated) && t.Status/100 == 2:
		t.failBody()
	case err == nil, t.Flags.Has(page.Truncated):
	case len(body.data) == 0 && !t.Redirects():
		t.Failure, t.Detail = page.ProtocolFailed, err.Error()
	default:
		t.truncate(err.Error())
	}
	t.buffer, t.Body = body, body.data
	t.Bytes, t.Transferred = int64(len(body.data)), transferred
}

// failBody makes a failure of a success that was cut before its first byte. As an empty page it would seem to lack
// everything.
func (t *try) failBody() {
	switch t.Flags &^= page.Truncated; {
	case t.ranOut:
		t.Failure = page.TimedOut
	case t.brokeOff:
		t.Failure = page.Reset
	default:
		t.Failure = page.ProtocolFailed
	}
}
