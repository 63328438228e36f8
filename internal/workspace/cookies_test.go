package workspace_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// gated is a page for visitors with a cookie, which sends the others on.
func gated(without string, setsIt bool) sitetest.Page {
	return sitetest.Page{Handler: func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("ok"); err == nil {
			w.Header().Set("Content-Type", "text/html")
			_, _ = w.Write([]byte(`<title>In</title><a href="/inside">x</a>`))
			return
		}
		if setsIt {
			w.Header().Set("Set-Cookie", "ok=1; Path=/")
		}
		http.Redirect(w, r, without, http.StatusFound)
	}}
}

func setsCookie(to string) sitetest.Page {
	return sitetest.Page{Redirect: to, Status: http.StatusFound, Header: http.Header{"Set-Cookie": {"ok=1; Path=/"}}}
}

const titlesAndFlags = "SELECT url, status, level, title, flags FROM pages ORDER BY url"

func TestCookiesLastOneRedirectChain(t *testing.T) {
	site, l := serve(t, sitetest.Pages{"/": links("/enter"), "/enter": setsCookie("/club"), "/club": gated("/", false), "/inside": {}})
	l.crawl().want(titlesAndFlags, "/ 200 0 - []", "/club 200 1 In []", "/enter 302 1 - []", "/inside 200 2 - []")
	for _, r := range site.Requests() {
		if got := r.Header.Get("Cookie"); (got != "") != (r.Target == "/club") {
			t.Errorf("%s was sent the cookies %q", r.Target, got)
		}
	}
}

func TestACookieGateIsPassedAndFlagged(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		pages sitetest.Pages
		want  []string
	}{
		"a page that redirects to itself": {
			sitetest.Pages{"/": links("/a"), "/a": gated("/a", true)},
			[]string{"/ 200 0 - []", `/a 200 1 In ["needs-cookie"]`, "/inside 404 2 - []"},
		},
		"a gate that redirects back": {
			sitetest.Pages{"/": links("/a"), "/a": gated("/gate", false), "/gate": setsCookie("/a")},
			[]string{"/ 200 0 - []", `/a 200 1 In ["needs-cookie"]`, "/gate 302 1 - []", "/inside 404 2 - []"},
		},
		"a gate before the entry page": {
			sitetest.Pages{"/": gated("/gate", false), "/gate": setsCookie("/")},
			[]string{`/ 200 0 In ["needs-cookie"]`, "/gate 302 0 - []", "/inside 404 1 - []"},
		},
		"a loop that no cookie ends": {
			sitetest.Pages{"/": links("/a"), "/a": setsCookie("/b"), "/b": setsCookie("/a")},
			[]string{"/ 200 0 - []", "/a 302 1 - []", "/b 302 1 - []"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, l := serve(t, c.pages)
			l.crawl().want(titlesAndFlags, c.want...)
		})
	}
}

func TestAChainStoppedWithItsCookiesIsRequestedAgain(t *testing.T) {
	site, l := serve(t, sitetest.Pages{"/": links("/enter"), "/enter": setsCookie("/club"), "/club": gated("/", false), "/inside": {}})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	site.OnRequest(func(r sitetest.Request) {
		if r.Target == "/club" && ctx.Err() == nil {
			stop()
			panic(http.ErrAbortHandler)
		}
	})
	if err := l.try(ctx); err != nil {
		t.Fatal(err)
	}
	l.wantEnding(store.Interrupted)
	l.resume(t.Context()).want(titlesAndFlags, "/ 200 0 - []", "/club 200 1 In []", "/enter 302 1 - []", "/inside 200 2 - []")
}
