package web

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/goldentest"
)

// methodsByPath notes routes.
type methodsByPath map[string][]string

func (m methodsByPath) Handle(pattern string, _ http.Handler) {
	at := strings.Index(pattern, "/")
	m[pattern[at:]] = append(m[pattern[at:]], cmp.Or(strings.TrimSpace(pattern[:at]), "any"))
}

// TestRoutesArePinned guards bookmarks, links in messages and proxies' rules.
func TestRoutesArePinned(t *testing.T) {
	routes := methodsByPath{HealthPath: {http.MethodGet}}
	start(t, Access{Password: password}).guard.routes(routes, Options{API: http.NotFoundHandler(), Metrics: http.NotFoundHandler()})
	var text strings.Builder
	for _, path := range slices.Sorted(maps.Keys(routes)) {
		fmt.Fprintf(&text, "%s: %s\n", path, strings.Join(slices.Sorted(slices.Values(routes[path])), " "))
	}
	goldentest.Grows(t, "testdata/promise.txt", text.String())
}
