package sitetest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"strings"
	"sync"
	"time"
)

// authority signs the certificates of TLS sites. Its key is made at run time and never stored.
type authority struct {
	key  *ecdsa.PrivateKey
	root *x509.Certificate
}

// testAuthority is one per process, so that a client that trusts one site can follow it to another.
var testAuthority = sync.OnceValue(func() authority {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	root := certificateTemplate("sitetest root")
	root.IsCA, root.BasicConstraintsValid, root.KeyUsage = true, true, x509.KeyUsageCertSign
	der := must(x509.CreateCertificate(rand.Reader, root, root, key.Public(), key))
	return authority{key: key, root: must(x509.ParseCertificate(der))}
})

func certificateTemplate(name string) *x509.Certificate {
	now := time.Now()
	return &x509.Certificate{
		Subject:   pkix.Name{CommonName: name},
		NotBefore: now.Add(-time.Hour),
		NotAfter:  now.AddDate(1, 0, 0),
	}
}

// issue returns a certificate for name and the loopback addresses.
func (a authority) issue(name string) *tls.Certificate {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	leaf := certificateTemplate(name)
	leaf.DNSNames = []string{name}
	leaf.IPAddresses = []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback}
	leaf.KeyUsage = x509.KeyUsageDigitalSignature
	leaf.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}
	der := must(x509.CreateCertificate(rand.Reader, leaf, a.root, key.Public(), a.key))
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}
}

// forClient issues on demand, because a wildcard covers only one label. Names outside .test get a
// certificate for localhost, which is how a test provokes a name mismatch.
func (a authority) forClient(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	if name := strings.ToLower(hello.ServerName); strings.HasSuffix(name, ".test") {
		return a.issue(name), nil
	}
	return a.issue("localhost"), nil
}

func (a authority) pool() *x509.CertPool {
	pool := x509.NewCertPool()
	pool.AddCert(a.root)
	return pool
}

func (a authority) pem() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: a.root.Raw})
}

// must is for calls that fail only when a test is written wrongly.
func must[T any](v T, err error) T {
	if err != nil {
		panic("sitetest: " + err.Error())
	}
	return v
}
