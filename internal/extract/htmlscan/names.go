package htmlscan

import (
	"encoding/binary"
)

// vocabulary numbers names without regard to ASCII case. It does not change once built.
type vocabulary struct {
	// Names of up to 8 bytes are packed into a word. Multiplying by spread gives each a slot of its own, which
	// holds its number, so that a look-up has no loop and touches little memory.
	spread uint64
	slots  [1 << slotBits]uint8
	keys   [256]uint64 // by number
	long   map[string]uint8
}

const (
	slotBits    = 11 // so sparse that about one multiplier in twenty serves
	longestName = 16 // data-lazy-srcset
	eachByte    = 0x0101010101010101
)

var (
	tagVocabulary  = newVocabulary(tagNames[:])
	attrVocabulary = newVocabulary(attrNames[:])
)

func newVocabulary(names []string) vocabulary {
	const golden = 0x9E3779B97F4A7C15 // its powers are odd and look random
	v := vocabulary{spread: golden, long: map[string]uint8{}}
	for number, name := range names {
		if len(name) > 8 {
			v.long[name] = uint8(number)
		} else {
			var packed [8]byte
			copy(packed[:], name)
			v.keys[number] = binary.LittleEndian.Uint64(packed[:])
		}
	}
	for !v.fillSlots() {
		v.spread *= golden
	}
	return v
}

// fillSlots reports whether every key found its slot free.
func (v *vocabulary) fillSlots() bool {
	clear(v.slots[:])
	for number, key := range v.keys {
		if slot := &v.slots[key*v.spread>>(64-slotBits)]; key != 0 {
			if *slot != 0 {
				return false
			}
			*slot = uint8(number)
		}
	}
	return true
}

// number returns the number of a packed name, 0 for an unknown one.
func (v *vocabulary) number(key uint64) uint8 {
	if number := v.slots[key*v.spread>>(64-slotBits)]; v.keys[number] == key {
		return number
	}
	return 0
}

// letters packs the name that starts s, if it has only letters, and counts its bytes up to 8. Most names are
// such. Letters have bit 6 set and no delimiter does, so one word gives both, with no branch per byte. Setting
// bit 5 turns nothing but a capital into a letter. The caller checks that a delimiter follows.
func letters(s []byte) (key uint64, n int) {
	word := binary.LittleEndian.Uint64(s)
	others := ^word & (0x40 * eachByte)
	mask := others&-others>>6 - 1
	// Multiplying adds up the bytes, which is quicker than the instruction that counts zeros on every x86-64.
	return (word | 0x20*eachByte) & mask, int(mask & eachByte * eachByte >> 56)
}

// read reads the name that starts at src[i] and runs to a byte of the class stop. It returns the name's
// number, 0 for an unknown one, and its end.
func (v *vocabulary) read(src []byte, i int, stop uint8) (number uint8, end int) {
	if i+8 < len(src) {
		if key, n := letters(src[i:]); n > 0 && classes[src[i+n]]&stop != 0 {
			return v.number(key), i + n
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
	return v.number(binary.LittleEndian.Uint64(lower[:]))
}
