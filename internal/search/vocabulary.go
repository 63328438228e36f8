package search

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// SpellingMark starts the key of a [Stem] that is no stem but another spelling: "~mueller" lists "muller" on a site
// that says Müller.
const SpellingMark = "~"

// maxNoted bounds the memory of which forms have been noted. Noting one again does no harm.
const maxNoted = 1 << 18

// In the sorter of words, each fold has two keys that sort next to each other: its spellings and stems, a line for
// each form, and then its postings. No fold holds a byte as low as these.
const (
	formsKey    = "\x01"
	postingsKey = "\x02"
)

// vocabulary gathers the words and names of a site.
type vocabulary struct {
	words, names, stems *sorter
	// noted says of a form whether it was met as a whole word.
	noted map[*words.Form]bool
}

func newVocabulary(limit int) *vocabulary {
	return &vocabulary{words: newSorter(limit), names: newSorter(limit / 2), stems: newSorter(limit / 2), noted: map[*words.Form]bool{}}
}

// note records a form, with its spelling if it stands as a whole word.
func (v *vocabulary) note(form *words.Form, spelling string) {
	whole, known := v.noted[form]
	if whole || known && spelling == "" {
		return
	}
	if len(v.noted) >= maxNoted {
		clear(v.noted)
	}
	v.noted[form] = spelling != ""
	if len(spelling) > 4*words.MaxLetters {
		spelling = form.Fold
	}
	v.words.add(form.Fold+formsKey, []byte(form.Term+" "+spelling+"\n"))
	if v.stems.add(form.Term, []byte(form.Fold+" ")); form.Alt != "" {
		v.stems.add(SpellingMark+form.Alt, []byte(form.Fold+" "))
	}
}

func (v *vocabulary) addWord(fold string, p Posting) {
	loose := p.loose()
	v.words.add(fold+postingsKey, loose[:])
}

func (v *vocabulary) addName(name string, p Posting) {
	loose := p.loose()
	v.names.add(name, loose[:])
}

func (v *vocabulary) relieve(ctx context.Context) error {
	return errors.Join(v.words.relieve(ctx), v.names.relieve(ctx), v.stems.relieve(ctx))
}

func (v *vocabulary) close() {
	v.words.close()
	v.names.close()
	v.stems.close()
}

// write fills the tables of words, names, stems and postings.
func (v *vocabulary) write(ctx context.Context, db *database) error {
	wordRows, nameRows := &inserter{db: db, table: "words"}, &inserter{db: db, table: "names"}
	stemRows, postingRows := &inserter{db: db, table: "stems"}, &inserter{db: db, table: "postings"}
	var id int64
	var shown, stems string
	err := v.words.drain(ctx, func(key string, data []byte) error {
		fold, isPostings := strings.CutSuffix(key, postingsKey)
		if !isPostings {
			shown, stems = readForms(string(data))
			return nil
		}
		id++
		return errors.Join(postingRows.add(ctx, id, packPostings(data)), wordRows.add(ctx, fold, shown, len(data)/looseBytes, stems, id))
	})
	if err == nil {
		err = v.names.drain(ctx, func(name string, data []byte) error {
			id++
			return errors.Join(postingRows.add(ctx, id, packPostings(data)), nameRows.add(ctx, name, id))
		})
	}
	if err == nil {
		err = v.stems.drain(ctx, func(stem string, data []byte) error {
			return stemRows.add(ctx, stem, strings.Join(distinct(strings.Fields(string(data))), " "))
		})
	}
	if err != nil {
		return err
	}
	return errors.Join(wordRows.flush(ctx), nameRows.flush(ctx), stemRows.flush(ctx), postingRows.flush(ctx))
}

// readForms returns a word's stems and the spelling to show: the one with the fewest capitals, since a word may
// have more at the start of a sentence or in a heading.
func readForms(lines string) (shown, stems string) {
	var all []string
	for line := range strings.Lines(lines) {
		stem, spelling, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if all = append(all, stem); spelling != "" && (shown == "" || capitals(spelling) < capitals(shown)) {
			shown = spelling
		}
	}
	return shown, strings.Join(distinct(all), " ")
}

func capitals(word string) (count int) {
	for _, r := range word {
		if unicode.IsUpper(r) {
			count++
		}
	}
	return count
}

// distinct sorts a list and drops its repeats.
func distinct(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}
