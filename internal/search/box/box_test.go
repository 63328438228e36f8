package box

import (
	"strings"
	"testing"
)

func TestTheScriptIsSmall(t *testing.T) {
	if size := len(Script("")); size > 20_000 {
		t.Errorf("the box has %d bytes", size)
	}
}

func TestOnlyCommentsAndIndentationAreLeftOut(t *testing.T) {
	got := bare("// a\n/**\n * b\n */\n  /** @type {T} */ (x).y();\n\n\tf(\"//c\", /* d */ 2\n * 3); // e")
	if want := "(x).y();\nf(\"//c\", /* d */ 2\n* 3); // e\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryLanguageHasEveryLabel(t *testing.T) {
	languages := 0
	for line := range strings.Lines(asset("labels.js")) {
		labels := strings.Split(line, "|")
		if !strings.HasSuffix(line, "\",\n") {
			continue
		}
		languages++
		if len(labels) != 12 || !strings.Contains(labels[1], "#") || !strings.Contains(labels[2], "#") || !strings.Contains(labels[3], "#") {
			t.Errorf("labels are missing or out of order: %s", line)
		}
	}
	if languages < 5 {
		t.Errorf("only %d languages were found", languages)
	}
}

func TestTheSitesNameIsText(t *testing.T) {
	if page := string(Page("<b>&")); strings.Contains(page, "<b>") || !strings.Contains(page, "<h1>Search &lt;b&gt;&amp;</h1>") {
		t.Error(page)
	}
}
