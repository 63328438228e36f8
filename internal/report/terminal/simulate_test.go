package terminal_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/report/terminal"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func TestALongFilesIdleAllowLinesAreFolded(t *testing.T) {
	s := &advise.Simulation{Origins: []string{"https://shop.test"}, Rules: []advise.RuleEffect{
		{Rule: "Disallow: /misspelt", New: true}, {Rule: "Allow: /used", New: true, Decides: 1},
	}}
	for n := range 30 {
		s.Rules = append(s.Rules, advise.RuleEffect{Rule: fmt.Sprint("Allow: /advert", n), New: true})
	}
	var out strings.Builder
	p := &termtext.Printer{Width: 100}
	terminal.Simulation(p, s)
	if _, err := p.WriteTo(&out); err != nil {
		t.Fatal(err)
	}
	for part, want := range map[string]bool{"/misspelt": true, "/used": true, "30 Allow lines": true, "/advert": false} {
		if strings.Contains(out.String(), part) != want {
			t.Errorf("%q should be there: %t\n%s", part, want, &out)
		}
	}
}
