package fetch

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestSecretsGoOnlyToTheSiteAndNeverInTheClear(t *testing.T) {
	pages := sitetest.Pages{"/": {Handler: ask(`Basic realm="r"`)}}
	secure, plain, internet := sitetest.ServeTLS(t, pages), sitetest.Serve(t, pages), sitetest.NewInternet()
	internet.Add("shop.test:443", "203.0.113.1", secure)
	internet.Add("shop.test:80", "203.0.113.1", plain)
	internet.Add("other.test:443", "203.0.113.1", secure)
	s := setupFor(t, "https://shop.test")
	s.User, s.Password, s.Cookies = "a", "b", []*http.Cookie{{Name: "session", Value: "1"}}
	s.Headers = http.Header{"X-Token": {"t"}, "Accept-Language": {"de"}, "Cookie": {"raw=2"}}
	c := start(t, s, via(internet))
	for _, tc := range []struct {
		url  string
		own  bool
		site *sitetest.Site
		want []string
	}{
		{"https://shop.test", true, secure, []string{"Basic YTpi", "raw=2; session=1", "t", "de"}},
		{"http://shop.test", true, plain, []string{"", "", "", "de"}},
		{"https://other.test", false, secure, []string{"", "", "", ""}},
		{"https://shop.test", false, secure, []string{"", "", "", ""}},
	} {
		do(t, c, Request{URL: parse(t, tc.url), Own: tc.own})
		h := lastHeader(tc.site)
		if got := []string{h.Get("Authorization"), h.Get("Cookie"), h.Get("X-Token"), h.Get("Accept-Language")}; !slices.Equal(got, tc.want) {
			t.Errorf("%s: sent %q, want %q", tc.url, got, tc.want)
		}
	}
}

func TestStoredHeadersHoldNoSecret(t *testing.T) {
	site := sitetest.Serve(t, sitetest.Pages{"/": {Redirect: "https://ann:secret@shop.test/@me", Header: http.Header{
		"Set-Cookie": {"id=secret; Path=/", "secret; a=b"}, "X-Token": {"secret"}, "Authorization": {"secret"}, "X-Robots-Tag": {"noindex"},
	}}})
	s := setupFor(t, site.URL)
	s.Headers = http.Header{"X-Token": {"secret"}}
	r := get(t, start(t, s, Network{}), site.URL)
	if stored := fmt.Sprint(r.Response); strings.Contains(stored, "secret") {
		t.Errorf("stored %s", stored)
	}
	if h := r.Header; h.Get("Set-Cookie") != "id" || h.Get("X-Robots-Tag") != "noindex" || h.Get("Location") != "https://shop.test/@me" {
		t.Errorf("stored %v", h)
	}
}

// cookieSite sets the cookies in the query of /set, and answers everything with the cookies it got.
func cookieSite(t *testing.T) *sitetest.Site {
	return sitetest.Serve(t, sitetest.Pages{"*": {Handler: func(w http.ResponseWriter, r *http.Request) {
		w.Header()["Set-Cookie"] = r.URL.Query()["c"]
		write(w, r.Header.Get("Cookie"))
	}}})
}

func TestCookiesLastOneChain(t *testing.T) {
	site, internet := cookieSite(t), sitetest.NewInternet()
	for _, host := range []string{"shop.test:80", "www.shop.test:80", "other.test:80"} {
		internet.Add(host, "203.0.113.1", site)
	}
	s := setupFor(t, "http://shop.test")
	s.Cookies = []*http.Cookie{{Name: "id", Value: "given"}}
	c := start(t, s, via(internet))
	first := get(t, c, `http://shop.test/set?c=id=set&c=cart[0]={"a":"b c"}%3BDomain=shop.test&c=wide=1%3BDomain=test`)
	if wantBody(t, first, "id=given"); !first.SetCookie {
		t.Error("SetCookie is false")
	}
	for host, want := range map[string]string{"shop.test": `id=set; cart[0]={"a":"b c"}`, "www.shop.test": `cart[0]={"a":"b c"}`, "other.test": ""} {
		r := do(t, c, Request{URL: parse(t, "http://"+host), Own: host == "shop.test", Jar: first.Jar})
		if wantBody(t, r, want); r.SetCookie || r.Jar != first.Jar {
			t.Errorf("%s: got %+v", host, r)
		}
	}
	wantBody(t, get(t, c, "http://shop.test"), "id=given")
}

func TestKeptCookiesLastTheCrawlWithinALimit(t *testing.T) {
	site := cookieSite(t)
	s := setupFor(t, site.URL)
	s.KeepCookies = true
	c := start(t, s, Network{})
	get(t, c, site.URL+"/set?c=session=1")
	wantBody(t, get(t, c, site.URL), "session=1")
	wantBody(t, do(t, c, Request{URL: s.Site}), "")
	for i := range maxCookies + 20 {
		get(t, c, fmt.Sprintf("%s/set?c=seen%d=1", site.URL, i))
	}
	get(t, c, site.URL+"/set?c=session=2&c=seen0=%3BMax-Age=0&c=late=1")
	sent := strings.Split(string(get(t, c, site.URL).Body), "; ")
	if len(sent) != maxCookies || sent[0] != "session=2" || sent[1] != "seen1=1" || sent[maxCookies-1] != "late=1" {
		t.Errorf("sent %d cookies: %v", len(sent), sent)
	}
}
