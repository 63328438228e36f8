package termtext

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
)

func TestTextCannotSteer(t *testing.T) {
	const hostile = "a\x1b[2J\u009b\r\n\u202e\xffb\u00e9\u200d"
	if got, want := Clean(hostile), "a\ufffd[2J\ufffd  \ufffd\ufffdb\u00e9\u200d"; got != want {
		t.Errorf("Clean gave %q, want %q", got, want)
	}
	valid := strings.ToValidUTF8(hostile, "") + "\x7f"
	encoded, _ := json.Marshal(valid)
	var back string
	if safe := JSON(encoded); strings.ContainsFunc(string(safe), Steers) || json.Unmarshal(safe, &back) != nil || back != valid {
		t.Errorf("JSON gave %q", safe)
	}
}

func TestFitCountsColumns(t *testing.T) {
	for text, want := range map[string]string{"short": "short", "longer": "long…", "日本語の靴": "日本…", "e\u0301e\u0301e\u0301": "e\u0301e\u0301e\u0301"} {
		if got := Fit(text, 5); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestFitBoundsCombiningMarks(t *testing.T) {
	if got := Fit("e"+strings.Repeat("\u0301", 5000), 5); len(got) > 200 || !strings.HasSuffix(got, "…") {
		t.Errorf("got %d bytes", len(got))
	}
}

func TestLayout(t *testing.T) {
	p := &Printer{Width: 80}
	p.Bars([]Bar{{Label: "靴", Value: 4800, Style: Red}, {Label: "few", Value: 1, Note: "a\x1b"}, {Label: "none"}})
	p.Width = 24
	p.Bars([]Bar{{Label: "a", Value: 1, Note: "a note that is too long"}})
	p.Paragraph(2, Bold, "one two three four five https://a.example/stays/whole")
	p.Colour = true
	p.Line(Styled(Red, "\x1b[0m"))
	var out strings.Builder
	if _, err := p.WriteTo(&out); err != nil {
		t.Fatal(err)
	}
	want := "  靴    4,800  " + strings.Repeat("█", 24) + "\n  few       1  ▏" + strings.Repeat(" ", 25) + "a\ufffd\n  none      0\n" +
		"  a  1  ███████  a note …\n  one two three four\n  five\n  https://a.example/stays/whole\n\x1b[31m\ufffd[0m\x1b[0m\n"
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

func TestDurations(t *testing.T) {
	for d, want := range map[time.Duration]string{
		1234 * time.Microsecond: "1.2 ms", 250 * time.Millisecond: "250 ms", 1500 * time.Millisecond: "1.5 s",
		125 * time.Second: "2 min 5 s", 3*time.Hour + 61*time.Second: "3 h 1 min",
	} {
		if got := Duration(d); got != want {
			t.Errorf("%v gave %q, want %q", d, got, want)
		}
	}
}
