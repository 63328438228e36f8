package static

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search"
)

// afterAll follows a prefix in its key, which so sorts straight after the words that start with it.
const afterAll = "\U0010FFFF"

// prefixes answers in advance the prefixes whose words lie in many parts: it stores their postings merged.
type prefixes struct {
	// limit is how many postings a prefix may cover beside its longest list, which merging cannot spare.
	limit int
	add   func(key string, w word, list []posting) error
	// open holds the prefixes of the last word, the shortest first.
	open []prefix
}

type prefix struct {
	text string
	// self is the word that equals the prefix, if any. The other fields are of the longer words.
	self, longer    []member
	postings, chief int
}

type member struct {
	word
	list []posting
}

// wordCost is the room that a word's key takes in a part, counted in postings.
const wordCost = 4

// visit takes the words in byte order, each before it is added to the tables.
func (p *prefixes) visit(fold string, w word, list []posting) error {
	if err := p.leave(fold); err != nil {
		return err
	}
	for count := len(p.open) + 1; len(p.open) == 0 || p.open[len(p.open)-1].text != fold; count++ {
		p.open = append(p.open, prefix{text: firstLetters(fold, count)})
	}
	w.Fold = fold
	p.open[len(p.open)-1].self = []member{{w, list}}
	return nil
}

// leave closes the prefixes that the next word does not have.
func (p *prefixes) leave(next string) error {
	for len(p.open) > 0 && !strings.HasPrefix(next, p.open[len(p.open)-1].text) {
		done := p.open[len(p.open)-1]
		p.open = p.open[:len(p.open)-1]
		if done.postings-done.chief > p.limit {
			w, list := done.merged()
			if err := p.add(done.text+afterAll, w, list); err != nil {
				return err
			}
		}
		if len(p.open) > 0 {
			p.open[len(p.open)-1].take(done)
		}
	}
	return nil
}

func (p *prefix) take(child prefix) {
	p.postings, p.chief = p.postings+child.postings, max(p.chief, child.chief)
	for _, m := range child.self {
		p.postings, p.chief = p.postings+m.Pages+wordCost, max(p.chief, m.Pages)
	}
	if p.longer = append(append(p.longer, child.self...), child.longer...); len(p.longer) > search.MaxPrefixWords && !isUnspaced(p.text) {
		p.sort()
		p.longer = slices.Delete(p.longer, search.MaxPrefixWords, len(p.longer))
	}
}

func (p *prefix) sort() {
	slices.SortFunc(p.longer, func(a, b member) int { return cmp.Or(b.Pages-a.Pages, strings.Compare(a.Fold, b.Fold)) })
}

// merged returns the prefix's words, and for each of their documents the weightiest posting.
func (p *prefix) merged() (w word, list []posting) {
	p.sort()
	offered := !isUnspaced(p.text)
	for i, m := range p.longer {
		if offered {
			w.Longer = append(w.Longer, m.word)
		}
		for _, one := range m.list {
			if offered {
				one.word = i
			}
			list = append(list, one)
		}
	}
	slices.SortFunc(list, func(a, b posting) int {
		return cmp.Or(cmp.Compare(a.Document, b.Document), cmp.Compare(b.Weight, a.Weight), a.word-b.word, a.piece-b.piece)
	})
	list = slices.CompactFunc(list, func(a, b posting) bool { return a.Document == b.Document })
	w.Pages = len(list)
	return w, list
}
