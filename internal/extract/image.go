package extract

import (
	"bytes"
	"strconv"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// phoneWidth is the least width, in pixels, of the candidate that a phone is taken to load from a srcset.
const phoneWidth = 600

func (e *Extractor) image() {
	e.images++
	alt := e.noteAlt(e.attrText(hs.AttrAlt))
	// The marks go to the first of these that is a link.
	lazy, src, first := e.standIn(), e.scanner.Attr(hs.AttrSrc), len(e.links.drafts)
	marks := e.imageMarks(lazy != nil)
	marks = e.imageLink(e.decodeValue(lazy), alt, marks)
	if !bytes.Equal(lazy, src) {
		marks = e.imageLink(e.decodeValue(src), alt, marks)
	}
	fallbacks := len(e.links.drafts)
	if e.srcsets(alt, marks) {
		e.markSpare(first, fallbacks)
	}
	if e.pictureServed && e.tree.Inside(hs.Picture) {
		e.markSpare(first, len(e.links.drafts))
	}
	e.pictureServed = false
}

// pictureSource reads a source of a picture. One for all screens leaves what follows it to old browsers.
func (e *Extractor) pictureSource() {
	first := len(e.links.drafts)
	e.srcsets(span{}, 0)
	if e.pictureServed {
		e.markSpare(first, len(e.links.drafts))
	} else {
		e.pictureServed = len(e.links.drafts) > first && !e.scanner.Has(hs.AttrMedia)
	}
}

func (e *Extractor) markSpare(from, to int) {
	for i := from; i < to; i++ {
		e.links.drafts[i].marks |= page.Spare
	}
}

// imageLink adds a link to an image. It returns the marks if there was no link to give them to.
func (e *Extractor) imageLink(ref []byte, alt span, marks page.Marks) (unused page.Marks) {
	d := e.resource(page.LinkImage, ref)
	if d == nil {
		return marks
	}
	d.anchor, d.marks = alt, marks
	return 0
}

// srcsets adds an element's candidates, and reports whether one of them takes the place of its src.
func (e *Extractor) srcsets(alt span, marks page.Marks) (replaces bool) {
	for _, a := range [...]hs.Attr{hs.AttrDataSrcset, hs.AttrDataLazySrcset, hs.AttrSrcset} {
		if e.scanner.Has(a) && (a == hs.AttrSrcset || bytes.IndexByte(e.scanner.Attr(a), '{') < 0) {
			var replaced bool
			marks, replaced = e.srcset(a, alt, marks)
			replaces = replaces || replaced
		}
	}
	return replaces
}

// srcset marks all candidates as spare but one: the smallest that is large enough, or else the largest.
func (e *Extractor) srcset(a hs.Attr, alt span, marks page.Marks) (unused page.Marks, replaces bool) {
	first, chosen, chosenFit := len(e.links.drafts), -1, 0.0
	for rest := e.attr(a); len(rest) > 0; {
		var ref, descriptor []byte
		ref, descriptor, rest = cutCandidate(rest)
		at := len(e.links.drafts)
		if marks = e.imageLink(ref, alt, marks); at == len(e.links.drafts) {
			continue
		}
		fit, byWidth := candidateFit(descriptor)
		if chosen < 0 || chosenFit < 1 && fit > chosenFit || 1 <= fit && fit < chosenFit {
			chosen, chosenFit = at, fit
		}
		replaces = replaces || byWidth || fit == 1
	}
	if chosen >= 0 {
		e.markSpare(first, len(e.links.drafts))
		if replaces || !e.scanner.Has(hs.AttrSrc) { // beside densities, src is the candidate for 1x
			e.links.drafts[chosen].marks &^= page.Spare
		}
	}
	return marks, replaces
}

// candidateFit returns a candidate's size, where 1 is just large enough.
func candidateFit(descriptor []byte) (fit float64, byWidth bool) {
	if len(descriptor) < len("1x") {
		return 1, false
	}
	number, err := strconv.ParseFloat(string(descriptor[:len(descriptor)-1]), 64)
	switch {
	case err != nil:
		return 1, false
	case descriptor[len(descriptor)-1] == 'w':
		return number / phoneWidth, true
	default:
		return number, false
	}
}

// cutCandidate returns the first URL of a srcset by the standard's "parse a srcset attribute". A URL may hold
// commas, and so may parentheses in its descriptors.
func cutCandidate(s []byte) (ref, descriptor, rest []byte) {
	ref, rest = cutWord(bytes.TrimLeft(s, whitespace+","))
	if bytes.HasSuffix(ref, []byte(",")) {
		return bytes.TrimRight(ref, ","), nil, rest
	}
	for after := rest; ; {
		if _, rest = cutBefore(rest, ",("); len(rest) == 0 || rest[0] == ',' {
			return ref, trim(after[:len(after)-len(rest)]), rest
		}
		_, rest = cutBefore(rest, ")")
	}
}
