package web

import (
	"flag"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite testdata/promise.txt")

// routeList notes each route as its path and then its method.
type routeList []string

func (l *routeList) Handle(pattern string, _ http.Handler) {
	words := strings.Fields(pattern)
	slices.Reverse(words)
	*l = append(*l, strings.Join(words, " ")+"\n")
}

// TestRoutesArePinned guards bookmarks, links in messages and proxies' rules. Lines may only be added.
func TestRoutesArePinned(t *testing.T) {
	const path = "testdata/promise.txt"
	s, routes := start(t, Access{Password: password}), routeList{HealthPath + " GET\n"}
	s.guard.routes(&routes, Options{API: http.NotFoundHandler(), Metrics: http.NotFoundHandler()})
	slices.Sort(routes)
	got := strings.Join(routes, "")
	if *update {
		s.must(os.WriteFile(path, []byte(got), 0o600))
	}
	want, err := os.ReadFile(path)
	s.must(err)
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("routes may only be added; if that is all, run this test with -update:\n%s", diff)
	}
}
