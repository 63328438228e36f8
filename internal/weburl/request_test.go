package weburl

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/textproto"
	"net/url"
	"strings"
	"testing"
)

// awkwardTargets are those that net/url would decode, escape or drop a part of.
var awkwardTargets = []string{
	"/", "/a?", "/a??", "//a//", "/a%2Fb", "/%7e%41", "/%c3%A9", "/%E9", "/%00", "/a|b", "/a|b?", "/[1]", "/*", "/a:b@c",
	"/(a)!'$,;=+", "/?a=%zz&b=|^`{}\\;", "/100%", "/%zz%20", "/a%2",
}

// echoTarget answers each request with its target as it stood on the wire. It is not a net/http server,
// which would refuse a stray "%".
func echoTarget(t *testing.T) (host string) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			reader := textproto.NewReader(bufio.NewReader(conn))
			line, _ := reader.ReadLine()
			_, _ = reader.ReadMIMEHeader()
			target := strings.TrimSuffix(strings.TrimPrefix(line, "GET "), " HTTP/1.1")
			_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n"+target)
			_ = conn.Close()
		}
	}()
	return listener.Addr().String()
}

func get(t *testing.T, transport http.RoundTripper, u *url.URL) string {
	t.Helper()
	request := &http.Request{Method: http.MethodGet, URL: u, Header: http.Header{}}
	response, err := transport.RoundTrip(request.WithContext(t.Context()))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}

func TestTargetArrivesByteForByte(t *testing.T) {
	origin := "http://" + echoTarget(t)
	for _, target := range awkwardTargets {
		if got := get(t, &http.Transport{}, mustParse(t, origin+target).Request()); got != target {
			t.Errorf("the server got %q, want %q", got, target)
		}
	}
	const absoluteForm = "//a|b"
	if got := get(t, &http.Transport{}, mustParse(t, origin+absoluteForm).Request()); got != origin+absoluteForm {
		t.Errorf("the server got %q, want %q", got, origin+absoluteForm)
	}
}

func TestProxyGetsTheWholeURL(t *testing.T) {
	transport := &http.Transport{Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: echoTarget(t)})}
	for _, target := range append([]string{"//a|b"}, awkwardTargets...) {
		want := "http://shop.test:81" + target
		if got := get(t, transport, mustParse(t, want).ProxyRequest()); got != want {
			t.Errorf("the proxy got %q, want %q", got, want)
		}
	}
}

func TestTargetArrivesByteForByteOverHTTP2(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.Proto+" "+r.RequestURI)
	}))
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	for _, target := range append([]string{"//a|b"}, awkwardTargets...) {
		if _, err := url.ParseRequestURI(target); err != nil {
			continue // this server refuses a stray "%"
		}
		u := mustParse(t, server.URL+target)
		for _, request := range []*url.URL{u.Request(), u.ProxyRequest()} {
			if got := get(t, server.Client().Transport, request); got != "HTTP/2.0 "+target {
				t.Errorf("the server got %q, want %q over HTTP/2", got, target)
			}
		}
	}
}
