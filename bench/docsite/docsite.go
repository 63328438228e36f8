// Package docsite has the real sites that benchmarks crawl: documentation from Debian's packages.
package docsite

import (
	"net/http"
	"net/http/httptest"
	"strings"
)

// The folders, and the packages that install them.
const (
	JavaRoot      = "/usr/share/doc/openjdk-17-jre-headless/api"
	JavaPackage   = "openjdk-17-doc"
	PythonRoot    = "/usr/share/doc/python3.11/html"
	PythonPackage = "python3.11-doc"
)

// Serve serves a folder on loopback.
func Serve(root string) *httptest.Server {
	files := http.FileServer(http.Dir(root))
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// FileServer would redirect it, which nginx does not.
		if strings.HasSuffix(r.URL.Path, "/index.html") {
			r.URL.Path = strings.TrimSuffix(r.URL.Path, "index.html")
		}
		files.ServeHTTP(w, r)
	}))
}
