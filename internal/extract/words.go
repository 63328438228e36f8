package extract

import (
	"unicode"
	"unicode/utf8"
)

// What an ASCII character does to a word.
const (
	startsWord = 1 << iota // a letter or digit
	keepsWord              // anything but a space
)

// wordBytes is a constant table.
var wordBytes = func() (table [utf8.RuneSelf]uint8) {
	for c := '!'; c < utf8.RuneSelf; c++ {
		table[c] = keepsWord
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			table[c] |= startsWord
		}
	}
	return table
}()

// countWords counts the stretches between spaces that hold a letter or a digit, so a lone dash is no word.
func countWords(text []byte) int {
	words, inWord := 0, 0
	for i := 0; i < len(text); {
		var does uint8
		if c := text[i]; c < utf8.RuneSelf {
			does = wordBytes[c]
			i++
		} else {
			r, size := utf8.DecodeRune(text[i:])
			i += size
			switch {
			case unicode.IsSpace(r):
			case !unicode.IsLetter(r) && !unicode.IsDigit(r):
				does = keepsWord
			case isUnspaced(r):
				words++
			default:
				does = keepsWord | startsWord
			}
		}
		starts := int(does & startsWord)
		words += starts &^ inWord
		inWord = inWord&int(does>>1) | starts
	}
	return words
}

// isUnspaced reports whether a letter belongs to a script written without spaces between words.
func isUnspaced(r rune) bool {
	const firstUnspaced = 0x0E00 // Thai
	return r >= firstUnspaced && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}
