package fetch

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/icholy/digest"

	"github.com/crawlgauge/crawlgauge/internal/servertest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func loggedIn(t *testing.T, site, password string) *Client {
	s := setupFor(t, site)
	s.User, s.Password = "ann", password
	return start(t, s, Network{})
}

func TestRealPasswordProtection(t *testing.T) {
	const password = `sé"cret, 1`
	for scheme, serve := range map[string]func(testing.TB, servertest.Site) *servertest.Web{"Basic": servertest.Nginx, "Digest": servertest.Apache} {
		t.Run(scheme, func(t *testing.T) {
			t.Parallel()
			root := servertest.Folder(t, map[string]string{"index.html": "home", "a b|c.html": "page"})
			web := serve(t, servertest.Site{Root: root, Login: servertest.Login{User: "ann", Password: password}})
			c := loggedIn(t, web.URL, password)
			const target = "/a%20b|c.html?x=1,2"
			wantBody(t, get(t, c, web.URL), "home")
			wantBody(t, get(t, c, web.URL+target), "page")
			do(t, c, Request{URL: parse(t, web.URL), Own: true, Check: true})
			do(t, c, Request{URL: parse(t, web.URL)})
			get(t, loggedIn(t, web.URL, "wrong"), web.URL)
			want := []servertest.Request{
				{Method: "GET", Target: "/", Status: 401},
				{Method: "GET", Target: "/", Status: 200, Scheme: scheme},
				{Method: "GET", Target: target, Status: 200, Scheme: scheme},
				{Method: "HEAD", Target: "/", Status: 200, Scheme: scheme},
				{Method: "GET", Target: "/", Status: 401},
				{Method: "GET", Target: "/", Status: 401},
				{Method: "GET", Target: "/", Status: 401, Scheme: scheme},
			}
			if got := web.Requests(); !slices.Equal(got, want) {
				t.Errorf("the server saw\n%v, want\n%v", got, want)
			}
			var workers sync.WaitGroup
			for range 8 {
				workers.Go(func() {
					for range 10 {
						wantBody(t, get(t, c, web.URL), "home")
					}
				})
			}
			workers.Wait()
		})
	}
}

func ask(challenges ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["Www-Authenticate"] = challenges
		w.WriteHeader(http.StatusUnauthorized)
	}
}

func TestWhichChallengesAreAnswered(t *testing.T) {
	const basic, hashed = `Basic realm="a, Digest b"`, `Digest realm="r", qop="auth-conf, auth", nonce="n"`
	ok := answer(http.StatusOK)
	for name, tc := range map[string]struct {
		turns []http.HandlerFunc
		sent  []string
	}{
		"Basic":              {[]http.HandlerFunc{ask("Negotiate, " + basic), ok}, []string{"", "Basic"}},
		"both on two lines":  {[]http.HandlerFunc{ask(basic, hashed), ok}, []string{"", "Digest"}},
		"both on one line":   {[]http.HandlerFunc{ask(basic + ", " + hashed + ", NTLM"), ok}, []string{"", "Digest"}},
		"unknown algorithm":  {[]http.HandlerFunc{ask(hashed+", algorithm=ROT13", basic)}, []string{""}},
		"unknown scheme":     {[]http.HandlerFunc{ask("Bearer")}, []string{""}},
		"Basic after Digest": {[]http.HandlerFunc{ask(hashed), ask(basic)}, []string{"", "Digest"}},
		"stale nonce":        {[]http.HandlerFunc{ask(hashed), ask(hashed + ", stale=true"), ok}, []string{"", "Digest", "Digest"}},
		"always stale":       {[]http.HandlerFunc{ask(hashed + ", stale=true")}, []string{"", "Digest", "Digest"}},
	} {
		site := sitetest.Serve(t, sitetest.Pages{"/": inTurn(tc.turns...)})
		get(t, loggedIn(t, site.URL, "secret"), site.URL)
		var sent []string
		for _, r := range site.Requests() {
			scheme, _, _ := strings.Cut(r.Header.Get("Authorization"), " ")
			sent = append(sent, scheme)
		}
		if !slices.Equal(sent, tc.sent) {
			t.Errorf("%s: sent %q, want %q", name, sent, tc.sent)
		}
	}
}

func TestSessionDigestCountsItsNonce(t *testing.T) {
	site := sitetest.Serve(t, sitetest.Pages{"/": inTurn(ask(`Digest realm="r", nonce="n", qop="auth", algorithm=MD5-sess`), answer(http.StatusOK))})
	c := loggedIn(t, site.URL, "secret")
	for _, count := range []string{"00000001", "00000002"} {
		get(t, c, site.URL)
		got, err := digest.ParseCredentials(lastHeader(site).Get("Authorization"))
		if err != nil {
			t.Fatal(err)
		}
		want := md5Hex(md5Hex(md5Hex("ann:r:secret"), "n", got.Cnonce), "n", count, got.Cnonce, "auth", md5Hex("GET:/"))
		if got.Response != want || got.Algorithm != "MD5-sess" {
			t.Errorf("got %+v, want response %s", got, want)
		}
	}
}
