package static

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/search"
)

// word is what the table of words says of one. It is small, so that looking for a word that is not there costs little.
type word struct {
	Pages int `json:"n"`
	// Shown is nil when it equals the fold, and empty for a word that is never offered.
	Shown *string `json:"s,omitempty"`
	// Longer is set for a prefix instead: the words that stand for it, each with its Fold.
	Longer []word `json:"l,omitempty"`
	Fold   string `json:"f,omitempty"`
}

// vocabulary holds the site's words by their folds.
type vocabulary map[string]word

// written returns a word with its accents, in lower case.
func (v vocabulary) written(fold string) string {
	if shown := v[fold].Shown; shown != nil && *shown != "" {
		return strings.ToLower(*shown)
	}
	return fold
}

// posting adds where a word is first met, and for a prefix which of its words weighs most.
type posting struct {
	search.Posting
	piece, word int
}

// columns is a list of postings as it is stored. A column of zeros is left out.
type columns struct {
	Steps   []uint32 `json:"d"` // from one document to the next
	Weights []uint16 `json:"w"`
	Pieces  []int    `json:"p,omitempty"`
	Words   []int    `json:"l,omitempty"`
}

func columnsOf(postings []posting) (c columns) {
	var last uint32
	for _, p := range postings {
		c.Steps, c.Weights = append(c.Steps, p.Document-last), append(c.Weights, p.Weight)
		c.Pieces, c.Words, last = append(c.Pieces, p.piece), append(c.Words, p.word), p.Document
	}
	for _, column := range []*[]int{&c.Pieces, &c.Words} {
		if !slices.ContainsFunc(*column, func(n int) bool { return n != 0 }) {
			*column = nil
		}
	}
	return c
}

// postingsOf joins a term's postings with the pieces in which it is first met.
func postingsOf(term search.Term, firsts []place) []posting {
	postings := make([]posting, len(term.Postings))
	for i, p := range term.Postings {
		for len(firsts) > 0 && firsts[0].document < int(p.Document) {
			firsts = firsts[1:]
		}
		if postings[i].Posting = p; len(firsts) > 0 && firsts[0].document == int(p.Document) {
			postings[i].piece = firsts[0].position
		}
	}
	return postings
}

// writeWords writes the tables of words and of their postings, and fills the vocabulary.
func (e *exporter) writeWords(ctx context.Context) (words, postings branch, err error) {
	if err := e.firsts.rewind(); err != nil {
		return words, postings, err
	}
	wordTable, postingTable := e.folder.table(wordPartSize), e.folder.table(postingPartSize)
	add := func(key string, w word, list []posting) error {
		return cmp.Or(wordTable.add(key, w), postingTable.add(key, columnsOf(list)))
	}
	p := prefixes{limit: max(e.limits.prefixPostings, e.index.Info().Pages/2), add: add}
	err = e.index.EachWord(ctx, func(term search.Term) error {
		firsts, err := e.firsts.take(term.Key)
		w, list := word{Pages: len(term.Postings)}, postingsOf(term, firsts)
		if shown := term.Shown; shown != term.Key {
			w.Shown = &shown
		}
		e.vocabulary[term.Key] = w
		return cmp.Or(err, p.visit(term.Key, w, list), add(term.Key, w, list), ctx.Err())
	})
	if err = cmp.Or(err, p.leave("")); err != nil {
		return words, postings, err
	}
	if words, err = wordTable.finish(); err == nil {
		postings, err = postingTable.finish()
	}
	return words, postings, err
}

func (e *exporter) writeNames(ctx context.Context) (branch, error) {
	t := e.folder.table(wordPartSize)
	if err := e.index.EachName(ctx, func(name search.Term) error { return t.add(name.Key, columnsOf(postingsOf(name, nil))) }); err != nil {
		return branch{}, err
	}
	return t.finish()
}

// writeSpellings files each word twice, under its first and its last letter and then its length. One slip cannot
// change both letters, so the word that was meant is on a few small shelves.
func (e *exporter) writeSpellings() (branch, error) {
	shelves := map[string]word{}
	for fold, w := range e.vocabulary {
		if w.Shown == nil || *w.Shown != "" {
			first, _ := utf8.DecodeRuneInString(fold)
			last, _ := utf8.DecodeLastRuneInString(fold)
			rest := fmt.Sprintf("%03d%s", utf8.RuneCountInString(fold), fold)
			shelves["<"+string(first)+rest], shelves[">"+string(last)+rest] = w, w
		}
	}
	return writeSorted(e.folder, shelves)
}
