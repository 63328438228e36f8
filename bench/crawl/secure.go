package main

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/klauspost/compress/gzip"
)

// secured returns s as served over TLS, HTTP/2 and gzip, from files that it writes in dir. The pages are compressed
// beforehand, or both crawlers would only wait for nginx to do it.
func (s site) secured(dir string) (site, error) {
	source := s.root
	s.name += " over TLS, HTTP/2 and gzip"
	s.root, s.certificate, s.key = filepath.Join(dir, "packed"), filepath.Join(dir, "site.pem"), filepath.Join(dir, "key.pem")
	return s, errors.Join(packPages(source, s.root), writeCertificate(s.certificate, s.key))
}

// packPages mirrors a folder with symbolic links, and puts a .gz file beside each page.
func packPages(from, to string) error {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		source, target := filepath.Join(from, name), filepath.Join(to, name)
		if entry.IsDir() {
			return os.Mkdir(target, 0o700)
		}
		if err := os.Symlink(source, target); err != nil || filepath.Ext(name) != ".html" {
			return err
		}
		page, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		packed.Reset()
		packer.Reset(&packed)
		_, err = packer.Write(page)
		return errors.Join(err, packer.Close(), os.WriteFile(target+".gz", packed.Bytes(), 0o600))
	})
}

// writeCertificate writes a self-signed certificate for 127.0.0.1, which both crawlers are told to trust.
func writeCertificate(certificateFile, keyFile string) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "127.0.0.1"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(0, 3, 0),
		IsCA: true, BasicConstraintsValid: true,
	}
	certificate, certificateErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	secret, keyErr := x509.MarshalPKCS8PrivateKey(key)
	return errors.Join(certificateErr, keyErr,
		os.WriteFile(certificateFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), 0o600),
		os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret}), 0o600))
}

func (s site) secure() bool { return s.certificate != "" }

// checkSecure makes sure that every page went over HTTP/2 and gzip, since either falls back without a word.
func checkSecure(crawler string, requests []request) error {
	for _, r := range requests {
		if isPage(r.Status, r.Type) && (r.Protocol != "HTTP/2.0" || r.Encoding != "gzip") {
			return fmt.Errorf("%s got %s over %s with the encoding %q, not over HTTP/2 with gzip", crawler, r.URI, r.Protocol, r.Encoding)
		}
	}
	return nil
}
