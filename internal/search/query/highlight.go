package query

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// Mark is a stretch of a text in UTF-16 code units, as JavaScript's slice takes them.
type Mark struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Highlighter finds one query in the texts of its results. It is not safe for concurrent use.
type Highlighter struct {
	// slots are the words of the included clauses in order, each clause followed by its Joined word. As that makes at
	// most 1.5 MaxWords, a set of slots fits in 64 bits.
	slots         []slot
	firsts, lasts uint64 // the slots that start and that end a sequence
	clauses       int
	language      words.Language
	analyzer      words.Analyzer
	met           map[string]fit
	sieve         sieve
}

type slot struct {
	Word
	clause, place int
	terms         []string // in the highlighter's language
	kin           []string // see Relate
	needles       [][]byte // one of them is in every word that fits
}

// fit is the slots that a page's word fills as a whole, and those that one of its parts fills.
type fit struct{ whole, part uint64 }

// hit is an occurrence of a clause, in bytes.
type hit struct {
	start, end, clause int
	whole              bool
}

// NewHighlighter returns a highlighter for a query made by [Parse].
func NewHighlighter(q Query) *Highlighter {
	h := &Highlighter{clauses: len(q.Include)}
	for i, clause := range q.Include {
		h.add(i, clause.Words...)
		if clause.Joined != nil {
			h.add(i, *clause.Joined)
		}
	}
	return h
}

// Relate asks for further folds to mark for each word of the query. It is called before any text is marked.
func (h *Highlighter) Relate(kin func(Word) ([]string, error)) (err error) {
	for i := 0; i < len(h.slots) && err == nil; i++ {
		h.slots[i].kin, err = kin(h.slots[i].Word)
	}
	return err
}

func (h *Highlighter) add(clause int, sequence ...Word) {
	h.firsts |= 1 << len(h.slots)
	for place, word := range sequence {
		h.slots = append(h.slots, slot{Word: word, clause: clause, place: place})
	}
	h.lasts |= 1 << (len(h.slots) - 1)
}

// Marks returns the matching stretches of a short text such as a title, in order and apart. It is never nil.
func (h *Highlighter) Marks(text string, language words.Language) []Mark {
	h.use(language)
	marks := []Mark{}
	at, units := 0, 0
	advance := func(to int) int {
		for _, r := range text[at:to] {
			units += utf16.RuneLen(r)
		}
		at = to
		return units
	}
	for _, hit := range h.hits(text) {
		switch {
		case len(marks) == 0 || hit.start > at:
			marks = append(marks, Mark{advance(hit.start), advance(hit.end)})
		case hit.end > at:
			marks[len(marks)-1].End = advance(hit.end)
		}
	}
	return marks
}

func (h *Highlighter) use(language words.Language) {
	if h.met != nil && language == h.language {
		return
	}
	h.language, h.met = language, map[string]fit{}
	for i := range h.slots {
		s := &h.slots[i]
		s.terms = words.Stems(s.Text, language)
		s.needles = h.sieve.needles(s.Word, slices.Concat(s.terms, s.kin), language)
	}
}

// hits returns the occurrences of the clauses by their start.
func (h *Highlighter) hits(text string) []hit {
	var hits []hit
	var starts [MaxWords]int // of the last words read
	var open uint64          // the slots up to which a sequence matches
	count := 0
	for word := range words.Split(text) {
		fit := h.fit(word.Text)
		starts[count%MaxWords] = word.Start
		open = (open<<1 | h.firsts) & fit.whole
		for ended := (open | fit.part&h.firsts) & h.lasts; ended != 0; ended &= ended - 1 {
			i := bits.TrailingZeros64(ended)
			s := &h.slots[i]
			hits = append(hits, hit{starts[(count-s.place)%MaxWords], s.end(word), s.clause, open>>i&1 != 0})
		}
		count++
	}
	for word := range words.Joined(text) {
		for ended := h.fit(word.Text).whole & h.firsts & h.lasts; ended != 0; ended &= ended - 1 {
			// A prefix of the compound's first word has been marked above, and more closely.
			if s := &h.slots[bits.TrailingZeros64(ended)]; !s.Prefix || !strings.HasPrefix(words.Fold(firstWord(text[word.Start:word.End])), s.Fold) {
				hits = append(hits, hit{word.Start, word.End, s.clause, true})
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.start, b.start) })
	return hits
}

func firstWord(text string) string {
	for word := range words.Split(text) {
		return word.Text
	}
	return ""
}

// end returns where the mark on a fitting word ends: of a pair of unspaced letters, only the first may be meant.
func (s *slot) end(word words.Word) int {
	if s.Unspaced && s.Prefix {
		for next := range words.Split(word.Text) {
			if next.Start > 0 && words.Fold(word.Text[:next.Start]) == s.Fold {
				return word.Start + next.Start
			}
		}
	}
	return word.End
}

// maxMet bounds the memory that a text of ever new words can take.
const maxMet = 1 << 16

func (h *Highlighter) fit(word string) fit {
	found, ok := h.met[word]
	if ok {
		return found
	}
	h.sieve.load(word)
	if slices.ContainsFunc(h.slots, h.sieve.has) {
		form := h.analyzer.Form(word, h.language)
		for i := range h.slots {
			if s := &h.slots[i]; s.takes(form) {
				found.whole |= 1 << i
			} else if slices.ContainsFunc(form.Parts, s.takes) {
				found.part |= 1 << i
			}
		}
	}
	if len(h.met) == maxMet {
		clear(h.met)
	}
	h.met[word] = found
	return found
}

func (s *slot) takes(form *words.Form) bool {
	same := func(page, typed string) bool {
		return typed != "" && (page == typed || s.Prefix && strings.HasPrefix(page, typed))
	}
	return same(form.Fold, s.Fold) || same(form.Alt, s.Fold) || same(form.Fold, s.Alt) ||
		slices.Contains(s.terms, form.Term) || slices.Contains(s.kin, form.Fold)
}
