// Package highlight cuts a result's texts at their marks, for screens and terminals.
package highlight

import (
	"unicode/utf16"

	"github.com/crawlgauge/crawlgauge/internal/search"
)

// Piece is a stretch of plain text.
type Piece struct {
	Text   string
	Marked bool
}

// Pieces returns stretches that together are the text. None is empty.
func Pieces(text string, marks []search.Mark) []Piece {
	var pieces []Piece
	units, from := utf16.Encode([]rune(text)), 0
	cut := func(to int, marked bool) {
		if to = min(to, len(units)); to > from {
			pieces, from = append(pieces, Piece{string(utf16.Decode(units[from:to])), marked}), to
		}
	}
	for _, m := range marks {
		cut(m.Start, false)
		cut(m.End, true)
	}
	cut(len(units), false)
	return pieces
}
