package extract

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
)

// textBuffer collects all the text that a page shows, with its white space collapsed and a line per block.
type textBuffer struct {
	all  []byte // starts with a line break, so that there is always a last byte
	runs []run  // each starts a line
	alts []span // the names of images, in linkList.texts

	breaks    int    // calls of breakLine
	reference []byte // scratch
}

type run struct {
	start int
	zone  zone
}

func (t *textBuffer) reset() {
	t.all, t.runs, t.alts = append(t.all[:0], '\n'), append(t.runs[:0], run{start: 1}), t.alts[:0]
}

// write adds text, decoding its character references if it is encoded.
func (t *textBuffer) write(text []byte, encoded bool) {
	for text = t.writePlain(text); len(text) > 0; text = t.writePlain(text) {
		decoded, n := text[:1], 1
		if encoded {
			t.reference, n = hs.AppendReference(t.reference[:0], text)
			decoded = t.reference
		}
		for _, c := range decoded {
			t.all = appendCollapsed(t.all, c)
		}
		text = text[n:]
	}
}

// writePlain adds text up to its first ampersand, and returns the rest.
func (t *textBuffer) writePlain(text []byte) (rest []byte) {
	all := slices.Grow(t.all, len(text)+lanes)
	for len(text) > 0 && text[0] != '&' {
		if cap(text) < lanes || text[0] >= utf8.RuneSelf {
			all, text = appendCollapsed(all, text[0]), text[1:]
			continue
		}
		// Copy a whole word, which may reach into the markup that follows, and keep the bytes that need no work.
		word, end := loadLanes(text[:lanes]), len(all)
		spaces := lanesBelow(word, ' '+1)
		repeated := spaces & (spaces<<8 | uint64(bit(all[end-1] <= ' '))<<7)
		if repeated&0x80 != 0 {
			text = text[min(bits.TrailingZeros64((^spaces|word)&laneTops)/8, len(text)):]
			continue
		}
		blanks := spaces >> 7 * 0xFF
		binary.LittleEndian.PutUint64(all[end:end+lanes], word&^blanks|' '*eachLane&blanks)
		n := min(bits.TrailingZeros64(word&laneTops|repeated|lanesBetween(word, '&', '&'))/8, len(text))
		all, text = all[:end+n], text[n:]
	}
	t.all = all
	return text
}

// appendCollapsed adds one byte. Control characters and no-break spaces count as spaces.
func appendCollapsed(all []byte, c byte) []byte {
	if c == 0xA0 && all[len(all)-1] == 0xC2 {
		all, c = all[:len(all)-1], ' '
	}
	if c <= ' ' && all[len(all)-1] <= ' ' {
		return all
	}
	return append(all, max(c, ' '))
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (t *textBuffer) space() {
	if t.all[len(t.all)-1] > ' ' {
		t.all = append(t.all, ' ')
	}
}

func (t *textBuffer) breakLine() {
	t.breaks++
	t.space()
	t.all[len(t.all)-1] = '\n'
}
