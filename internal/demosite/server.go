package demosite

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"hash/crc32"
	"html/template"
	"net/http"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"
)

// server answers requests from one edition of the shop.
type server struct {
	shop      *shop
	templates *template.Template
	wait      func(context.Context, time.Duration)
}

// newServer serves a shop. Slow pages pass their delay to wait.
func newServer(shop *shop, wait func(context.Context, time.Duration)) http.Handler {
	s := &server{shop, must(template.ParseFS(files, "templates/*")), wait}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", s.page)
	mux.HandleFunc("GET /media/", s.picture)
	mux.HandleFunc("GET /robots.txt", s.robots)
	mux.HandleFunc("GET /sitemap.xml", s.sitemap)
	mux.Handle("GET /static/{file}", http.FileServerFS(files))
	toBasket := http.RedirectHandler(basketPath, http.StatusSeeOther)
	mux.Handle("GET /cart/", toBasket)
	mux.Handle("GET /wishlist/add/", toBasket)
	return gzhttp.GzipHandler(mux)
}

func (s *server) page(w http.ResponseWriter, r *http.Request) {
	if target, ok := s.shop.redirects[r.URL.Path]; ok {
		http.Redirect(w, r, target, http.StatusMovedPermanently)
		return
	}
	p, ok := s.shop.pages[r.URL.Path]
	if !ok {
		p = s.shop.notFound
	}
	p = p.filtered(r.URL.Query())
	if p.delay > 0 {
		s.wait(r.Context(), p.delay)
	}
	var body bytes.Buffer
	if err := s.templates.ExecuteTemplate(&body, p.template, view{p, origin(r)}); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	send(w, r, p.status, "text/html; charset=utf-8", body.Bytes())
}

func (s *server) picture(w http.ResponseWriter, r *http.Request) {
	picture, ok := s.shop.pictures[r.URL.Path]
	if !ok {
		http.NotFound(w, r)
		return
	}
	var body bytes.Buffer
	if err := s.templates.ExecuteTemplate(&body, "picture.svg", picture); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	send(w, r, http.StatusOK, "image/svg+xml", body.Bytes())
}

func (s *server) robots(w http.ResponseWriter, r *http.Request) {
	body := []byte("User-agent: *\n")
	for _, folder := range s.shop.disallowed {
		body = fmt.Appendf(body, "Disallow: %s\n", folder)
	}
	body = fmt.Appendf(body, "\nSitemap: %s/sitemap.xml\n", origin(r))
	send(w, r, http.StatusOK, "text/plain; charset=utf-8", body)
}

func (s *server) sitemap(w http.ResponseWriter, r *http.Request) {
	var body strings.Builder
	body.WriteString(xml.Header + `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n")
	for _, path := range s.shop.paths() {
		if s.shop.pages[path].inSitemap {
			fmt.Fprintf(&body, "<url><loc>%s</loc></url>\n", template.HTMLEscapeString(origin(r)+path))
		}
	}
	body.WriteString("</urlset>\n")
	send(w, r, http.StatusOK, "application/xml", []byte(body.String()))
}

// send writes a body, honouring a conditional request when the status is 200.
func send(w http.ResponseWriter, r *http.Request, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	if status != http.StatusOK {
		w.WriteHeader(status)
		_, _ = w.Write(body) // fails only when the client has gone
		return
	}
	// Weak, because the compressed and the plain response share it.
	w.Header().Set("ETag", fmt.Sprintf(`W/"%08x"`, crc32.ChecksumIEEE(body)))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func origin(r *http.Request) string {
	if r.TLS != nil {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

// sleep waits for d, or until the client has gone.
func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
