package minhash

import "math"

// lookBack is how many of the texts that share a band are compared with the next one. It keeps the work linear
// when thousands share it. Such a band holds only their common template, and texts that are more alike than
// that also share a band that the rest do not.
const lookBack = 4

// Match says what a text is like.
type Match struct {
	// First is the first text of its set, and Like one of the set that it has this Similarity with. Both are
	// -1 for a text in no set.
	First, Like int
	Similarity  float64
}

// Sets returns a Match for each signature. Two texts that are at least as similar as least are in one set, so
// the ends of a chain of such pairs are too. The work is linear: only texts whose signatures agree in a whole
// band of bins are compared. The same signatures in the same order give the same result.
func Sets(signatures []*Signature, least float64) []Match {
	matches, _ := sets(signatures, least)
	return matches
}

type index struct {
	signatures  []*Signature
	least       float64
	matches     []Match
	comparisons int
}

func sets(signatures []*Signature, least float64) (matches []Match, comparisons int) {
	x := index{signatures: signatures, least: least, matches: make([]Match, len(signatures))}
	for i := range x.matches {
		x.matches[i] = Match{First: i, Like: -1}
	}
	// The texts that share a band form a list, from latest back through earlier. Both count from 1.
	latest, earlier := make(map[uint64]int32, len(signatures)), make([]int32, len(signatures))
	width := bandWidth(least) * binBits
	for bit := 0; bit < bins*binBits; bit += width {
		clear(latest)
		for i, s := range signatures {
			band := s[bit/64] >> (bit % 64) & (1<<width - 1)
			if band == 0 {
				continue
			}
			earlier[i], latest[band] = latest[band], int32(i+1)
			for at, tried := earlier[i], 0; at > 0 && tried < lookBack; at, tried = earlier[at-1], tried+1 {
				x.compare(i, int(at-1))
			}
		}
	}
	for i := range x.matches {
		if x.matches[i].First = x.first(i); x.matches[i].Like < 0 {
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

// compare joins the sets of two texts if they are alike.
func (x *index) compare(a, b int) {
	firstA, firstB := x.first(a), x.first(b)
	if firstA == firstB {
		return
	}
	x.comparisons++
	similarity := x.signatures[a].Similarity(x.signatures[b])
	if similarity < x.least {
		return
	}
	x.matches[max(firstA, firstB)].First = min(firstA, firstB)
	for _, pair := range [...][2]int{{a, b}, {b, a}} {
		if m := &x.matches[pair[0]]; m.Like < 0 || similarity > m.Similarity {
			m.Like, m.Similarity = pair[1], similarity
		}
	}
}

// first follows First to its end, halving the way for the next time.
func (x *index) first(i int) int {
	for m := x.matches; m[i].First != i; i = m[i].First {
		m[i].First = m[m[i].First].First
	}
	return i
}
