package guides

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/browsertest"
	"github.com/crawlgauge/crawlgauge/internal/demosite"
)

func TestFirstAudit(t *testing.T) {
	w := newWorld(t, "first-audit.md")
	w.handle("https://example.com", demosite.Handler())
	w.serve("https://example.org", pages{"/": {Title: "Another site", Links: []string{"/missing"}}})
	w.serving("crawlgauge serve", func(origin string) {
		t.Run("web app", func(t *testing.T) { auditInBrowser(t, origin) })
	})
	muted := func() { w.wantText(w.run("crawlgauge audit latest:example.com"), "1 muted") }
	w.before("--previous", muted)
	w.follow()
	muted()
	w.wantText(w.read("audit.html"), "Spring audit", "Your agency", "/stockists/")
}

// auditInBrowser chooses what the guide sets in bold, in its order.
func auditInBrowser(t *testing.T, origin string) {
	guide, err := os.ReadFile(guidesDir + "/first-audit.md")
	if err != nil {
		t.Fatal(err)
	}
	var labels []string
	for _, m := range regexp.MustCompile(`\*\*(.+?)\*\*`).FindAllStringSubmatch(string(guide), -1) {
		labels = append(labels, m[1])
	}
	if len(labels) != 5 {
		t.Fatalf("the guide's steps are now %q", labels)
	}
	tab := browsertest.Open(t, origin)
	tab.Visit(t, "/")
	tab.Expect(t, `document.querySelector("main").innerText.includes("example.com")`, "true")
	tab.Follow(t, labels[0])
	tab.Fill(t, "#url", "example.org")
	tab.Follow(t, labels[1])
	tab.Follow(t, labels[2])
	tab.Await(t, `location.pathname.startsWith("/crawls/")`)
	if name, report := tab.Download(t, labels[3]); !strings.Contains(report, "example.org/missing") {
		t.Errorf("%s lacks the broken link", name)
	}
	tab.Follow(t, labels[4])
	tab.ExpectQuiet(t)
}
