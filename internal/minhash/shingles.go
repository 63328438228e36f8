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
			if text = s.readShortWords(text); len(text) == 0 {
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

// readShortWords is read for the common case, with the state in registers: ASCII words of up to fifteen
// letters with one space after each. It returns the text from the first that is not.
func (s *sketch) readShortWords(text []byte) []byte {
	b0, b1, b2, b3 := s.before[0], s.before[1], s.before[2], s.before[3]
	for len(text) >= 16 {
		chunk, n := plainBytes(binary.LittleEndian.Uint64(text))
		word := mix(chunk) | 1
		if n == 8 {
			if chunk, more := plainBytes(binary.LittleEndian.Uint64(text[8:])); more > 0 {
				word, n = mix(word^chunk)|1, n+more
			}
		}
		if n == 0 || n == 16 || text[n] > ' ' {
			break
		}
		hash := mix(word ^ bits.RotateLeft64(b0, 13) ^ bits.RotateLeft64(b1, 26))
		b0, b1, b2, b3 = word, b0, b1, b2
		least := &s.least[hash>>(64-binsLog)]
		*least, text = min(*least, hash), text[n+1:]
	}
	s.before = [...]uint64{b0, b1, b2, b3}
	return text
}

// plainPrefix returns the visible ASCII characters that a text starts with, up to eight, without their case.
func plainPrefix(text []byte) (chunk uint64, n int) {
	var padded [8]byte
	copy(padded[:], text)
	return plainBytes(binary.LittleEndian.Uint64(padded[:]))
}

func plainBytes(chunk uint64) (plain uint64, n int) {
	// A byte's top bit is set if it is not ASCII, or borrows because it is a space or less.
	n = bits.TrailingZeros64((chunk|(chunk-'!'*eachByte))&(0x80*eachByte)) / 8
	return (chunk | 0x20*eachByte) & (1<<(8*n) - 1), n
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
