// Package words turns text into the terms of a search index.
//
// [Split] finds the words, [Fold] removes what a visitor does not bother to type, and an [Analyzer] adds the stem.
// A word is stemmed with its accents, because the stemmers need them, and the stem is folded afterwards. A word typed
// without accents may so have another stem. An index therefore keeps a vocabulary that leads from [Form.Fold] and
// [Form.Alt] to [Form.Term], and looks for the terms listed there as well as for the typed word's own [Stems].
//
// Folds and terms hold no ASCII but a-z, 0-9 and [TokenChars].
package words

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// TokenChars is the ASCII punctuation that a term may hold.
const TokenChars = "_+#"

// Word is a word as a text has it.
type Word struct {
	Text       string
	Start, End int // in bytes
	// Unspaced marks letters of a script without spaces. Each letter starts a word of two letters, so these words
	// overlap; the last of a run stands alone.
	Unspaced bool
}

// Split returns the words of a text: runs of letters, numbers and underscores with their marks. "++" after a word
// and "#" after a single letter belong to it. All else separates, so os.path, e-mail and 3.11 are two words each.
func Split(text string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for at := 0; ; {
			word, next := nextWord(text, at)
			if word.Text == "" || !yield(word) {
				return
			}
			at = next
		}
	}
}

// nextWord returns the first word at or after an offset, and where to look for the one after it.
func nextWord(text string, at int) (Word, int) {
	for at < len(text) {
		if c := text[at]; c < utf8.RuneSelf && !isWordByte(c) {
			at++
			continue
		}
		kind, size := classAt(text, at)
		switch kind {
		case spacedLetter:
			end := wordEnd(text, at+size)
			if end < len(text) && text[end] != ' ' {
				end += signs(text[at+size:end], text[end:])
			}
			return Word{Text: text[at:end], Start: at, End: end}, end
		case unspacedLetter:
			next := marksEnd(text, at+size)
			end := next
			if kind, size := classAt(text, next); kind == unspacedLetter {
				end = marksEnd(text, next+size)
			}
			return Word{Text: text[at:end], Start: at, End: end, Unspaced: true}, next
		}
		at += size
	}
	return Word{}, at
}

func classAt(text string, at int) (class, int) {
	if at < len(text) && isWordByte(text[at]) {
		return spacedLetter, 1
	}
	r, size := utf8.DecodeRuneInString(text[at:])
	return classOf(r), size
}

func wordEnd(text string, at int) int {
	for {
		for at < len(text) && isWordByte(text[at]) {
			at++
		}
		if at == len(text) || text[at] < utf8.RuneSelf {
			return at
		}
		kind, size := classAt(text, at)
		if kind != spacedLetter && kind != mark {
			return at
		}
		at += size
	}
}

func marksEnd(text string, at int) int {
	for {
		kind, size := classAt(text, at)
		if kind != mark {
			return at
		}
		at += size
	}
}

// signs returns the length of the "++" of C++ or the "#" of C# at the start of what follows a word, whose tail is all
// but its first character.
func signs(tail, rest string) int {
	for _, plus := range [...]string{"++", "＋＋"} {
		if strings.HasPrefix(rest, plus) {
			return len(plus)
		}
	}
	if r, size := utf8.DecodeRuneInString(rest); (r == '#' || r == '＃') && marksEnd(tail, 0) == len(tail) {
		if kind, _ := classAt(rest, size); kind != spacedLetter {
			return size
		}
	}
	return 0
}
