package words

import (
	"slices"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/hungarian"
	"github.com/blevesearch/snowballstem/irish"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/tamil"
	"github.com/blevesearch/snowballstem/turkish"
	"golang.org/x/text/unicode/norm"
)

// Language is the two-letter code of a language that has a stemmer, or "" for any other.
type Language string

var stemmers = map[Language]func(*snowballstem.Env) bool{
	"ar": arabic.Stem, "da": danish.Stem, "de": german.Stem, "en": english.Stem, "es": spanish.Stem,
	"fi": finnish.Stem, "fr": french.Stem, "ga": irish.Stem, "hu": hungarian.Stem, "it": italian.Stem,
	"nl": dutch.Stem, "no": norwegian.Stem, "pt": portuguese.Stem, "ro": romanian.Stem, "ru": russian.Stem,
	"sv": swedish.Stem, "ta": tamil.Stem, "tr": turkish.Stem,
}

// LanguageOf returns the language of a BCP 47 tag such as de-CH, forgiving case and underscores.
func LanguageOf(tag string) Language {
	tag = strings.ToLower(strings.TrimSpace(tag))
	if end := strings.IndexAny(tag, "-_, "); end >= 0 {
		tag = tag[:end]
	}
	if tag == "nb" || tag == "nn" {
		return "no"
	}
	if stemmers[Language(tag)] == nil {
		return ""
	}
	return Language(tag)
}

// Term returns what an index holds for a word of a page in this language: its folded stem. A word that is not all
// letters, such as a product code or snake_case, is only folded.
func (l Language) Term(word string) string {
	word = clip(word)
	stem := stemmers[l]
	if stem == nil || strings.ContainsFunc(word, neverStemmed) {
		return Fold(word)
	}
	env := snowballstem.NewEnv(l.spelling(word))
	stem(env)
	if l == "nl" { // One pass leaves fiets of fietsen, but fiet of fiets.
		env = snowballstem.NewEnv(env.Current())
		stem(env)
	}
	if env.Current() == "" {
		return Fold(word)
	}
	return Fold(env.Current())
}

func neverStemmed(r rune) bool {
	kind := classOf(r)
	return kind != mark && (kind != spacedLetter || !unicode.IsLetter(r))
}

// spelling returns a word as the language's stemmer expects it.
func (l Language) spelling(word string) string {
	switch l {
	case "en":
		return Fold(word)
	case "de":
		return contract(Fold(word))
	case "tr":
		word = strings.ToLowerSpecial(unicode.TurkishCase, norm.NFC.String(word))
	}
	if isASCII(word) {
		return strings.ToLower(word)
	}
	return strings.Map(func(r rune) rune {
		r = unicode.ToLower(r)
		switch {
		case within(attached, r):
			return -1
		case r == 'ё':
			return 'е'
		case r == 'ș' && l == "ro": // The Romanian stemmer knows only the older letters with a cedilla.
			return 'ş'
		case r == 'ț' && l == "ro":
			return 'ţ'
		}
		return r
	}, norm.NFKC.String(word))
}

// Stems returns the terms that a typed word has on pages in the given languages, in both its spellings.
func Stems(word string, languages ...Language) []string {
	var terms []string
	for _, spelling := range []string{word, Alt(word)} {
		for _, language := range languages {
			if spelling == "" {
				break
			}
			if term := language.Term(spelling); !slices.Contains(terms, term) {
				terms = append(terms, term)
			}
		}
	}
	return terms
}
