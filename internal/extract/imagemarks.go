package extract

import (
	"bytes"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// imageMarks describes an img. A lazy one may be hidden or a single pixel only until its script runs.
func (e *Extractor) imageMarks(lazy bool) page.Marks {
	s := &e.scanner
	marks := page.ImgElement | e.ariaMarks()
	if !s.Has(hs.AttrAlt) {
		marks |= page.NoAlt
	}
	if len(trim(s.Attr(hs.AttrAriaLabel))) > 0 {
		marks |= page.Labelled
	}
	if role, _ := cutWord(s.Attr(hs.AttrRole)); hs.EqualFold(role, "presentation") || hs.EqualFold(role, "none") {
		marks |= page.Decorative
	}
	b := box{width: trim(s.Attr(hs.AttrWidth)), height: trim(s.Attr(hs.AttrHeight)), hidden: s.Has(hs.AttrHidden)}
	if s.Has(hs.AttrStyle) {
		b.style(s.Attr(hs.AttrStyle))
	}
	if !b.steady && (len(b.width) == 0 || len(b.height) == 0) {
		marks |= page.NoSize
	}
	if !lazy && (b.hidden || atMostAPixel(b.width) && atMostAPixel(b.height)) {
		marks |= page.Invisible
	}
	return marks
}

// ariaMarks gives what the ARIA attributes of a link or an image say about its need for a name.
func (e *Extractor) ariaMarks() (marks page.Marks) {
	s := &e.scanner
	if s.Has(hs.AttrAriaHidden) && hs.EqualFold(trim(s.Attr(hs.AttrAriaHidden)), "true") {
		marks |= page.Decorative
	}
	if s.Has(hs.AttrAriaLabelledby) && len(trim(s.Attr(hs.AttrAriaLabelledby))) > 0 {
		marks |= page.Labelled
	}
	return marks
}

// box is the room that an element asks for.
type box struct {
	width, height []byte
	hidden        bool
	// steady says that nothing moves when it loads, as it is out of the flow or has an aspect ratio.
	steady bool
}

// style applies a style attribute.
func (b *box) style(declarations []byte) {
	for declaration := range bytes.SplitSeq(declarations, []byte(";")) {
		name, value, _ := bytes.Cut(declaration, []byte(":"))
		value, _, _ = bytes.Cut(value, []byte("!"))
		switch name, value = trim(name), trim(value); {
		case len(value) == 0, hs.EqualFold(value, "auto"): // the attributes still give the proportions
		case hs.EqualFold(name, "width"):
			b.width = value
		case hs.EqualFold(name, "height"):
			b.height = value
		case hs.EqualFold(name, "aspect-ratio"),
			hs.EqualFold(name, "position") && (hs.EqualFold(value, "absolute") || hs.EqualFold(value, "fixed")):
			b.steady = true
		case hs.EqualFold(name, "display") && hs.EqualFold(value, "none"), hs.EqualFold(name, "visibility") && hs.EqualFold(value, "hidden"):
			b.hidden = true
		}
	}
}

func atMostAPixel(length []byte) bool {
	switch string(length) {
	case "0", "1", "0px", "1px":
		return true
	default:
		return false
	}
}
