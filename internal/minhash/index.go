package minhash

import (
	"iter"
	"math"
	"math/bits"
)

// lookBack is how many of the texts that share a band are compared with the next one. It keeps the work linear
// when thousands share it. Such a band holds only their common template, and texts that are more alike than
// that also share a band that the rest do not.
const lookBack = 4

// wordsAtOnce is how much of each signature is held while its bands are worked through.
const wordsAtOnce = 4

// Signatures are those of some texts, numbered from 0. Sets holds only a part of each, so they can be in a file.
type Signatures interface {
	Len() int
	// All yields each with its number, in any order.
	All() iter.Seq2[int, *Signature]
	At(number int) Signature
}

// Match says what a text is like.
type Match struct {
	// First is the first text of its set, and Like one of the set that it has this Similarity with. Both are
	// -1 for a text in no set.
	First, Like int32
	Similarity  float64
}

// Sets returns a Match for each signature. Two texts that are at least as similar as least are in one set, so
// the ends of a chain of such pairs are too. The work is linear: only texts whose signatures agree in a whole
// band of bins are compared. The same signatures in the same order give the same result.
func Sets(signatures Signatures, least float64) []Match {
	matches, _ := sets(signatures, least)
	return matches
}

type index struct {
	signatures  Signatures
	least       float64
	outlines    []outline
	matches     []Match
	comparisons int
	// The texts that share a band form a list, from latest, a hash table, back through earlier. Both count from 1.
	latest, earlier []int32
	// recent holds the signatures last compared, by their number modulo its length.
	recent []numbered
}

type numbered struct {
	// number counts from 1.
	number    int32
	signature Signature
}

func sets(signatures Signatures, least float64) (matches []Match, comparisons int) {
	const mostRecent = 4096
	n := signatures.Len()
	x := index{
		signatures: signatures, least: least, outlines: make([]outline, n), matches: make([]Match, n),
		latest: make([]int32, 2<<bits.Len(uint(n))), earlier: make([]int32, n), recent: make([]numbered, min(n, mostRecent)),
	}
	var words [wordsAtOnce][]uint64
	for w := range words {
		words[w] = make([]uint64, n)
	}
	width := bandWidth(least) * binBits
	for from := 0; from < len(Signature{}); from += wordsAtOnce {
		for i, s := range signatures.All() {
			if from == 0 {
				x.outlines[i], x.matches[i] = s.outline(), Match{First: int32(i), Like: -1}
			}
			for w := range words {
				words[w][i] = s[from+w]
			}
		}
		for bit := 0; bit < 64*wordsAtOnce; bit += width {
			x.compareInBand(words[bit/64], (1<<width-1)<<(bit%64))
		}
	}
	for i := range x.matches {
		if x.matches[i].First = x.first(int32(i)); x.matches[i].Like < 0 {
			x.matches[i].First = -1
		}
	}
	return x.matches, x.comparisons
}

// bandWidth returns the most bins to a band with which under one in 1,000 pairs of a similarity share no band.
func bandWidth(similarity float64) int {
	agree := similarity + (1-similarity)/values
	width := binsPerWord
	for width > 1 && math.Pow(1-math.Pow(agree, float64(width)), float64(bins/width)) > 0.001 {
		width /= 2
	}
	return width
}

// compareInBand compares the texts that agree in the masked part of a word.
func (x *index) compareInBand(words []uint64, mask uint64) {
	clear(x.latest)
	last := uint64(len(x.latest) - 1)
	for i, word := range words {
		band := word & mask
		if band == 0 {
			continue
		}
		slot := mix(band) & last
		for x.latest[slot] != 0 && words[x.latest[slot]-1]&mask != band {
			slot = (slot + 1) & last
		}
		x.earlier[i], x.latest[slot] = x.latest[slot], int32(i+1)
		for at, tried := x.earlier[i], 0; at > 0 && tried < lookBack; at, tried = x.earlier[at-1], tried+1 {
			if x.outlines[i].mayReach(&x.outlines[at-1], x.least) {
				x.compare(int32(i), at-1)
			}
		}
	}
}

// compare joins the sets of two texts if they are alike.
func (x *index) compare(a, b int32) {
	firstA, firstB := x.first(a), x.first(b)
	if firstA == firstB {
		return
	}
	x.comparisons++
	own := *x.signature(a)
	similarity := own.Similarity(x.signature(b))
	if similarity < x.least {
		return
	}
	x.matches[max(firstA, firstB)].First = min(firstA, firstB)
	for _, pair := range [...][2]int32{{a, b}, {b, a}} {
		if m := &x.matches[pair[0]]; m.Like < 0 || similarity > m.Similarity {
			m.Like, m.Similarity = pair[1], similarity
		}
	}
}

// signature returns one that is valid until the next call.
func (x *index) signature(i int32) *Signature {
	kept := &x.recent[int(i)%len(x.recent)]
	if kept.number != i+1 {
		kept.number, kept.signature = i+1, x.signatures.At(int(i))
	}
	return &kept.signature
}

// first follows First to its end, halving the way for the next time.
func (x *index) first(i int32) int32 {
	for m := x.matches; m[i].First != i; i = m[i].First {
		m[i].First = m[m[i].First].First
	}
	return i
}
