package search

import (
	"math"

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

// BM25's usual k1 and b: how soon repeating a word stops counting, and how much a field's length matters.
const (
	saturation   = 1.2
	lengthEffect = 0.75
)

// fieldWeights are what a word can reach in each field. Each field is scored alone, so that a long text takes
// nothing from a title.
var fieldWeights = [numFields]float64{inTitle: 300, inHeadings: 100, inDescription: 70, inText: 100, inAnchors: 150}

const (
	// The usual lengths of the short fields, in words.
	usualTitle, usualHeadings, usualDescription = 8, 30, 25
	// partShare is how much of one occurrence counts in a field where a word is only a part or a compound of others.
	partShare = 0.4
	// linkScoreGain is how much more the page with the highest link score weighs than the one with the lowest.
	linkScoreGain = 0.5
)

// counts are a word's occurrences on one page.
type counts struct {
	entry *entry
	whole [numFields]float32
	part  [numFields]bool
}

// scale weighs the words of one page after another.
type scale struct {
	vocabulary *vocabulary
	meanWords  float64

	page     int
	language words.Language
	gain     float64
	lengths  [numFields]float64
	counts   []counts
	folds    []byte
}

// begin starts a page.
func (s *scale) begin(language words.Language, linkScore float32) {
	s.page, s.language, s.gain = s.page+1, language, 1+linkScoreGain*float64(linkScore)/100
	s.lengths, s.counts = [numFields]float64{}, s.counts[:0]
}

// add counts a text so many times, and returns its folded words with a space after each, until the next call.
func (s *scale) add(f field, text string, times float64) []byte {
	known := s.vocabulary.in(s.language)
	s.folds = s.folds[:0]
	for word := range words.Split(text) {
		w := known[word.Text]
		if w == nil || !w.whole {
			w = s.vocabulary.learn(word.Text, s.language, true)
		}
		s.lengths[f] += times
		s.countsOf(w.entry).whole[f] += float32(times)
		for _, part := range w.parts {
			s.countsOf(part).part[f] = true
		}
		s.folds = append(append(s.folds, w.fold...), ' ')
	}
	for word := range words.Joined(text) {
		w := known[word.Text]
		if w == nil {
			w = s.vocabulary.learn(word.Text, s.language, false)
		}
		s.countsOf(w.entry).part[f] = true
	}
	return s.folds
}

func (s *scale) countsOf(e *entry) *counts {
	if e.page != s.page {
		e.page, e.place, s.counts = s.page, len(s.counts), append(s.counts, counts{entry: e})
	}
	return &s.counts[e.place]
}

// finish adds the page's words to the vocabulary.
func (s *scale) finish(document uint32) {
	usual := [numFields]float64{inTitle: usualTitle, inHeadings: usualHeadings, inDescription: usualDescription, inText: s.meanWords}
	var half [numFields]float64 // the count at which a word reaches half of the field's weight
	for f, length := range s.lengths {
		if half[f] = saturation; usual[f] > 0 { // Many links do not make a page long-winded.
			half[f] *= 1 - lengthEffect + lengthEffect*length/usual[f]
		}
	}
	for _, c := range s.counts {
		var sum float64
		for f := range numFields {
			if count := float64(c.whole[f]); count > 0 {
				sum += fieldWeights[f] * count / (count + half[f])
			} else if c.part[f] {
				sum += fieldWeights[f] * partShare / (1 + half[f])
			}
		}
		s.vocabulary.addWord(c.entry, Posting{document, s.weight(sum)})
	}
}

func (s *scale) weight(sum float64) uint16 { return uint16(math.Ceil(sum * s.gain)) }
