package fetch

import (
	"context"
	"crypto/tls"
	"net"
	"net/url"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// connector opens a connection that is ready for requests: dialled, through any proxy, and with TLS.
type connector struct {
	dialer  *dialer
	proxies proxies
	tls     *tls.Config
	timeout time.Duration
}

func newConnector(s *setup.Setup, n Network, timeout time.Duration) *connector {
	config := &tls.Config{
		RootCAs:            n.RootCAs,
		InsecureSkipVerify: s.Insecure,
		ClientSessionCache: tls.NewLRUClientSessionCache(0),
	}
	if s.Insecure {
		config.MinVersion = tls.VersionTLS10
	}
	return &connector{
		dialer:  &dialer{network: n, resolve: s.Resolve, allowPrivate: s.AllowPrivate, site: s.Site, meeting: make(chan struct{}, 1)},
		proxies: newProxies(s.Proxy, n.Getenv),
		tls:     config,
		timeout: timeout,
	}
}

func (c *connector) connect(ctx context.Context, u weburl.URL, onlyHTTP1 bool) (*conn, error) {
	socket, forwarder, err := c.open(ctx, u)
	if err != nil {
		return nil, err
	}
	conn := &conn{origin: u.Origin(), proxy: forwarder}
	if !isHTTPS(u) {
		conn.protocol = newHTTP1(socket, socket, forwarder != nil)
		return conn, nil
	}
	offers := []string{"h2", "http/1.1"}
	if onlyHTTP1 {
		offers = offers[1:]
	}
	secure, err := c.handshake(ctx, socket, endpointOf(u).host, offers)
	if err != nil {
		return nil, err
	}
	state := secure.ConnectionState()
	conn.certificateExpires = state.PeerCertificates[0].NotAfter
	if state.NegotiatedProtocol != "h2" {
		conn.protocol = newHTTP1(secure, socket, false)
		return conn, nil
	}
	if conn.protocol, err = newHTTP2(ctx, secure, socket); err != nil {
		return nil, err
	}
	return conn, nil
}

// open returns a byte stream to u's host, or to the proxy that will forward plain requests there.
func (c *connector) open(ctx context.Context, u weburl.URL) (socket net.Conn, forwarder *url.URL, err error) {
	target := endpointOf(u)
	proxy, bad := c.proxyFor(u)
	if bad != nil {
		return nil, nil, bad
	}
	if proxy == nil {
		socket, err = c.dialer.dial(ctx, target, false)
		return socket, nil, err
	}
	address, resolved := c.dialer.resolved(target)
	if resolved {
		target = endpoint{host: address.Addr().String(), port: address.Port()}
	} else if addr, ok := target.evident(); ok && !c.dialer.allows(addr) {
		// The proxy resolves names, so only what the URL itself gives away can be judged.
		return nil, nil, refusal(addr)
	}
	if socket, err = c.dialProxy(ctx, proxy); err != nil {
		return nil, nil, err
	}
	if !isSOCKS(proxy) && !isHTTPS(u) && !resolved {
		return socket, proxy, nil
	}
	if err := tunnel(ctx, socket, proxy, target); err != nil {
		_ = socket.Close() // The tunnel's error is the one that matters.
		return nil, nil, err
	}
	return socket, nil, nil
}

// handshake closes the socket if it fails.
func (c *connector) handshake(ctx context.Context, socket net.Conn, host string, protocols []string) (*tls.Conn, error) {
	config := c.tls.Clone()
	config.ServerName, config.NextProtos = host, protocols
	secure := tls.Client(socket, config)
	if err := secure.HandshakeContext(ctx); err != nil {
		_ = socket.Close() // The handshake's error is the one that matters.
		return nil, explainHandshake(err)
	}
	return secure, nil
}
