package guides

import (
	"net/http"
	"net/http/httputil"
	"regexp"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestStaging(t *testing.T) {
	const production, rules, password = "https://www.example.com", "User-agent: *\nDisallow: /cart\n", "open-sesame"
	shop := func() pages {
		p := pages{"/robots.txt": {Raw: rules}}
		for path, title := range map[string]string{"/": "Outdoor shop", "/boots/": "Boots", "/stoves/": "Stoves", "/tents/": "Tents for every season"} {
			p[path] = page{
				Title: title, Head: `<link rel="canonical" href="` + production + path + `">`,
				Links: []string{"/", "/boots/", "/stoves/", production + "/tents/", "/cart", "/broken-for-years"},
			}
		}
		return p
	}
	w := newWorld(t, "staging.md")
	w.serve(production, shop())
	w.write("public/robots.txt", rules)
	w.setenv("CRAWLGAUGE_PASSWORD", password)

	next := shop()
	boots, stoves, tents := next["/boots/"], next["/stoves/"], next["/tents/"]
	boots.Body, stoves.Header, tents.Title = `<a href="/size-guide">Sizes</a>`, http.Header{"X-Robots-Tag": {"noindex"}}, "Tents"
	next["/robots.txt"], next["/boots/"], next["/stoves/"], next["/tents/"] = page{Raw: "User-agent: *\nDisallow: /\n"}, boots, stoves, tents
	staging := sitetest.Serve(t, next)
	behindLogin := httputil.NewSingleHostReverseProxy(w.parse(staging.URL))
	w.handle("https://staging.example.com", http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if user, given, _ := r.BasicAuth(); user != "preview" || given != password {
			rw.Header().Set("WWW-Authenticate", `Basic realm="staging"`)
			rw.WriteHeader(http.StatusUnauthorized)
			return
		}
		behindLogin.ServeHTTP(rw, r)
	}))
	job := regexp.MustCompile(`(?s)env:\s+(\w+): \$\{\{ secrets.*run: \|\n(.*?)\n- .*path: (\S+)`).FindStringSubmatch(w.block("yaml"))
	if job == nil {
		t.Fatal("the pipeline lacks its secret, its commands or its artifact")
	}
	secret, steps, artifact := job[1], job[2], job[3]
	w.after("--baseline", func(output string) {
		if strings.Contains(output, "Warning") {
			t.Errorf("every build would have this warning:\n%s", output)
		}
	})
	w.follow()

	// GitHub runs a step with bash -e, in a fresh folder.
	pipeline := "set -e; rm production.crawl staging.crawl; unset CRAWLGAUGE_PASSWORD; export " + secret + "=" + password + "\n" + steps
	output, code := w.bash(pipeline, nil)
	if w.wantText(output, "::error title=Link to a page that is missing", "/size-guide"); code != 3 {
		t.Errorf("the pipeline's exit code is %d", code)
	}
	w.wantText(w.read(artifact), "/size-guide")
	staging.Set("/boots/", shop()["/boots/"])
	w.run(pipeline)
}
