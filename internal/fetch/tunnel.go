package fetch

import (
	"bufio"
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	xproxy "golang.org/x/net/proxy"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// tunnel has the proxy at the other end of socket connect it to target.
func tunnel(ctx context.Context, socket net.Conn, proxy *url.URL, target endpoint) error {
	stop := interruptOn(ctx, socket)
	var err error
	if isSOCKS(proxy) {
		err = socksTunnel(socket, proxy, target)
	} else {
		err = httpTunnel(socket, proxy, target)
	}
	if !stop() {
		return ctx.Err()
	}
	if _, explained := errors.AsType[*failure](err); explained || err == nil {
		return err
	}
	if isClosed(err) {
		return passing(page.ProxyFailed, "the proxy closed the connection")
	}
	return lasting(page.ProxyFailed, "the proxy does not speak "+proxy.Scheme)
}

func httpTunnel(socket net.Conn, proxy *url.URL, target endpoint) error {
	req := &http.Request{
		Method: http.MethodConnect, URL: &url.URL{Opaque: target.String()}, Host: target.String(),
		Header: http.Header{"User-Agent": {""}}, // Empty keeps net/http's own name out.
	}
	authorizeProxy(req.Header, proxy)
	if err := req.Write(socket); err != nil {
		return err
	}
	// The reader cannot take bytes of the tunnel: neither TLS nor HTTP servers speak first.
	h, err := readHead(bufio.NewReader(socket))
	if err != nil {
		return err
	}
	if h.status/100 != 2 {
		return proxyRefusal(h.status)
	}
	return nil
}

// socksTunnel leaves the name for the proxy to resolve, so that the site is seen as from there.
func socksTunnel(socket net.Conn, proxy *url.URL, target endpoint) error {
	var auth *xproxy.Auth
	if proxy.User != nil {
		password, _ := proxy.User.Password()
		auth = &xproxy.Auth{User: proxy.User.Username(), Password: password}
	}
	socks, err := xproxy.SOCKS5("tcp", proxyEndpoint(proxy).String(), auth, opened{socket})
	if err != nil {
		return err
	}
	if _, err = socks.Dial("tcp", target.String()); err == nil {
		return nil
	}
	// The library's errors are plain text.
	switch text := err.Error(); {
	case strings.Contains(text, "authentication"), strings.Contains(text, "username/password"):
		return proxyLoginFailed()
	case strings.Contains(text, "not allowed"):
		return lasting(page.ProxyFailed, "the proxy's rules forbid the connection")
	case strings.Contains(text, "unknown error"): // It starts every reply other than success.
		return proxyCannotConnect()
	default:
		return errors.Unwrap(err)
	}
}

// opened hands the SOCKS library a connection that is open already.
type opened struct{ socket net.Conn }

func (o opened) Dial(_, _ string) (net.Conn, error) { return o.socket, nil }

// interruptOn makes reads and writes fail once ctx ends. stop reports false if that has happened.
func interruptOn(ctx context.Context, socket net.Conn) (stop func() bool) {
	return context.AfterFunc(ctx, func() {
		_ = socket.SetDeadline(time.Unix(1, 0)) // It fails only on a closed socket, where nothing blocks.
	})
}
