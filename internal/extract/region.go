package extract

import (
	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// part is what an element says it is, by its name, role, id or class.
type part uint8

const (
	noPart part = iota
	mainPart
	articlePart
	navPart
	headerPart
	asidePart
	footerPart
	dialogPart
)

// region is the part of the page being read. The zero value is the body outside any landmark.
type region struct {
	part part
	zone zone
}

// position returns where a link that is met now stands.
func (e *Extractor) position() page.Position {
	if !e.head.over {
		return page.InHead
	}
	switch e.part {
	case navPart:
		return page.InNav
	case headerPart:
		return page.InHeader
	case asidePart, dialogPart:
		return page.InAside
	case footerPart:
		return page.InFooter
	default:
		return page.InMain
	}
}

// enterRegion applies the element just opened. Its role outranks its name, which outranks its id and class.
func (e *Extractor) enterRegion() {
	s := &e.scanner
	stated := noPart
	if s.Has(hs.AttrRole) {
		stated = firstPart(s.Attr(hs.AttrRole), rolePart)
	}
	if stated == noPart && kinds[s.Tag()]&landmark != 0 {
		stated = elementPart(s.Tag(), e.region)
	}
	next := e.region
	if stated != noPart {
		next = next.stated(stated)
	} else if kinds[s.Tag()]&container != 0 && e.zone != aroundZone {
		guess := noPart
		if s.Has(hs.AttrID) {
			guess = conventionalPart(s.Attr(hs.AttrID))
		}
		if guess == noPart {
			guess = e.classes.part(s.Attr(hs.AttrClass))
		}
		next = next.guessed(guess)
	}
	if s.Has(hs.AttrHidden) {
		if shownIn, isSegment := e.segmentRegion(); isSegment {
			next = shownIn
		}
	}
	if next != e.region {
		e.hasMain = e.hasMain || next.zone == mainZone
		e.enter(scope{})
		e.region = next
		e.text.setZone(next.zone)
	}
}

// stated returns the region inside a landmark.
func (r region) stated(p part) region {
	switch {
	case p == mainPart:
		return region{p, mainZone}
	case p != articlePart:
		return region{p, aroundZone}
	case r.zone == bodyZone:
		return region{p, articleZone}
	default: // an article in a sidebar is a teaser
		return r
	}
}

// guessed returns the region inside an element with a conventional id or class.
func (r region) guessed(p part) region {
	switch {
	case p == noPart:
		return r
	case p == mainPart:
		// Layouts often wrap the whole page in a class such as "sidebar"; a footer has a "content" of its own.
		if r.zone == guessedZone && r.part == asidePart {
			return region{mainPart, bodyZone}
		}
		return r
	case r.zone == guessedZone && (r.part != headerPart || p != navPart): // the menu in a footer is still the footer
		return r
	case (p == headerPart || p == footerPart) && r.part != noPart: // that of a card or a post
		return r
	default:
		return region{p, guessedZone}
	}
}

func elementPart(tag hs.Tag, outer region) part {
	// As in ARIA, the header or footer of an article or another landmark is not the page's.
	own := outer.part == noPart || outer.zone == guessedZone
	switch {
	case tag == hs.Main:
		return mainPart
	case tag == hs.Article:
		return articlePart
	case tag == hs.Nav:
		return navPart
	case tag == hs.Aside:
		return asidePart
	case tag == hs.Dialog:
		return dialogPart
	case tag == hs.Header && own:
		return headerPart
	case tag == hs.Footer && own:
		return footerPart
	default:
		return noPart
	}
}
