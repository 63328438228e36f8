package fetch

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// try is one request on the wire, with what the retry rules and the pace need to know of it.
type try struct {
	*Result
	request *http.Request

	sent        bool // a connection took the request
	stale       bool // a kept connection turned out to be closed
	needsHTTP1  bool // the server refused to answer over HTTP/2
	passing     bool // the failure may go away by itself
	brokeOff    bool // the connection ended inside the body
	ranOut      bool // the time-out came inside the body
	askedToWait bool // a busy host sent Retry-After, which gave pause
	pause       time.Duration
}

func (c *call) try(ctx context.Context) (*try, error) {
	t := &try{Result: &Result{Response: page.Response{Bytes: -1, At: time.Now()}}}
	// The limits of the pace depend on where the site is, so that is learnt first.
	if err := c.client.connector.meetSite(ctx, c.URL); err != nil {
		t.fail(explain(err, c.client.timeout))
		return t, ctx.Err()
	}
	gate, err := c.client.hosts.gate(c.host, c.URL, c.Own)
	if err != nil {
		return nil, err
	}
	permit, err := gate.Acquire(cmp.Or(c.Waiting, ctx))
	c.Waiting = nil
	if err != nil {
		return nil, err
	}
	if c.Browser != nil && c.Browser.Sent != nil {
		c.Browser.Sent()
	}
	body := c.exchange(ctx, t)
	if err := ctx.Err(); err != nil {
		permit.Done(pace.Outcome{Kind: pace.Abandoned})
		body.release()
		return nil, err
	}
	if body != nil {
		c.keep(t, body)
	}
	t.pause, t.askedToWait = retryAfter(&t.Response)
	permit.Done(pace.Outcome{Kind: c.kind(t), FirstByte: t.FirstByte, RetryAfter: t.pause})
	return t, nil
}

// exchange does all that the time-out covers. It returns nil when no answer came.
func (c *call) exchange(ctx context.Context, t *try) *download {
	ctx, cancel := context.WithTimeout(ctx, c.client.timeout)
	defer cancel()
	t.At = time.Now()
	conn, reused, err := c.connection(ctx)
	if err != nil {
		t.fail(explain(err, c.client.timeout))
		return nil
	}
	t.request, t.CertificateExpires = c.request(ctx, conn), conn.certificateExpires
	t.At, t.sent = time.Now(), true
	resp, err := conn.roundTrip(t.request)
	if err != nil {
		conn.close()
		f := explainAnswer(ctx, err, c.client.timeout)
		t.fail(f)
		t.stale = reused && (f.reason == page.Reset || errors.Is(err, errNotHTTP))
		t.needsHTTP1 = needsHTTP1(err)
		return nil
	}
	t.FirstByte = time.Since(t.At)
	defer func() {
		resp.Body.Close()
		c.client.idle.put(conn)
	}()
	if f := conn.proxyAnswer(resp); f != nil {
		t.fail(f)
		return nil
	}
	c.host.answered(c.URL).Store(true)
	t.SetCookie = c.client.identity.takeCookies(&c.Request, resp)
	c.describe(t.Result, resp)
	return c.download(ctx, cancel, t, resp)
}

func (c *call) connection(ctx context.Context) (conn *conn, reused bool, err error) {
	if !c.fresh {
		if conn = c.client.idle.take(c.URL.Origin()); conn != nil {
			return conn, true, nil
		}
	}
	conn, err = c.client.connector.connect(ctx, c.URL, c.host.needsHTTP1.Load())
	return conn, false, err
}

func (c *call) request(ctx context.Context, conn *conn) *http.Request {
	req := http.Request{Method: http.MethodGet, Host: c.URL.Host(), Header: c.client.identity.header(&c.Request)}
	if c.head {
		req.Method = http.MethodHead
	}
	if c.Browser != nil {
		c.Browser.shape(&req)
	}
	if conn.proxy == nil {
		req.URL = c.URL.Request()
	} else {
		req.URL = c.URL.ProxyRequest()
		authorizeProxy(req.Header, conn.proxy)
	}
	if c.authorization == "" && c.client.identity.trusts(&c.Request) && req.Header.Get("Authorization") == "" {
		c.authorization = c.client.logins.recall(&req)
	}
	if c.authorization != "" {
		req.Header.Set("Authorization", c.authorization)
		c.authorization = "" // A Digest answer is good for one request.
	}
	return req.WithContext(ctx)
}

func (t *try) fail(f *failure) {
	t.Failure, t.Detail, t.passing, t.badCertificate = f.reason, f.detail, f.passing, f.badCertificate
	if f.badCertificate {
		t.CertificateExpires = f.certificateExpires
	}
}
