package extract

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// countWords counts the stretches between spaces that hold a letter or a digit, so a lone dash is no word.
func countWords(text []byte) int {
	words := 0
	var inWord uint64 // 1 while in a stretch that counts; it is counted at its end
	for len(text) > 0 {
		for ; len(text) > lanes && loadLanes(text)&laneTops == 0; text = text[lanes:] {
			word := loadLanes(text)
			stretches := lanesFrom(word, '!') >> 7 * 0xFF
			counting := lanesBetween(word|0x20*eachLane, 'a', 'z') | lanesBetween(word, '0', '9')
			// Adding to a run of ones carries a single bit into the space after it.
			var sum uint64
			sum, inWord = bits.Add64(stretches, counting&stretches, inWord)
			words += int(sum &^ stretches * eachLane >> 56) // The top lane gets the sum of all.
		}
		r, size := utf8.DecodeRune(text)
		text = text[size:]
		switch {
		case r <= ' ' || unicode.IsSpace(r):
			words, inWord = words+int(inWord), 0
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
		case isUnspaced(r):
			words, inWord = words+int(inWord)+1, 0
		default:
			inWord = 1
		}
	}
	return words + int(inWord)
}

// isUnspaced reports whether a letter belongs to a script written without spaces between words.
func isUnspaced(r rune) bool {
	const firstUnspaced = 0x0E00 // Thai
	return r >= firstUnspaced && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}
