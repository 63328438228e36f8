package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Joined returns the compounds of a text as they are typed without their punctuation: email for e-mail, dont for
// don't, AB1234 for AB-123.4. Like [Form.Parts], they should find the page too. Start and End span the compound.
//
// Hyphens and apostrophes join, and so do a dot and a slash beside a digit. Numbers stay apart: 1.5 is not 15.
func Joined(text string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		var last Word
		var compound []byte
		start := 0
		flush := func() bool {
			if len(compound) == 0 {
				return true
			}
			joined := string(compound)
			compound = compound[:0]
			return len(joined) > MaxLetters || !strings.ContainsFunc(joined, unicode.IsLetter) ||
				yield(Word{Text: joined, Start: start, End: last.End})
		}
		for word := range Split(text) {
			if joins(text, last, word) {
				if len(compound) == 0 {
					compound, start = append(compound, last.Text...), last.Start
				}
				compound = append(compound, word.Text...)
			} else if len(compound) > 0 && !flush() {
				return
			}
			last = word
		}
		flush()
	}
}

func joins(text string, left, right Word) bool {
	if left.Text == "" || left.Unspaced || right.Unspaced || text[left.End] == ' ' {
		return false
	}
	r, size := utf8.DecodeRuneInString(text[left.End:])
	if left.End+size != right.Start {
		return false
	}
	switch r {
	case '-', '‐', '‑', '\'', '’', '´', modifierApostrophe, '·':
		return true
	case '.', '/':
		return text[left.End-1]-'0' < 10 || text[right.Start]-'0' < 10
	}
	return false
}
