package fetch

import (
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestAPagesRequestKeepsItsBodyAndTheCrawlersIdentity(t *testing.T) {
	echo := func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Set-Cookie", "token=secret")
		fmt.Fprintf(w, "%s %s", r.Method, body)
		for _, name := range []string{"User-Agent", "Accept", "Cookie", "Sec-Ch-Ua", "X-Broken"} {
			fmt.Fprintf(w, "|%s", r.Header.Get(name))
		}
	}
	bothProtocols(t, sitetest.Pages{"/": {Handler: echo}}, func(t *testing.T, site *sitetest.Site) {
		s := setupFor(t, site.URL)
		s.Cookies = []*http.Cookie{{Name: "a", Value: "given"}, {Name: "b", Value: "given"}}
		sent := 0
		r := do(t, start(t, s, Network{}), Request{URL: s.Site, Own: true, Browser: &BrowserRequest{
			Method: http.MethodPost, Body: []byte("{}"), Sent: func() { sent++ },
			Header: http.Header{"user-agent": {"Chrome"}, "Accept": {"*/*"}, "Cookie": {"a=set"}, "Sec-Ch-Ua": {"Chrome"}, "X-Broken": {"a\nb"}},
		}})
		wantBody(t, r, "POST {}|tester|*/*|a=set; b=given||")
		if stored, shown := r.Header.Get("Set-Cookie"), r.BrowserHeader().Get("Set-Cookie"); stored != "token" || shown != "token=secret" || sent != 1 {
			t.Errorf("stored the cookie %q, showed %q, and told of %d tries", stored, shown, sent)
		}
	})
}
