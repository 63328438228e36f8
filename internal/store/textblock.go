package store

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// blockBytes is about the size of a textBlock.
const blockBytes = 128 << 10

// textBlock is some texts end to end. Packed, it is their number, where each ends, and the texts.
type textBlock struct{ ends, text []byte }

func (b *textBlock) add(text string) {
	b.text = append(b.text, text...)
	b.ends = binary.LittleEndian.AppendUint32(b.ends, uint32(len(b.text)))
}

func (b textBlock) len() int { return len(b.ends) / 4 }

func (b textBlock) full() bool { return len(b.ends)+len(b.text) >= blockBytes }

// end returns where a text ends. The one before the first ends at 0.
func (b textBlock) end(i int) int {
	if i < 0 {
		return 0
	}
	return int(binary.LittleEndian.Uint32(b.ends[4*i:]))
}

func (b textBlock) at(i int) []byte { return b.text[b.end(i-1):b.end(i)] }

// drain returns the block packed, and empties it.
func (b *textBlock) drain() []byte {
	packed := binary.LittleEndian.AppendUint32(make([]byte, 0, 4+len(b.ends)+len(b.text)), uint32(b.len()))
	packed = append(append(packed, b.ends...), b.text...)
	b.ends, b.text = b.ends[:0], b.text[:0]
	return packed
}

func unpackBlock(packed []byte) (textBlock, error) {
	if len(packed) < 4 || uint64(binary.LittleEndian.Uint32(packed)) > uint64(len(packed)/4-1) {
		return textBlock{}, errPacking
	}
	split := 4 + 4*int(binary.LittleEndian.Uint32(packed))
	b, last := textBlock{packed[4:split], packed[split:]}, uint32(0)
	for ends := b.ends; len(ends) >= 4; ends = ends[4:] {
		end := binary.LittleEndian.Uint32(ends)
		if end < last {
			return textBlock{}, errPacking
		}
		last = end
	}
	if int64(last) > int64(len(b.text)) {
		return textBlock{}, errPacking
	}
	return b, nil
}

// search calls found with the number of each text that contains a word.
func (b textBlock) search(word []byte, found func(i int)) {
	for i, from := 0, 0; i < b.len(); {
		at := indexOf(b.text[from:], word)
		if at < 0 {
			return
		}
		for at += from; i < b.len() && b.end(i) < at+min(len(word), 1); {
			i++
		}
		if i == b.len() {
			return
		}
		if at+len(word) <= b.end(i) {
			found(i)
		}
		from, i = b.end(i), i+1
	}
}

// indexOf is bytes.Index, which goes a byte at a time once the word's first letter proves common. This looks at
// sixteen places at once for the first, the middle and the last letter.
func indexOf(text, word []byte) int {
	if len(word) < 2 {
		return bytes.Index(text, word)
	}
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	middle, last := len(word)/2, len(word)-1
	a, b, c := ones*uint64(word[0]), ones*uint64(word[middle]), ones*uint64(word[last])
	at := 0
	for ; at+last+16 <= len(text); at += 16 {
		x, y, z := (*[16]byte)(text[at:]), (*[16]byte)(text[at+middle:]), (*[16]byte)(text[at+last:])
		low := (binary.LittleEndian.Uint64(x[:8]) ^ a) | (binary.LittleEndian.Uint64(y[:8]) ^ b) | (binary.LittleEndian.Uint64(z[:8]) ^ c)
		high := (binary.LittleEndian.Uint64(x[8:]) ^ a) | (binary.LittleEndian.Uint64(y[8:]) ^ b) | (binary.LittleEndian.Uint64(z[8:]) ^ c)
		// Each byte that was zero has its high bit set, and seldom another.
		if low, high = (low-ones)&^low&highs, (high-ones)&^high&highs; low|high == 0 {
			continue
		}
		for half, likely := range [...]uint64{low, high} {
			for ; likely != 0; likely &= likely - 1 {
				if place := at + 8*half + bits.TrailingZeros64(likely)/8; bytes.HasPrefix(text[place:], word) {
					return place
				}
			}
		}
	}
	if rest := bytes.Index(text[at:], word); rest >= 0 {
		return at + rest
	}
	return -1
}
