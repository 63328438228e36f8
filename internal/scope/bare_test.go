package scope_test

import (
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const bareOrigin weburl.URL = "https://shop.test"

func TestWithoutSession(t *testing.T) {
	for target, want := range map[weburl.URL]weburl.URL{
		"/a?PHPSESSID=1f":                    "/a",
		"/a?sid=0123456789abcdef&q=a%20b&p=": "/a?q=a%20b&p=",
		"/a;jsessionid=2E?sid=42":            "/a?sid=42",
		"/(S(abc123))/a":                     "/a",
	} {
		if got := scope.WithoutSession(bareOrigin + target); got != bareOrigin+want {
			t.Errorf("%s gives %s, want %s", target, got, want)
		}
	}
}

func TestWithoutReturn(t *testing.T) {
	for _, c := range []struct {
		target, bare weburl.URL
		holder       string
	}{
		{"/customer/account/login/referer/aHR0cA~~/", "/customer/account/login/", "/referer/"},
		{"/sendfriend/uenc/aHR0cA,,/id/7/", "/sendfriend/id/7/", "/uenc/"},
		{"/wp-login.php?redirect_to=%2Fa&reauth=1", "/wp-login.php?reauth=1", "redirect_to"},
		{"/login?ReturnUrl=a", "/login", "ReturnUrl"},
		{"/login?back=https%3A%2F%2Fshop.test%2Fa", "/login", "back"},
		{"/shirts?back=open&next=2", "/shirts?back=open&next=2", ""},
		{"/docs/referer/", "/docs/referer/", ""},
	} {
		if bare, holder := scope.WithoutReturn(bareOrigin + c.target); bare != bareOrigin+c.bare || holder != c.holder {
			t.Errorf("%s gives %s and %q, want %s and %q", c.target, bare, holder, c.bare, c.holder)
		}
	}
}
