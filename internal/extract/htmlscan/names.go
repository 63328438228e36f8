package htmlscan

import (
	"encoding/binary"
	"math/bits"
)

// vocabulary numbers names without regard to ASCII case. It does not change once built.
type vocabulary struct {
	// slots is an open-addressed table of the names of up to 8 bytes, each packed into a word.
	slots [1 << slotBits]slot
	long  map[string]uint8
}

type slot struct {
	key    uint64
	number uint8
}

const (
	slotBits    = 10 // an eighth full, so that nearly every look-up takes one probe
	longestName = 16 // data-lazy-srcset
	eachByte    = 0x0101010101010101
)

var (
	tagVocabulary  = newVocabulary(tagNames[:])
	attrVocabulary = newVocabulary(attrNames[:])
)

func newVocabulary(names []string) *vocabulary {
	v := &vocabulary{long: map[string]uint8{}}
	for number, name := range names {
		if len(name) > 8 {
			v.long[name] = uint8(number)
		} else if name != "" {
			var packed [8]byte
			copy(packed[:], name)
			key := binary.LittleEndian.Uint64(packed[:])
			*v.slot(key) = slot{key, uint8(number)}
		}
	}
	return v
}

// slot returns where key is, or the empty slot where it would go.
func (v *vocabulary) slot(key uint64) *slot {
	for i := key * 0x9E3779B97F4A7C15 >> (64 - slotBits); ; i++ { // Fibonacci hashing
		if s := &v.slots[i%(1<<slotBits)]; s.key == key || s.key == 0 {
			return s
		}
	}
}

// read reads the name that starts at src[i] and runs to a byte of the class stop. It returns the name's
// number, 0 for an unknown one, and its end.
func (v *vocabulary) read(src []byte, i int, stop uint8) (number uint8, end int) {
	// Most names are a few letters. Letters have bit 6 set and no delimiter does, so one word gives both the
	// length and the key, with no branch per byte. Setting bit 5 turns nothing but a capital into a letter.
	if i+8 < len(src) {
		word := binary.LittleEndian.Uint64(src[i:])
		n := bits.TrailingZeros64(^word&(0x40*eachByte)) / 8
		if n > 0 && classes[src[i+n]]&stop != 0 {
			return v.slot((word | 0x20*eachByte) & (^uint64(0) >> ((64 - 8*n) & 63))).number, i + n
		}
	}
	end = skipTo(src, i+1, stop)
	return v.lookup(src[i:end]), end
}

func (v *vocabulary) lookup(name []byte) uint8 {
	if len(name) > longestName || name[len(name)-1] == 0 { // a final NUL would pass for padding
		return 0
	}
	var lower [longestName]byte
	for i, c := range name {
		lower[i] = toLower(c)
	}
	if len(name) > 8 {
		return v.long[string(lower[:len(name)])]
	}
	return v.slot(binary.LittleEndian.Uint64(lower[:])).number
}
