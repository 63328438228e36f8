package query

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// Entry is a word of a site.
type Entry struct {
	Fold  string
	Text  string // as it is shown to visitors; Fold if empty
	Count int    // of pages or occurrences
}

// Speller finds the word of a site that a mistyped one was meant to be. It is safe for concurrent use.
type Speller struct {
	byLength map[int]*shelf
}

// shelf holds the entries of one length, each with the set of its letters, which rules most out at a glance.
type shelf struct {
	sets    []uint64
	entries []Entry
}

// NewSpeller returns a speller for a vocabulary, in any order.
func NewSpeller(vocabulary []Entry) *Speller {
	s := &Speller{byLength: map[int]*shelf{}}
	counts := map[int]int{}
	for _, entry := range vocabulary {
		counts[utf8.RuneCountInString(entry.Fold)]++
	}
	for length, count := range counts {
		s.byLength[length] = &shelf{make([]uint64, 0, count), make([]Entry, 0, count)}
	}
	for _, entry := range vocabulary {
		shelf := s.byLength[utf8.RuneCountInString(entry.Fold)]
		shelf.sets = append(shelf.sets, letterSet(entry.Fold))
		shelf.entries = append(shelf.entries, entry)
	}
	return s
}

func letterSet(word string) (set uint64) {
	for _, r := range word {
		set |= 1 << (r % 64)
	}
	return set
}

// slipCost is how many times commoner a word must be to make up for one more slip.
const slipCost = 1000

// Nearest returns the likeliest other entry for a folded word. A slip is a letter added, dropped, changed or swapped
// with the next. It forgives one from three letters on and two from six, and none in a word without letters. The
// entry with the highest Count / 1000^slips wins, and of equals the first in the alphabet.
func (s *Speller) Nearest(fold string) (best Entry, found bool) {
	typed := []rune(fold)
	limit := min(2, len(typed)/3)
	if limit == 0 || !slices.ContainsFunc(typed, unicode.IsLetter) {
		return best, false
	}
	set, bestScore := letterSet(fold), 0.0
	var table distances
	for length := len(typed) - limit; length <= len(typed)+limit; length++ {
		shelf := s.byLength[length]
		if shelf == nil {
			continue
		}
		for i, other := range shelf.sets {
			if bits.OnesCount64(set&^other) > limit || bits.OnesCount64(other&^set) > limit {
				continue
			}
			entry := shelf.entries[i]
			slips := table.between(typed, entry.Fold, limit)
			if slips == 0 || slips > limit {
				continue
			}
			score := float64(max(entry.Count, 1)) * math.Pow(slipCost, float64(limit-slips))
			if score > bestScore || score == bestScore && entry.Fold < best.Fold {
				best, bestScore = entry, score
			}
		}
	}
	return best, bestScore > 0
}

// Suggest returns the query as typed, with the nearest entry in place of each included word that is not known, or ""
// if that changes nothing. The caller decides what is known, since stems and prefixes count too.
// In a script without spaces, it parts two letters that are not known together: they are of two words.
func (s *Speller) Suggest(q Query, known func(Word) bool) string {
	var text strings.Builder
	from := 0
	for _, clause := range q.Include {
		if clause.Joined != nil && known(*clause.Joined) {
			continue
		}
		for _, word := range clause.Words {
			if known(word) {
				continue
			}
			if word.Unspaced {
				if pair := slices.Collect(words.Split(word.Text)); len(pair) > 1 && !clause.Quoted {
					text.WriteString(q.Text[from:word.Start+pair[1].Start] + " ")
					from = word.Start + pair[1].Start
				}
			} else if entry, ok := s.Nearest(word.Fold); ok {
				text.WriteString(q.Text[from:word.Start])
				text.WriteString(cmp.Or(entry.Text, entry.Fold))
				from = word.End
			}
		}
	}
	if from == 0 {
		return ""
	}
	return strings.TrimSpace(text.String() + q.Text[from:])
}

// distances holds the last three rows of the table of an optimal string alignment, for reuse.
type distances struct{ cells []int }

// between returns the number of slips between two words, or some number above the limit.
func (d *distances) between(a []rune, b string, limit int) int {
	width := len(a) + 1
	d.cells = slices.Grow(d.cells[:0], 3*width)[:3*width]
	older, above, row := d.cells[:width], d.cells[width:2*width], d.cells[2*width:]
	for i := range above {
		above[i] = i
	}
	before := rune(-1)
	for _, r := range b {
		row[0] = above[0] + 1
		least := row[0]
		for i, letter := range a {
			cost := above[i]
			if letter != r {
				cost = 1 + min(cost, above[i+1], row[i])
				if i > 0 && letter == before && a[i-1] == r {
					cost = min(cost, older[i-1]+1)
				}
			}
			row[i+1] = cost
			least = min(least, cost)
		}
		if least > limit {
			return least
		}
		older, above, row, before = above, row, older, r
	}
	return above[len(a)]
}
