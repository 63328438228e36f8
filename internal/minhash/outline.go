package minhash

import "math/bits"

// outline is a small part of a signature, by which most pairs can be told apart without reading the rest.
type outline struct {
	// parities has a bit for each two bins, so that each bit in which two outlines differ shows a bin that does.
	parities [4]uint64
	filled   int32
}

func (s *Signature) outline() (o outline) {
	for i, word := range s {
		o.parities[i/8] ^= word & lowBits << (i % binBits)
		o.filled += int32(bits.OnesCount64(filled(word)))
	}
	return o
}

// mayReach is false only if the similarity is below least. At or above it, of the n bins that either text fills, at
// most (1-least)*n are unequal, and each text fills least*n or more.
func (o *outline) mayReach(other *outline, least float64) bool {
	unequal := 0
	for i := range o.parities {
		unequal += bits.OnesCount64(o.parities[i] ^ other.parities[i])
	}
	// One bin is spared for rounding.
	return float64(unequal-1)*least <= (1-least)*float64(min(o.filled, other.filled))
}
