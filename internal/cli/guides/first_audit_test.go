package guides

import (
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/demosite"
)

func TestFirstAudit(t *testing.T) {
	w := newWorld(t, "first-audit.md")
	w.handle("https://example.com", demosite.Handler())
	w.follow()
	w.wantText(w.read("report.html"), "/stockists/")
}
