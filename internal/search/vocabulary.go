package search

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// SpellingMark starts the key of a [Stem] that is no stem but another spelling: "~mueller" lists "muller" on a site
// that says Müller.
const SpellingMark = "~"

// StemKey returns the key of a [Stem]. It names the language, or one language's stemmer would lead to the words of
// another: the German one makes gust of guests.
func StemKey(language words.Language, term string) string { return string(language) + ":" + term }

// In the sorter of words, each fold has two keys that sort next to each other: its spellings and stems, a line for
// each form, and then its postings. No fold holds a byte as low as these.
const (
	formsKey    = "\x01"
	postingsKey = "\x02"
)

// entry is a folded word.
type entry struct {
	// loose are its postings since the vocabulary was last relieved.
	loose []byte
	// page and place belong to the scale: the last page that had the word, from 1, and where its counts are.
	page, place int
}

// written is a word as pages in one language write it.
type written struct {
	fold  string
	entry *entry
	parts []*entry
	// whole says that it was met by itself, not only as a part or a compound.
	whole bool
}

// writtenOverhead is roughly what remembering a written word takes.
const writtenOverhead = 200

// vocabulary gathers the words and names of a site. A word that was met before costs one look-up.
type vocabulary struct {
	words, names, stems *sorter
	analyzer            words.Analyzer
	known               map[words.Language]map[string]*written
	entries             map[string]*entry
	// size is the memory that known and entries take.
	size int
}

func newVocabulary(limit int) *vocabulary {
	return &vocabulary{
		words: newSorter(limit), names: newSorter(limit / 2), stems: newSorter(limit / 2),
		known: map[words.Language]map[string]*written{}, entries: map[string]*entry{},
	}
}

// in returns the known words of a language.
func (v *vocabulary) in(language words.Language) map[string]*written {
	if v.known[language] == nil {
		v.known[language] = map[string]*written{}
	}
	return v.known[language]
}

// learn records a written word.
func (v *vocabulary) learn(text string, language words.Language, whole bool) *written {
	form, shown := v.analyzer.Form(text, language), ""
	if whole && len(text) <= utf8.UTFMax*words.MaxLetters {
		shown = text
	}
	w := &written{fold: form.Fold, entry: v.note(form, language, shown), whole: whole}
	if whole {
		for _, part := range form.Parts {
			w.parts = append(w.parts, v.note(part, language, ""))
		}
	}
	v.in(language)[strings.Clone(text)] = w
	v.size += len(text) + writtenOverhead
	return w
}

func (v *vocabulary) note(form *words.Form, language words.Language, shown string) *entry {
	stem := StemKey(language, form.Term)
	v.words.add(form.Fold+formsKey, []byte(stem+" "+shown+"\n"))
	if v.stems.add(stem, []byte(form.Fold+" ")); form.Alt != "" {
		v.stems.add(SpellingMark+form.Alt, []byte(form.Fold+" "))
	}
	if v.entries[form.Fold] == nil {
		v.entries[form.Fold] = &entry{}
	}
	return v.entries[form.Fold]
}

func (v *vocabulary) addWord(e *entry, p Posting) {
	e.loose = p.appendLoose(e.loose)
	v.size += looseBytes
}

func (v *vocabulary) addName(name string, p Posting) {
	v.names.add(name, p.appendLoose(nil))
}

// forget hands the postings to the sorter.
func (v *vocabulary) forget() {
	for fold, e := range v.entries {
		v.words.add(fold+postingsKey, e.loose)
		e.loose = nil
	}
	v.known, v.entries, v.size = map[words.Language]map[string]*written{}, map[string]*entry{}, 0
}

// relieve keeps the memory within its limit. It is called between pages.
func (v *vocabulary) relieve(ctx context.Context) error {
	if v.size >= 2*v.words.limit {
		v.forget()
	}
	return errors.Join(v.words.relieve(ctx), v.names.relieve(ctx), v.stems.relieve(ctx))
}

func (v *vocabulary) close() {
	v.words.close()
	v.names.close()
	v.stems.close()
}
