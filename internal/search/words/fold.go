package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns a word without case, width and accents: Größe becomes grosse. Its steps are: cut to [MaxLetters];
// NFKD; lower case; leave out [Tables.Dropped] (but for the breve of й, a letter of its own) and ASCII that no term
// may hold; replace [Tables.Letters]; NFC. A word of which nothing is left folds to "_".
func Fold(word string) string {
	word = clip(word)
	if isPlain(word) {
		return strings.ToLower(word)
	}
	out := make([]byte, 0, len(word))
	var last rune
	for _, r := range norm.NFKD.String(word) {
		r = unicode.ToLower(r)
		switch {
		case r < utf8.RuneSelf:
			if isTermByte(byte(r)) {
				out = append(out, byte(r))
			}
		case within(dropped, r) && (last != 'и' || r != breve):
		case letters[r] != "":
			out = append(out, letters[r]...)
		default:
			out = utf8.AppendRune(out, r)
		}
		last = r
	}
	if len(out) == 0 {
		return "_"
	}
	return norm.NFC.String(string(out))
}

const breve = '\u0306'

// Alt returns the fold of a word with its [Tables.Digraphs] spelled out (Müller: mueller), or "" if it has none.
func Alt(word string) string {
	if word = clip(word); isASCII(word) {
		return ""
	}
	lower := strings.ToLower(norm.NFKC.String(word))
	var spelled strings.Builder
	for _, r := range lower {
		if two, ok := digraphs[r]; ok {
			spelled.WriteString(two)
		} else {
			spelled.WriteRune(r)
		}
	}
	if spelled.String() == lower {
		return ""
	}
	return Fold(spelled.String())
}

// contract drops each e that may stand for an umlaut's dots. It is for German alone: elsewhere guests would be gusts.
func contract(fold string) string {
	var out []byte
	from := 0
	for i := 1; i < len(fold)-1; i++ {
		if fold[i] != 'e' {
			continue
		}
		if c := fold[i-1]; c == 'a' || c == 'o' || c == 'u' && (i == 1 || strings.IndexByte("aeq", fold[i-2]) < 0) {
			out = append(out, fold[from:i]...)
			from = i + 1
		}
	}
	if from == 0 {
		return fold
	}
	return string(append(out, fold[from:]...))
}

func clip(word string) string {
	if len(word) <= MaxLetters {
		return word
	}
	count := 0
	for at := range word {
		if count++; count > MaxLetters {
			return word[:at]
		}
	}
	return word
}

func isTermByte(c byte) bool { return isWordByte(c) || c == '+' || c == '#' }

func isPlain(s string) bool {
	for i := range len(s) {
		if !isTermByte(s[i]) {
			return false
		}
	}
	return true
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
