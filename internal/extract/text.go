package extract

import "slices"

// zone says how likely a stretch of text is to be the page's main text.
type zone uint8

const (
	bodyZone    zone = iota // in no landmark
	articleZone             // in an article outside main
	mainZone
	guessedZone // navigation and the like, going by an id or class
	aroundZone  // navigation and the like, by the page's own word
	numZones
)

// textBuffer collects all the text that a page shows, with its white space collapsed and a line per block.
type textBuffer struct {
	all  []byte // starts with a line break, so that there is always a last byte
	runs []run  // each starts a line
	alts []span // the names of images, in linkList.texts
}

type run struct {
	start int
	zone  zone
}

func (t *textBuffer) reset() {
	t.all, t.runs, t.alts = append(t.all[:0], '\n'), append(t.runs[:0], run{start: 1}), t.alts[:0]
}

// write adds text. Control characters and no-break spaces count as spaces.
func (t *textBuffer) write(text []byte) {
	n := len(t.all)
	all := slices.Grow(t.all, len(text))[:n+len(text)]
	last := all[n-1]
	for _, c := range text {
		if c == 0xA0 && last == 0xC2 {
			n--
			c, last = ' ', all[n-1]
		}
		// The byte is always stored and only sometimes kept: a branch here would be mispredicted at each word.
		c = max(c, ' ')
		all[n] = c
		n += bit(max(c, last) > ' ')
		last = c
	}
	t.all = all[:n]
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
	t.space()
	t.all[len(t.all)-1] = '\n'
}

func (t *textBuffer) setZone(z zone) {
	if t.runs[len(t.runs)-1].zone != z {
		t.breakLine()
		t.runs = append(t.runs, run{len(t.all), z})
	}
}

// main returns a copy of the main text.
func (t *textBuffer) main() []byte {
	t.breakLine()
	t.runs = append(t.runs, run{start: len(t.all)})
	var sizes [numZones]int
	for i, r := range t.runs[:len(t.runs)-1] {
		sizes[r.zone] += t.runs[i+1].start - r.start
	}
	one, other := mainZones(sizes)
	size := sizes[one]
	if other != one {
		size += sizes[other]
	}
	if size == 0 {
		return nil
	}
	text := make([]byte, 0, size)
	for i, r := range t.runs[:len(t.runs)-1] {
		if r.zone == one || r.zone == other {
			text = append(text, t.all[r.start:t.runs[i+1].start]...)
		}
	}
	return text[:size-1]
}

// mainZones chooses the one or two zones that make up the main text.
func mainZones(sizes [numZones]int) (one, other zone) {
	switch articles, rest := sizes[articleZone], sizes[bodyZone]; {
	case sizes[mainZone] > 0:
		return mainZone, mainZone
	case articles == 0 && rest == 0: // a guess that leaves nothing was wrong
		return guessedZone, guessedZone
	case 2*articles >= rest: // with under a third of the text, articles are teasers or comments
		return articleZone, articleZone
	default:
		return bodyZone, articleZone
	}
}
