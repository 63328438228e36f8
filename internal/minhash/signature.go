// Package minhash finds texts that are nearly the same. The similarity of two texts is the share of their
// shingles, runs of three words, that they have in common: the Jaccard index. A signature estimates it.
package minhash

import (
	"math"
	"math/bits"
)

// Each shingle is hashed once and falls into one bin, which keeps a few bits of its least hash. For their
// size, many small bins give a closer estimate than few large ones: near 0.9, a standard error under 0.014.
const (
	binsLog     = 9
	bins        = 1 << binsLog
	binBits     = 4
	binsPerWord = 64 / binBits
	// values is how many a bin can have besides 0, which marks it as empty.
	values = 1<<binBits - 1
	// lowBits has the lowest bit of each bin.
	lowBits = 0x1111111111111111
)

// Signature stands for a text of any length in 256 bytes. That of a text without words is the zero value.
type Signature [bins / binsPerWord]uint64

// Sign returns the signature of a UTF-8 text. White space and the case of ASCII letters do not count.
func Sign(text []byte) Signature {
	var s sketch
	for bin := range s.least {
		s.least[bin] = math.MaxUint64
	}
	s.read(text)
	var signature Signature
	for i := range signature {
		var word uint64
		for _, hash := range s.least[i*binsPerWord:][:binsPerWord] {
			// Only the mark of an empty bin carries. Whether a bin is empty is too random for a branch.
			_, empty := bits.Add64(hash, 1, 0)
			word = word>>binBits | uint64(1+uint32(hash)%values)&(empty-1)<<(64-binBits)
		}
		signature[i] = word
	}
	return signature
}

// Similarity estimates the similarity of two texts, from 0 to 1. A text without words is like no other.
func (s *Signature) Similarity(other *Signature) float64 {
	var either, both, differing int
	for i := range s {
		a, b := filled(s[i]), filled(other[i])
		either += bits.OnesCount64(a | b)
		both += bits.OnesCount64(a & b)
		differing += bits.OnesCount64(filled(s[i]^other[i]) & a & b)
	}
	if either == 0 {
		return 0
	}
	// One in 15 of the bins with different shingles looks the same by chance.
	same := float64(both) - float64(differing)*values/(values-1)
	return max(same, 0) / float64(either)
}

// filled has the lowest bit of each bin that is not 0.
func filled(word uint64) uint64 {
	word |= word >> 2
	return (word | word>>1) & lowBits
}
