package extract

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

func (t *textBuffer) setZone(z zone) {
	if t.runs[len(t.runs)-1].zone != z {
		t.breakLine()
		t.runs = append(t.runs, run{len(t.all), z})
	}
}

// main moves the main text to the front of the buffer, over the rest, and returns it.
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
	text := t.all[:0]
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
