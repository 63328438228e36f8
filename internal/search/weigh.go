package search

import (
	"math"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// field is a part of a page, or what other pages say of it.
type field int

const (
	inTitle field = iota
	inHeadings
	inDescription
	inText
	inAnchors
	numFields
)

// BM25's usual constants: how soon repeating a word stops counting, and how much a field's length matters.
const (
	k1 = 1.2
	b  = 0.75
)

// fieldWeights are what a word can reach in each field. Each field is scored alone, so that a long text takes
// nothing from a title.
var fieldWeights = [numFields]float64{inTitle: 300, inHeadings: 100, inDescription: 70, inText: 100, inAnchors: 150}

const (
	// The usual lengths of the short fields, in words.
	usualTitle, usualHeadings, usualDescription = 8, 30, 25
	// partCount is what a word counts for in a field where it is only a part or a compound of others.
	partCount = 0.3
	// linkScoreGain is how much more the page with the highest link score weighs than the one with the lowest.
	linkScoreGain = 0.5
)

// counts are a word's occurrences on one page.
type counts struct {
	whole [numFields]float64
	part  [numFields]bool
}

// scale weighs the words of one page after another.
type scale struct {
	analyzer   words.Analyzer
	vocabulary *vocabulary
	meanWords  float64

	language words.Language
	gain     float64
	lengths  [numFields]float64
	// places holds each folded word's index into counts.
	places map[string]int
	counts []counts
	folds  []byte
}

// begin starts a page.
func (s *scale) begin(language words.Language, linkScore float32) {
	s.language, s.gain, s.lengths = language, 1+linkScoreGain*float64(linkScore)/100, [numFields]float64{}
	// Clearing a map takes as long as it ever was large.
	s.places, s.counts = make(map[string]int, min(len(s.counts), 1024)), s.counts[:0]
}

// add counts a text so many times, and returns its folded words with a space between them.
func (s *scale) add(f field, text string, times float64) string {
	s.folds = s.folds[:0]
	for word, form := range s.analyzer.Words(text, s.language) {
		s.lengths[f] += times
		s.vocabulary.note(form, word.Text)
		s.countsOf(form).whole[f] += times
		for _, part := range form.Parts {
			s.addPart(f, part)
		}
		s.folds = append(append(s.folds, form.Fold...), ' ')
	}
	for word := range words.Joined(text) {
		s.addPart(f, s.analyzer.Form(word.Text, s.language))
	}
	return strings.TrimSuffix(string(s.folds), " ")
}

func (s *scale) addPart(f field, form *words.Form) {
	s.vocabulary.note(form, "")
	s.countsOf(form).part[f] = true
}

func (s *scale) countsOf(form *words.Form) *counts {
	at, known := s.places[form.Fold]
	if !known {
		at, s.counts = len(s.counts), append(s.counts, counts{})
		s.places[form.Fold] = at
	}
	return &s.counts[at]
}

// each calls visit with the weight of every word of the page.
func (s *scale) each(visit func(fold string, weight uint16)) {
	usual := [numFields]float64{inTitle: usualTitle, inHeadings: usualHeadings, inDescription: usualDescription, inText: s.meanWords}
	var half [numFields]float64 // the count at which a word reaches half of the field's weight
	for f, length := range s.lengths {
		if half[f] = k1; usual[f] > 0 { // Many links do not make a page long-winded.
			half[f] *= 1 - b + b*length/usual[f]
		}
	}
	for fold, at := range s.places {
		var sum float64
		for f, count := range s.counts[at].whole {
			if count == 0 && s.counts[at].part[f] {
				count = partCount
			}
			sum += fieldWeights[f] * count / (count + half[f])
		}
		visit(fold, s.weight(sum))
	}
}

func (s *scale) weight(sum float64) uint16 { return uint16(math.Ceil(sum * s.gain)) }
