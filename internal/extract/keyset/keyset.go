// Package keyset numbers byte strings in the order they are first seen. Unlike a map it allocates nothing
// per key, and emptying it costs the same however large it has been.
package keyset

import (
	"bytes"
	"hash/maphash"
	"slices"
)

// firstSlots holds the keys of an ordinary page without growing.
const firstSlots = 512

// Set holds keys of less than 4 GiB in all. Call Reset before its first use.
type Set struct {
	seed    maphash.Seed // random, so that no page can choose keys that collide
	keys    []byte
	entries []entry
	slots   []uint32 // open-addressed and at most half full: a key's number plus one
}

type entry struct{ hash, start, end uint32 }

// Reset empties the set and keeps its memory.
func (s *Set) Reset() {
	if s.slots == nil {
		s.seed = maphash.MakeSeed()
	}
	s.keys, s.entries = s.keys[:0], s.entries[:0]
	s.resize(firstSlots)
}

// Add returns the key's number, counting from 0, and whether the key is new. It copies the key.
func (s *Set) Add(key []byte) (number int, added bool) {
	hash := uint32(maphash.Bytes(s.seed, key))
	mask := uint32(len(s.slots) - 1)
	i := hash & mask
	for ; s.slots[i] != 0; i = (i + 1) & mask {
		number = int(s.slots[i] - 1)
		if e := s.entries[number]; e.hash == hash && bytes.Equal(s.keys[e.start:e.end], key) {
			return number, false
		}
	}
	start := len(s.keys)
	s.keys = append(s.keys, key...)
	s.entries = append(s.entries, entry{hash, uint32(start), uint32(len(s.keys))})
	s.slots[i] = uint32(len(s.entries))
	if 2*len(s.entries) > len(s.slots) {
		s.resize(4 * len(s.slots))
	}
	return len(s.entries) - 1, true
}

// Strings returns the keys in order, as slices of one new string, or nil when there are none.
func Strings[S ~string](s *Set) []S {
	if len(s.entries) == 0 {
		return nil
	}
	all, keys := S(s.keys), make([]S, len(s.entries))
	for i, e := range s.entries {
		keys[i] = all[e.start:e.end]
	}
	return keys
}

func (s *Set) resize(slots int) {
	s.slots = slices.Grow(s.slots[:0], slots)[:slots]
	clear(s.slots)
	mask := uint32(slots - 1)
	for number, e := range s.entries {
		i := e.hash & mask
		for s.slots[i] != 0 {
			i = (i + 1) & mask
		}
		s.slots[i] = uint32(number + 1)
	}
}
