package web

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

func TestOnlyLoopbackIsServedWithoutALogin(t *testing.T) {
	for _, address := range []string{"127.0.0.1:8400", "localhost:0", "[::1]:8400"} {
		if _, err := (Access{}).For(address); err != nil {
			t.Errorf("%s: %v", address, err)
		}
	}
	for _, address := range []string{":8400", "0.0.0.0:8400", "[::]:8400", "192.0.2.1:80", "seo.example:80", "localhost.example:80"} {
		if _, err := (Access{}).For(address); !errors.Is(err, ErrOpen) {
			t.Errorf("%s without a login: %v", address, err)
		}
		for _, access := range []Access{{Password: password}, {Token: token}} {
			if _, err := access.For(address); err != nil {
				t.Errorf("%s with %+v: %v", address, access, err)
			}
		}
	}
	for want, access := range map[string]Access{
		"needs a password": {Hosts: []string{"seo.example"}}, "at least 8": {Password: "short"}, "at least 16": {Token: password},
		"not a host name": {Password: password, Hosts: []string{"https://seo.example/"}},
	} {
		if _, err := access.For("127.0.0.1:0"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", access, err, want)
		}
	}
}

func TestForeignHostsAreRefused(t *testing.T) {
	open := start(t, Access{})
	for _, host := range []string{"localhost:8400", "LOCALHOST.", "127.0.0.1", "[::1]:8400"} {
		open.expect(200, "GET /", "", "Host: "+host)
	}
	for _, host := range []string{"other.example", "localhost.other.example:8400", "127.0.0.1.other.example", "0.0.0.0:8400"} {
		open.expect(421, "GET /", "", "Host: "+host)
		open.expect(421, "GET /api/v1/projects", "", "Host: "+host)
	}
	named := start(t, Access{Password: password, Hosts: []string{"SEO.example"}})
	named.expect(200, "GET /login", "", "Host: seo.example:8443")
	named.expect(200, "GET /login", "", "Host: 192.0.2.1:8400")
	named.expect(421, "GET /login", "", "Host: www.seo.example", "X-Forwarded-Host: seo.example")
}

func TestCrossSiteRequestsAreRefused(t *testing.T) {
	s := start(t, Access{})
	for _, line := range []string{"POST /projects/new", "POST /api/v1/projects", "DELETE /api/v1/projects/a"} {
		for _, header := range []string{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site", "Origin: https://other.example", "Origin: null"} {
			s.expect(403, line, "url=shop.test", header, "Sec-Fetch-Dest: document")
		}
	}
	s.expect(403, "GET /api/v1/projects", "", "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: script")
	if home := s.expect(200, "GET /", "", "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"); strings.Contains(home.body, "shop.test") {
		t.Error("a refused request made a project")
	}
	s.expect(303, "POST /projects/new", "url=shop.test", "Sec-Fetch-Site: same-origin", "Origin: http://"+s.address)
}

func TestEveryAnswerHasThePolicy(t *testing.T) {
	s := start(t, Access{})
	for _, a := range []answer{s.expect(200, "GET /", ""), s.expect(404, "GET /nothing", ""), s.expect(200, "GET /api/v1", ""), s.expect(421, "GET /", "", "Host: a.example")} {
		policy := a.Header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") || !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") ||
			a.Header.Get("X-Content-Type-Options") != "nosniff" || a.Header.Get("Referrer-Policy") != "same-origin" {
			t.Errorf("%s: %v", a.Request.URL, a.Header)
		}
	}
}

func TestBodiesAreLimitedUnlessARouteRaisesTheLimit(t *testing.T) {
	s := start(t, Access{}, func(g *guard) {
		length := g.app.Handle(func(w http.ResponseWriter, r *http.Request) error {
			_, err := fmt.Fprint(w, len(r.FormValue("a")))
			return err
		})
		g.next.(*http.ServeMux).Handle("POST /plain", length)
		g.next.(*http.ServeMux).Handle("POST /raised", ui.Upload(2*ui.MaxBodyBytes, length))
	})
	large := "a=" + strings.Repeat("x", ui.MaxBodyBytes-1)
	s.expect(200, "POST /plain", large[:ui.MaxBodyBytes])
	if a := s.expect(200, "POST /raised", large); a.body != fmt.Sprint(ui.MaxBodyBytes-1) {
		t.Errorf("the handler got %s bytes", a.body)
	}
	// MultiReader hides the length, so that the limit is met while reading.
	if a, err := s.send("POST /plain", io.MultiReader(strings.NewReader(large))); err != nil || a.StatusCode != http.StatusRequestEntityTooLarge || !strings.Contains(a.body, "at most 4.0 MB") {
		t.Errorf("a body too large: %v\n%s", err, a.body)
	}
	s.expect(400, "POST /plain", "a=%zz")
}

func TestAPanicBecomesAnErrorOrBreaksTheAnswerOff(t *testing.T) {
	s := start(t, Access{}, func(g *guard) {
		g.next = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if w.Header().Set("Content-Disposition", "attachment"); r.URL.Path == "/late" {
				_, _ = io.WriteString(w, "half an export")
			}
			panic("inner detail")
		})
	})
	a := s.expect(500, "GET /early", "")
	if !strings.Contains(a.body, "<h1") || strings.Contains(a.body, "inner detail") || a.Header.Get("Content-Disposition") != "" {
		t.Errorf("%v\n%s", a.Header, a.body)
	}
	if err := <-s.logged; !strings.Contains(err.Error(), "inner detail") {
		t.Errorf("logged %v", err)
	}
	s.expect(500, "GET /api/v1/early", "")
	if a, err := s.send("GET /late", nil); err == nil {
		t.Errorf("%q passed for a whole answer", a.body)
	}
}

func TestADownloadThatFailsIsAPageOrBrokenOff(t *testing.T) {
	s := start(t, Access{}, func(g *guard) {
		g.next = g.app.Handle(func(w http.ResponseWriter, r *http.Request) error {
			return g.app.Download(w, r, func(begin ui.Begin) error {
				if file := begin("sitemap.zip"); r.URL.Path == "/late" {
					_, _ = io.WriteString(file, "half a file")
				}
				return errors.New("the disk failed")
			})
		})
	})
	if a := s.expect(500, "GET /early", ""); !strings.Contains(a.body, "<h1") || a.Header.Get("Content-Disposition") != "" {
		t.Errorf("%v\n%s", a.Header, a.body)
	}
	if a, err := s.send("GET /late", nil); err == nil {
		t.Errorf("%q passed for a whole file", a.body)
	}
	if len(s.logged) != 2 {
		t.Errorf("%d of the two failures were logged", len(s.logged))
	}
}

func TestAClientThatStallsIsCutOff(t *testing.T) {
	read := make(chan error, 1)
	s := start(t, Access{}, func(g *guard) {
		g.patience = 10 * time.Millisecond
		g.next = http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			_, err := io.ReadAll(r.Body)
			read <- err
		})
	})
	body, never := io.Pipe()
	sent := make(chan struct{})
	go func() {
		defer close(sent)
		_, _ = s.send("POST /", body)
	}()
	if err := <-read; !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the read ended with %v", err)
	}
	s.must(never.Close())
	<-sent
}
