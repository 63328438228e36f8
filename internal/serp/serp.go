// Package serp estimates how many pixels a text takes in a desktop search result, which is set in Arial.
package serp

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// The font sizes in pixels. At these, 60 characters of English take about 561 px and 155 about 985 px.
const (
	titleSize       = 20
	descriptionSize = 14
)

// Widths are in thousandths of an em.
const (
	em = 1000
	// usual is the width of a digit and of most Latin small letters. It stands in for scripts that Arial lacks.
	usual = 556
	// joined is about what an Arabic letter takes inside a word.
	joined = 400
)

// TitleWidth returns the pixels that a text takes as the title of a result.
func TitleWidth(text string) int { return pixels(text, titleSize) }

// DescriptionWidth returns the pixels that a text takes as the snippet of a result, on one line.
func DescriptionWidth(text string) int { return pixels(text, descriptionSize) }

func pixels(text string, size int) int {
	total := 0
	for _, r := range text {
		total += advance(r)
	}
	return (total*size + em/2) / em
}

func advance(r rune) int {
	if r > unicode.MaxASCII && unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	if w := measured(r); w > 0 {
		return w
	}
	switch kind := width.LookupRune(r).Kind(); {
	case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
		return em
	case unicode.IsSpace(r):
		return measured(' ')
	case unicode.IsControl(r):
		return 0
	case unicode.Is(unicode.Arabic, r):
		return joined
	}
	// An accented letter is as wide as the bare one.
	bare, _ := utf8.DecodeRune(norm.NFD.PropertiesString(string(r)).Decomposition())
	if w := measured(bare); w > 0 {
		return w
	}
	return usual
}

func measured(r rune) int {
	for i := range blocks {
		if b := &blocks[i]; r >= b.first && int(r-b.first) < len(b.widths) {
			return int(b.widths[r-b.first])
		}
	}
	return 0
}
