package highlight_test

import (
	"slices"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/highlight"
)

func TestMarksCountAsJavaScriptDoes(t *testing.T) {
	got := highlight.Pieces("👟 Größe 42", []search.Mark{{Start: 3, End: 8}, {Start: 9, End: 99}})
	want := []highlight.Piece{{Text: "👟 "}, {Text: "Größe", Marked: true}, {Text: " "}, {Text: "42", Marked: true}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
