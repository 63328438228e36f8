package projects_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func TestAnErrandThatPanicsFailsAlone(t *testing.T) {
	logged := make(chan error, 1)
	m, err := projects.Open(t.Context(), projects.Options{Workspace: &workspace.Workspace{Dir: t.TempDir()}, Log: func(err error) { logged <- err }})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = m.Close() }()
	_, err = projects.Soon(t.Context(), m, "shop.crawl", "levels", time.Minute, func(context.Context) (int, error) { panic("out of range") })
	if err == nil || !strings.Contains(err.Error(), "server's log") {
		t.Fatalf("the error is %v", err)
	}
	if details := (<-logged).Error(); !strings.Contains(details, "levels of shop.crawl: out of range") {
		t.Errorf("the log has %s", details)
	}
	if n, err := projects.Soon(t.Context(), m, "shop.crawl", "levels", time.Minute, func(context.Context) (int, error) { return 3, nil }); n != 3 || err != nil {
		t.Errorf("the next errand gave %d, %v", n, err)
	}
}
