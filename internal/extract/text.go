package extract

import (
	"slices"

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
	for n := t.writeToMarkup(text, encoded); n < len(text); n = t.writeToMarkup(text, encoded) {
		t.all, text = append(t.all, '<'), text[n+1:]
	}
}

// writeToMarkup is write up to the first "<", and says how many bytes that took.
func (t *textBuffer) writeToMarkup(text []byte, encoded bool) int {
	for i := 0; ; {
		switch i = t.writePlain(text, i); {
		case i == len(text) || text[i] == '<':
			return i
		case text[i] == '&' && encoded:
			var n int
			t.reference, n = hs.AppendReference(t.reference[:0], text[i:])
			for _, c := range t.reference {
				t.all = appendCollapsed(t.all, c)
			}
			i += n
		default:
			t.all = appendCollapsed(t.all, text[i])
			i++
		}
	}
}

// writePlain adds text from i on, and returns the index of the first byte that copyPlain leaves or has no room for.
func (t *textBuffer) writePlain(text []byte, i int) int {
	end := len(t.all)
	if cap(t.all)-end < 2*lanes {
		t.all = slices.Grow(t.all, end) // doubling leaves less garbage than append's steps
	}
	room := t.all[end:cap(t.all)]
	read, written := copyPlain(room, text[i:min(len(text), i+len(room))], t.all[end-1] <= ' ')
	t.all = t.all[:end+written]
	return i + read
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
