package words

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// Form is what a word comes to. It is shared between the word's occurrences: do not change it.
type Form struct {
	Term string // see [Language.Term]
	Fold string // see [Fold]
	Alt  string // see [Alt]
	// Parts are the pieces of camelCase, snake_case, AB123 and Notepad++ that are longer than a letter. They should
	// find the page too, with less weight than the word.
	Parts []*Form
}

// maxForms bounds an analyzer's memory to some 30 MB.
const maxForms = 1 << 18

// Analyzer remembers the forms of the words it has met, so that only a new word costs a stemming and an allocation.
// The zero value is ready. It is not safe for concurrent use.
type Analyzer struct {
	forms map[Language]map[string]*Form
	count int
}

// Words returns the words of a text with their forms.
func (a *Analyzer) Words(text string, language Language) iter.Seq2[Word, *Form] {
	return func(yield func(Word, *Form) bool) {
		known := a.known(language)
		for word := range Split(text) {
			form := known[word.Text]
			if form == nil {
				form = a.Form(word.Text, language)
			}
			if !yield(word, form) {
				return
			}
		}
	}
}

// Form returns the form of one word of [Split] or [Joined].
func (a *Analyzer) Form(word string, language Language) *Form {
	word = clip(word)
	known := a.known(language)
	if form := known[word]; form != nil {
		return form
	}
	word = strings.Clone(word) // or the cache would keep the whole page alive
	form := &Form{Term: language.Term(word), Fold: Fold(word), Alt: Alt(word)}
	for _, part := range parts(word) {
		form.Parts = append(form.Parts, a.Form(part, language))
	}
	if a.count++; a.count > maxForms {
		for _, forms := range a.forms {
			clear(forms)
		}
		a.count = 1
	}
	known[word] = form
	return form
}

func (a *Analyzer) known(language Language) map[string]*Form {
	if a.forms == nil {
		a.forms = map[Language]map[string]*Form{}
	}
	if a.forms[language] == nil {
		a.forms[language] = map[string]*Form{}
	}
	return a.forms[language]
}

// parts cuts a word at its signs, between letters and digits, and before the capital that starts a new word. It also
// cuts it without regard to capitals, or iPhone15 would have no iPhone.
func parts(word string) []string {
	letters := []rune(word)
	return appendParts(appendParts(nil, letters, startsPart), letters, startsOrEndsNumber)
}

func appendParts(found []string, letters []rune, starts func([]rune, int) bool) []string {
	start := 0
	cut := func(end, next int) {
		if end-start > 1 && end-start < len(letters) {
			if part := string(letters[start:end]); !slices.Contains(found, part) {
				found = append(found, part)
			}
		}
		start = next
	}
	for i, r := range letters {
		switch {
		case r == '_' || classOf(r) == separator:
			cut(i, i+1)
		case i > start && classOf(r) == spacedLetter && starts(letters, i):
			cut(i, i)
		}
	}
	cut(len(letters), 0)
	return found
}

func startsOrEndsNumber(letters []rune, i int) bool {
	return unicode.IsDigit(letters[i-1]) != unicode.IsDigit(letters[i])
}

func startsPart(letters []rune, i int) bool {
	before, r := letters[i-1], letters[i]
	if startsOrEndsNumber(letters, i) {
		return true
	}
	// The R of XMLReader starts a word; the L of URLs does not.
	return unicode.IsUpper(r) && (unicode.IsLower(before) ||
		i+2 < len(letters) && unicode.IsLower(letters[i+1]) && unicode.IsLower(letters[i+2]))
}
