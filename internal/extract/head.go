package extract

import (
	"slices"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/extract/htmltree"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// head follows where the head ends for the parser, and where the author meant it to.
type head struct {
	opened bool // <head> has been met
	over   bool // the body has begun. Until then metadata goes into the head, even after </head>.
	closed bool // </head> or <body> has been met

	// What began the body before that, and the metadata since. Both tags are optional, so this is a fact
	// only once one of them turns up.
	endedBy string
	lost    []string
}

func (e *Extractor) place() page.Place {
	if e.head.over {
		return page.Body
	}
	return page.Head
}

// inHeadNoscript reports whether a noscript element of the head is open. Search engines render with scripting
// on, where its content is not markup, so a tracking pixel or a message in it does not end the head.
func (e *Extractor) inHeadNoscript() bool { return !e.head.over && e.tree.Inside(hs.Noscript) }

// countsInHeadNoscript reports whether a tag is read there all the same: the metadata that the standard
// allows, which a robot sees before it renders, and the body's start after a forgotten </noscript>.
func countsInHeadNoscript(tag hs.Tag) bool {
	return tag == hs.Link || tag == hs.Meta || tag == hs.Style || tag == hs.Body
}

// headTag ends the head if the current start tag has no place in it.
func (e *Extractor) headTag(space htmltree.Space) {
	tag := e.scanner.Tag()
	switch {
	case tag == hs.Head:
		e.head.opened = true
	case tag == hs.Body || tag == hs.Frameset || tag == hs.Noscript && e.head.closed:
		e.head.over = true
	case space != htmltree.HTML || kinds[tag]&metadata == 0:
		e.endHead(string(e.lower(e.scanner.Data())))
	}
}

func (e *Extractor) endHead(by string) {
	switch {
	case e.head.closed:
		e.head.over = true
	case !e.xml || !e.head.opened: // an XML parser keeps in the head whatever is written there
		e.head.over, e.head.endedBy = true, by
	}
}

// closeHead reads </head> or <body>.
func (e *Extractor) closeHead() {
	if h := &e.head; !h.closed {
		h.closed = true
		e.doc.HeadEndedBy, e.doc.HeadLost = h.endedBy, h.lost
	}
}

// noteLost names the current metadata element, once, if it was meant for a head that has already ended.
func (e *Extractor) noteLost() {
	h, s := &e.head, &e.scanner
	if !h.over || h.closed || !e.fits(len(h.lost)+1, MaxHeadLost) {
		return
	}
	name := s.Tag().String()
	for _, a := range [...]hs.Attr{hs.AttrRel, hs.AttrName, hs.AttrProperty, hs.AttrHTTPEquiv, hs.AttrCharset} {
		if s.Has(a) {
			name += " " + a.String() + "=" + string(e.keyword(a))
			break
		}
	}
	if s.Has(hs.AttrHreflang) {
		name += " hreflang"
	}
	if !slices.Contains(h.lost, name) {
		h.lost = append(h.lost, name)
	}
}
