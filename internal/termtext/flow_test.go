package termtext_test

import (
	"strings"
	"testing"

	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

func TestAFlowWrapsByWhatIsSeenAndKeepsItsStyles(t *testing.T) {
	p := &tt.Printer{Colour: true, Width: 22}
	p.Flow(2, tt.Text("All our ("), tt.Styled(tt.Bold, "red shoes"), tt.Text(") are  on sale \x1b[2J"))
	var out strings.Builder
	if _, err := p.WriteTo(&out); err != nil {
		t.Fatal(err)
	}
	want := "  All our (\x1b[1mred\x1b[0m \x1b[1mshoes\x1b[0m)\n  are on sale " + strings.TrimSpace(tt.Clean("\x1b[2J")) + "\n"
	if out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
