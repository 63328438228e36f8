// Package termtext makes text safe and tidy for a terminal. What a site wrote can then neither move the
// cursor nor reorder the line it stands in.
package termtext

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Steers reports whether a terminal would act on a character instead of showing it.
func Steers(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' ||
		r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

// Clean returns text as one inert line: white space that steers becomes a space, anything else U+FFFD.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case !Steers(r):
			return r
		case unicode.IsSpace(r):
			return ' '
		default:
			return utf8.RuneError
		}
	}, text)
}

// JSON escapes the steering characters that encoding/json leaves as they are. The value stays the same.
func JSON(encoded []byte) []byte {
	raw := func(r rune) bool { return r > '~' && Steers(r) }
	if !bytes.ContainsFunc(encoded, raw) {
		return encoded
	}
	var out []byte
	for _, r := range string(encoded) {
		if raw(r) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

// Width returns the columns that clean text takes.
func Width(text string) int {
	if isPlain(text) {
		return len(text)
	}
	return uniseg.StringWidth(text)
}

// isPlain reports whether text is printable ASCII, where a byte is a column.
func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// Fit cleans text and cuts it to a width, with an ellipsis.
func Fit(text string, width int) string {
	if isPlain(text) && len(text) <= width {
		return text
	}
	text = Clean(text)
	// Combining marks take no column, so they are bounded by their bytes.
	const maxBytesPerColumn = 32
	if most := maxBytesPerColumn * max(width, 1); len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	if Width(text) <= width {
		return text
	}
	used, end := 0, 0
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		if used += graphemes.Width(); used >= width {
			break
		}
		_, end = graphemes.Positions()
	}
	return text[:end] + "…"
}

// Wrap cleans text and breaks it at spaces into lines of a width. A longer word, such as a URL, stays whole.
func Wrap(text string, width int) []string {
	var lines []string
	for _, word := range strings.Fields(Clean(text)) {
		if last := len(lines) - 1; last >= 0 && Width(lines[last])+1+Width(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
