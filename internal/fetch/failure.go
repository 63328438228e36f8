package fetch

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"syscall"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// failure is an error in the user's terms. Its detail never quotes another error, whose text could
// hold a password or bytes chosen by the server.
type failure struct {
	reason page.Reason
	detail string
	// passing says that another try may succeed.
	passing bool

	badCertificate     bool
	certificateExpires time.Time
}

func (f *failure) Error() string { return f.detail }

func lasting(reason page.Reason, detail string) *failure {
	return &failure{reason: reason, detail: detail}
}

func passing(reason page.Reason, detail string) *failure {
	return &failure{reason: reason, detail: detail, passing: true}
}

// explain is for an error while connecting. The steps explain their own errors, except for time-outs.
func explain(err error, timeout time.Duration) *failure {
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	if isTimeout(err) {
		return passing(page.TimedOut, "no connection within "+timeout.String())
	}
	return passing(page.ConnectFailed, connectDetail(err))
}

func connectDetail(err error) string {
	switch {
	// Windows has its own error numbers, which only their text gives away.
	case errors.Is(err, syscall.ECONNREFUSED), strings.Contains(err.Error(), "refused"):
		return "connection refused"
	case errors.Is(err, syscall.EHOSTUNREACH), errors.Is(err, syscall.ENETUNREACH):
		return "no route to the host"
	case errors.Is(err, syscall.EMFILE), errors.Is(err, syscall.ENFILE):
		return "this machine has too many open files"
	case isTimeout(err):
		return "no connection in time"
	default:
		return "could not connect"
	}
}

func explainLookup(err error) *failure {
	dns, ok := errors.AsType[*net.DNSError](err)
	switch {
	case err == nil, ok && dns.IsNotFound:
		return lasting(page.DNSFailed, "no such host")
	case isTimeout(err):
		return passing(page.DNSFailed, "the name server did not answer")
	default:
		return passing(page.DNSFailed, "the name server failed")
	}
}

func explainHandshake(err error) error {
	if invalid, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		leaf := invalid.UnverifiedCertificates[0]
		f := lasting(page.TLSFailed, certificateDetail(invalid.Err, leaf))
		f.badCertificate, f.certificateExpires = true, leaf.NotAfter
		return f
	}
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	switch text := err.Error(); {
	case isTimeout(err):
		return err
	case notTLS:
		return lasting(page.TLSFailed, "the port does not speak TLS")
	case strings.Contains(text, "certificate from server"):
		return &failure{reason: page.TLSFailed, detail: "the certificate is malformed", badCertificate: true}
	case strings.Contains(text, "protocol version"):
		return lasting(page.TLSFailed, "the server offers only outdated TLS versions")
	case isRemoteAlert(err):
		return lasting(page.TLSFailed, "the server refused the TLS handshake")
	case isClosed(err):
		return passing(page.TLSFailed, "the connection was closed during the TLS handshake")
	default:
		return lasting(page.TLSFailed, "the TLS handshake failed")
	}
}

func certificateDetail(err error, leaf *x509.Certificate) string {
	_, wrongName := errors.AsType[x509.HostnameError](err)
	_, unknown := errors.AsType[x509.UnknownAuthorityError](err)
	switch now := time.Now(); {
	case now.After(leaf.NotAfter):
		return "the certificate expired on " + leaf.NotAfter.Format(time.DateOnly)
	case now.Before(leaf.NotBefore):
		return "the certificate is not valid until " + leaf.NotBefore.Format(time.DateOnly)
	case wrongName:
		return "the certificate is for another host"
	case unknown && string(leaf.RawIssuer) == string(leaf.RawSubject):
		return "the certificate is self-signed"
	case unknown:
		return "the certificate's issuer is unknown, or its chain is incomplete"
	default:
		return "the certificate is not valid"
	}
}

// explainAnswer is for an error between sending the request and the end of the answer's header.
func explainAnswer(ctx context.Context, err error, timeout time.Duration) *failure {
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	switch {
	case ctx.Err() != nil, isTimeout(err):
		return passing(page.TimedOut, "no answer within "+timeout.String())
	case errors.Is(err, errNotHTTP):
		return lasting(page.ProtocolFailed, errNotHTTP.Error())
	case isRemoteAlert(err): // Under TLS 1.3 the server judges the client after the handshake.
		return lasting(page.TLSFailed, "the server ended the TLS session; it may want a client certificate")
	case isHeaderTooLarge(err):
		return headerTooLarge()
	case isClosed(err), isStreamReset(err):
		return passing(page.Reset, "the connection was closed before the answer")
	default:
		return lasting(page.ProtocolFailed, "the answer breaks the rules of HTTP")
	}
}

func headerTooLarge() *failure {
	return lasting(page.ProtocolFailed, fmt.Sprintf("the headers are larger than %s or %d lines", size(maxHeaderBytes), maxHeaderLines))
}

func isTimeout(err error) bool {
	timeout, ok := errors.AsType[net.Error](err)
	return ok && timeout.Timeout()
}

func isRemoteAlert(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && op.Op == "remote error"
}

func isClosed(err error) bool {
	_, onSocket := errors.AsType[*net.OpError](err)
	return onSocket || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
