package search

import (
	"cmp"
	"math"
	"slices"
)

// The shares of a word's weight that count, in tenths, by how it relates to the typed word.
const (
	ExactShare    = 10
	SpellingShare = 9 // Müller for mueller
	StemShare     = 5
	PrefixShare   = 4
	// NameShare is for a name that equals the whole query.
	NameShare = 10
)

// MaxPrefixWords is how many of the words that start like an unfinished one are searched for: those on the most
// pages, and of equals the first in byte order.
const MaxPrefixWords = 50

// Rarity is BM25's inverse document frequency in hundredths, for a word that so many of the pages have.
func Rarity(pages, having int) int {
	return 1 + int(100*math.Log(1+(float64(pages-having)+0.5)/(float64(having)+0.5)))
}

// hit is a document and its score so far.
type hit struct {
	document uint32
	score    int64
}

// hits are by rising document. Their methods may reuse the receiver's memory.
type hits []hit

// anyOf returns the documents of all lists, each with its highest score.
func anyOf(lists ...hits) hits {
	switch len(lists) {
	case 0:
		return nil
	case 1:
		return lists[0]
	}
	a, b := anyOf(lists[:len(lists)/2]...), anyOf(lists[len(lists)/2:]...)
	all := make(hits, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].document < b[0].document:
			all, a = append(all, a[0]), a[1:]
		case a[0].document > b[0].document:
			all, b = append(all, b[0]), b[1:]
		default:
			all, a, b = append(all, hit{a[0].document, max(a[0].score, b[0].score)}), a[1:], b[1:]
		}
	}
	return append(append(all, a...), b...)
}

// join adds the other list's scores, and keeps the documents that are in it, those that are not, or both.
func (h hits) join(other hits, shared, rest bool) hits {
	kept := h[:0]
	for _, one := range h {
		for len(other) > 0 && other[0].document < one.document {
			other = other[1:]
		}
		found := len(other) > 0 && other[0].document == one.document
		if found {
			one.score += other[0].score
		}
		if found && shared || !found && rest {
			kept = append(kept, one)
		}
	}
	return kept
}

func (h hits) and(other hits) hits     { return h.join(other, true, false) }
func (h hits) without(other hits) hits { return h.join(other, false, true) }
func (h hits) plus(other hits) hits    { return h.join(other, true, true) }

func (h hits) times(factor int) hits {
	for i := range h {
		h[i].score *= int64(factor)
	}
	return h
}

// between returns the hits from one document number up to, but not with, another.
func (h hits) between(from, to int) hits {
	at := func(number int) int {
		i, _ := slices.BinarySearchFunc(h, number, func(one hit, n int) int { return cmp.Compare(int(one.document), n) })
		return i
	}
	return h[at(from):at(to)]
}

// best returns the first so many by falling score, and of equals by rising document.
func (h hits) best(count int) []hit {
	order := func(a, b hit) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.document, b.document)) }
	var top []hit
	var floor int64 = -1
	for _, one := range h {
		if one.score <= floor {
			continue
		}
		// Sorting whenever there are twice too many costs less than sorting all.
		if top = append(top, one); len(top) == 2*count {
			slices.SortFunc(top, order)
			top, floor = top[:count], top[count-1].score
		}
	}
	slices.SortFunc(top, order)
	return top[:min(count, len(top))]
}
