package servertest

import (
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
)

func get(t *testing.T, proxy *url.URL, target string) (status int, contentType, body string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, target, nil)
	check(t, err)
	resp, err := (&http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(proxy), DisableKeepAlives: true}}).Do(req)
	check(t, err)
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	check(t, err)
	return resp.StatusCode, resp.Header.Get("Content-Type"), string(data)
}

func TestWebServersServeLogAndStop(t *testing.T) {
	for name, serve := range map[string]func(testing.TB, Site) *Web{"nginx": Nginx, "Apache": Apache} {
		var addr string
		t.Run(name, func(t *testing.T) {
			root := Folder(t, map[string]string{"docs/index.html": "hello"})
			web := serve(t, Site{Root: root})
			addr = web.process.addr()
			if status, contentType, body := get(t, nil, web.URL+"/docs/?a=1"); status != http.StatusOK || contentType != "text/html" || body != "hello" {
				t.Errorf("got %d, %q, %q", status, contentType, body)
			}
			get(t, nil, web.URL+"/gone")
			want := []Request{{"GET", "/docs/?a=1", 200, ""}, {"GET", "/gone", 404, ""}}
			for range 2 {
				if got := web.Requests(); !slices.Equal(got, want) {
					t.Errorf("log %v, want %v", got, want)
				}
			}
			locked := serve(t, Site{Root: root, Login: Login{"ann", "secret"}})
			get(t, nil, strings.Replace(locked.URL, "//", "//ann:wrong@", 1)+"/docs/")
			if got, want := locked.Requests(), []Request{{"GET", "/docs/", 401, "Basic"}}; !slices.Equal(got, want) {
				t.Errorf("log %v, want %v", got, want)
			}
		})
		if addr == "" {
			continue
		}
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", addr)
		if err != nil {
			t.Fatalf("%s still holds its port after its test: %v", name, err)
		}
		check(t, listener.Close())
	}
}

func TestProxiesForwardAndLog(t *testing.T) {
	web := Nginx(t, Site{Root: Folder(t, map[string]string{"index.html": "hello"}), NoLog: true})
	for want, start := range map[string]func(testing.TB, Login) *Proxy{"GET " + web.URL + "/": Tinyproxy, web.process.addr(): Microsocks} {
		proxy := start(t, Login{"ann", "secret"})
		if _, _, body := get(t, proxy.URL, web.URL+"/"); body != "hello" {
			t.Errorf("%s: got %q", proxy.URL.Scheme, body)
		}
		if got := proxy.Requests(); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: log %q, want %q", proxy.URL.Scheme, got, want)
		}
	}
}
