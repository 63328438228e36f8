package guides

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/demosite"
	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/servertest"
)

func TestBotLoad(t *testing.T) {
	w := newWorld(t, "bot-load.md")
	shop, week, config := demosite.Handler(), string(demosite.Log(time.Now())), w.block("nginx")
	w.handle("https://example.com", shop)
	w.write("logs/access.log", week)

	var live *servertest.Web
	w.before("robots test", func() {
		live = w.nginxBefore(shop, strings.ReplaceAll(config, "/etc/nginx/crawlgauge", filepath.Join(w.dir, "server")))
		w.forward("https://example.com", live.URL)
	})
	w.before("logs logs-after/", func() { w.comeAgain(live, week) })

	var before int
	w.after("logs logs/", func(output string) { before = w.number(output, `parameters take (\d+)%`) })
	w.after("logs logs-after/", func(output string) {
		// The log is nginx's own, so it also holds the second crawl.
		w.wantText(output, "requests by crawlgauge itself")
		if after := w.number(output, `parameters take (\d+)%`); after > before/2 {
			t.Errorf("parameters took %d%% of the bots' load, and still take %d%%", before, after)
		}
	})
	w.after("--logs logs-after/", func(output string) {
		if _, blocked, _ := strings.Cut(output, "Already blocked:"); !strings.Contains(blocked, "?color=") {
			t.Error("the advice does not know that ?color= is blocked")
		}
		if strings.Contains(output, "without a visit") {
			t.Error("the advice has a note on visits, which it does not list")
		}
	})
	w.follow()
	w.wantText(w.read("before.txt"), "https://example.com/tents/")
}

// nginxBefore puts nginx in front of a shop, with the reader's robots.txt and the lines of an http block with one server.
func (w *world) nginxBefore(shop http.Handler, config string) *servertest.Web {
	backend := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		r.TLS = &tls.ConnectionState{} // for https in its canonicals
		shop.ServeHTTP(out, r)
	}))
	w.Cleanup(backend.Close)
	parts := regexp.MustCompile(`(?s)^http \{(.*)server \{(.*?)\}`).FindStringSubmatch(config)
	if parts == nil {
		w.Fatalf("no server in an http block:\n%s", config)
	}
	w.write("logs-after/access.log", "")
	// Config stands in the server block: this leaves it, and opens a map for the block's closing brace.
	return servertest.Nginx(w.TB, servertest.Site{Root: w.dir, Config: fmt.Sprintf(`access_log %q combined;
		location = /robots.txt {}
		location / { proxy_pass %s; proxy_set_header Host $host; }
		%s } %s map $host $unused {`, filepath.Join(w.dir, "logs-after/access.log"), backend.URL, parts[2], parts[1])})
}

// comeAgain has the bots of a log send some of their requests once more. All but Bytespider obey the new robots.txt.
func (w *world) comeAgain(live *servertest.Web, log string) {
	const every = 25
	rules, client := robots.Parse([]byte(w.read("robots.txt"))).For("*"), &http.Transport{}
	defer client.CloseIdleConnections()
	refused := 0
	for i, line := range regexp.MustCompile(`"GET (\S+) .* "(Mozilla/5.0 \(compatible; .*)"`).FindAllStringSubmatch(log, -1) {
		target, agent := line[1], line[2]
		rude := strings.Contains(agent, "Bytespider")
		if i%every != 0 || !rude && !rules.Check(target).Allowed || rude && refused == 5 {
			continue
		}
		request, err := http.NewRequestWithContext(w.Context(), http.MethodGet, live.URL+target, nil)
		w.must(err)
		request.Host = "example.com"
		request.Header.Set("User-Agent", agent)
		response, err := client.RoundTrip(request)
		w.must(err)
		w.must(response.Body.Close())
		if rude {
			refused++
		}
		if rude != (response.StatusCode == http.StatusForbidden) {
			w.Errorf("%s got %d for %s", agent, response.StatusCode, target)
		}
	}
	if refused == 0 {
		w.Error("Bytespider never came")
	}
}

// number returns what a pattern's group finds in a text.
func (w *world) number(text, pattern string) int {
	w.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		w.Fatalf("no %s in:\n%s", pattern, text)
	}
	n, err := strconv.Atoi(found[1])
	w.must(err)
	return n
}
