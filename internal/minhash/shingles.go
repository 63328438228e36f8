package minhash

import (
	"encoding/binary"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// eachByte times a byte repeats it across a word.
const eachByte = 0x0101010101010101

// sketch is a signature being made.
type sketch struct {
	least [bins]uint64
	// before holds the hashes of the last words, the latest first.
	before [4]uint64
}

func (s *sketch) read(text []byte) {
	var word uint64 // the hash of the word being read; 0 between words
	for len(text) > 0 {
		if word == 0 {
			if text = s.readPlainWords(text); len(text) == 0 {
				break
			}
		}
		chunk, n := plainPrefix(text)
		if n > 0 {
			word, text = mix(word^chunk)|1, text[n:]
			if n == 8 || len(text) == 0 {
				continue
			}
		}
		if text[0] <= ' ' {
			s.addWord(word)
			word, text = 0, text[1:]
			continue
		}
		r, size := utf8.DecodeRune(text)
		switch text = text[size:]; {
		case unspaced(r):
			s.addWord(word)
			s.addCharacter(mix(uint64(r)))
			word = 0
		case unicode.IsSpace(r):
			s.addWord(word)
			word = 0
		default:
			word = mix(word^uint64(r)) | 1
		}
	}
	s.addWord(word)
}

// blockBytes has a bit of a word for each byte.
const blockBytes = 64

// readPlainWords is read for the common case, ASCII words, with the state in registers. It finds the ends of a
// block's words at once, so that no word waits for the one before. It returns the text from the first other word.
func (s *sketch) readPlainWords(text []byte) []byte {
	b0, b1, b2, b3 := s.before[0], s.before[1], s.before[2], s.before[3]
	for len(text) >= blockBytes+16 && text[0] < utf8.RuneSelf {
		block, start := (*[blockBytes + 16]byte)(text), uint(0)
		for ends := wordEnds(block); ends != 0; ends &= ends - 1 {
			end := uint(bits.TrailingZeros64(ends)) % blockBytes
			n, at := end-start, start%blockBytes
			if block[end] > ' ' {
				break
			}
			if start = end + 1; n == 0 {
				continue
			}
			word := mix(folded(binary.LittleEndian.Uint64(block[at:]), n)) | 1
			longer := mix(word^folded(binary.LittleEndian.Uint64(block[at+8:]), n-8)) | 1
			word ^= (word ^ longer) & uint64(int64(8-n)>>63) // A branch here would be mispredicted.
			for at += 16; at < end; at += 8 {
				word = mix(word^folded(binary.LittleEndian.Uint64(block[at:]), end-at)) | 1
			}
			hash := mix(word ^ bits.RotateLeft64(b0, 13) ^ bits.RotateLeft64(b1, 26))
			b0, b1, b2, b3 = word, b0, b1, b2
			least := &s.least[hash>>(64-binsLog)]
			*least = min(*least, hash)
		}
		if text = text[start:]; start == 0 {
			break
		}
	}
	s.before = [...]uint64{b0, b1, b2, b3}
	return text
}

// wordEnds has a bit for each byte of a block that is not visible ASCII. It holds up to the first beyond ASCII.
func wordEnds(block *[blockBytes + 16]byte) (ends uint64) {
	const gather = 0x0002040810204081 // brings the top bit of each byte into the highest
	for at := 0; at < blockBytes; at += 8 {
		chunk := binary.LittleEndian.Uint64(block[at:])
		ends = ends>>8 | (chunk|^(chunk+(0x80-'!')*eachByte))&(0x80*eachByte)*gather&(0xFF<<56)
	}
	return ends
}

// folded returns the first n bytes of a chunk, or all, without their case.
func folded(chunk uint64, n uint) uint64 { return (chunk | 0x20*eachByte) & firstBytes[n%blockBytes] }

// firstBytes is a constant table of masks.
var firstBytes = func() (masks [blockBytes]uint64) {
	for n := range masks {
		masks[n] = 1<<(8*n) - 1
	}
	return masks
}()

// plainPrefix returns the visible ASCII characters that a text starts with, up to eight, without their case.
func plainPrefix(text []byte) (chunk uint64, n int) {
	var padded [8]byte
	copy(padded[:], text)
	chunk = binary.LittleEndian.Uint64(padded[:])
	// A byte's top bit is set if it is not ASCII, or borrows because it is a space or less.
	n = bits.TrailingZeros64((chunk|(chunk-'!'*eachByte))&(0x80*eachByte)) / 8
	return folded(chunk, uint(n)), n
}

// addWord adds the shingle that ends with a word.
func (s *sketch) addWord(word uint64) {
	if word != 0 {
		s.add(word, 0)
	}
}

// addCharacter is addWord for a script without spaces, where it takes five characters to say as much.
func (s *sketch) addCharacter(character uint64) {
	s.add(character, bits.RotateLeft64(s.before[2], 39)^bits.RotateLeft64(s.before[3], 52))
}

func (s *sketch) add(last, more uint64) {
	b := &s.before
	hash := mix(last ^ bits.RotateLeft64(b[0], 13) ^ bits.RotateLeft64(b[1], 26) ^ more)
	b[0], b[1], b[2], b[3] = last, b[0], b[1], b[2]
	least := &s.least[hash>>(64-binsLog)]
	*least = min(*least, hash)
}

// mix folds a product with two arbitrary odd numbers. It has no seed, so a text has the same signature in every run.
func mix(x uint64) uint64 {
	high, low := bits.Mul64(x^0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93)
	return high ^ low
}

// unspaced reports whether a character is of a script written without spaces between words.
func unspaced(r rune) bool {
	const firstUnspaced = 0x0E00 // Thai
	return r >= firstUnspaced && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan)
}
