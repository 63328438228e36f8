package query

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// sieve tells that a text cannot hold a word, many times faster than splitting and stemming it would.
//
// It keeps only a skeleton of the text: its folded letters without the vowels a, e, i, o, u and y, in which the
// spellings of an umlaut and a word and its stem differ, and without marks and ASCII punctuation.
type sieve struct {
	skeleton []byte
	letters  map[rune]string
}

// asciiSkeleton has each character's lower case, or a dot for one that is left out.
const asciiSkeleton = "" +
	"          " + "          " + "          " + "   " + "..............." + "0123456789" + "......." +
	".bcd.fgh.jklmn.pqrst.vwx.z" + "......" + ".bcd.fgh.jklmn.pqrst.vwx.z" + "....."

func (s *sieve) load(text string) {
	out, n := slices.Grow(s.skeleton[:0], len(text))[:len(text)], 0
	for at := 0; at < len(text); {
		if c := text[at]; c < utf8.RuneSelf {
			c = asciiSkeleton[c]
			out[n] = c
			if c != '.' {
				n++
			}
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		at += size
		out = append(out[:n], s.letter(r)...)
		n = len(out)
		out = slices.Grow(out, len(text)-at)[:n+len(text)-at]
	}
	s.skeleton = out[:n]
}

// letter returns the skeleton of a character beyond ASCII. It is decomposed, so that a text's normal form is of no account.
func (s *sieve) letter(r rune) string {
	skeleton, ok := s.letters[r]
	if ok {
		return skeleton
	}
	// The x carries a character that cannot start a word.
	if carried := "x" + string(r); firstWord(carried) == carried || firstWord(string(r)) != "" {
		skeleton = strings.Map(func(r rune) rune {
			if unicode.IsMark(r) || r < utf8.RuneSelf && asciiSkeleton[r] == '.' {
				return -1
			}
			return r
		}, norm.NFD.String(words.Fold(string(r))))
	}
	if s.letters == nil {
		s.letters = map[rune]string{}
	}
	s.letters[r] = skeleton
	return skeleton
}

func (s *sieve) has(slot slot) bool {
	for _, needle := range slot.needles {
		if bytes.Contains(s.skeleton, needle) {
			return true
		}
	}
	return false
}

// needles returns the skeletons of which a text must have one to hold a word.
func (s *sieve) needles(word Word, terms []string, language words.Language) [][]byte {
	var needles [][]byte
	for i, spelling := range append([]string{word.Fold}, terms...) {
		s.load(spelling)
		// Most stemmers may change a stem's last consonant: chevaux has the stem cheval.
		if i > 0 && language != "" && language != "en" && language != "de" {
			_, size := utf8.DecodeLastRune(s.skeleton)
			s.skeleton = s.skeleton[:len(s.skeleton)-size]
		}
		if !slices.ContainsFunc(needles, func(other []byte) bool { return bytes.Contains(s.skeleton, other) }) {
			needles = append(needles, bytes.Clone(s.skeleton))
		}
	}
	return needles
}
