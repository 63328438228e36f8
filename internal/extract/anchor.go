package extract

import (
	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/extract/htmltree"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// capture marks where the content of an element starts.
type capture struct{ text, alts int }

// anchor is the link whose text is being read. Links do not overlap: a new one ends it.
type anchor struct {
	open      bool
	malformed bool // index is into Facts.Malformed, not the list of links
	index     int
	from      capture
	// How many images and line breaks came before it.
	images, breaks int
	// As written; they are needed only when the link has no text.
	ariaLabel, title []byte
}

func (e *Extractor) capture() capture { return capture{len(e.text.all), len(e.text.alts)} }

// captured returns the text since a capture began, which may hold line breaks.
func (e *Extractor) captured(from capture) []byte {
	return trim(e.clip(trim(e.text.all[from.text:]), MaxValueBytes))
}

// firstAlt returns the name of the first image with one since a capture began.
func (e *Extractor) firstAlt(from capture) span {
	if from.alts < len(e.text.alts) {
		return e.text.alts[from.alts]
	}
	return span{}
}

// noteAlt keeps the name of an image, for its own links and for a link or heading around it.
func (e *Extractor) noteAlt(alt []byte) span {
	if len(alt) == 0 {
		return span{}
	}
	kept := e.links.keep(alt)
	e.text.alts = append(e.text.alts, kept)
	return kept
}

func (e *Extractor) openAnchor(href hs.Attr, opened bool) {
	e.closeAnchor()
	if !e.hyperlink(&e.anchor, href) {
		return
	}
	if opened {
		e.enter(scope{anchor: true})
	} else {
		e.closeAnchor()
	}
}

// hyperlink adds the link of an a or area element, if it has one, and opens a for its text.
func (e *Extractor) hyperlink(a *anchor, href hs.Attr) bool {
	s := &e.scanner
	if !s.Has(href) {
		return false
	}
	ref := e.attr(href)
	switch d, t := e.link(page.LinkA, ref); {
	case d != nil:
		a.index, a.malformed, d.marks = len(e.links.drafts)-1, false, e.ariaMarks()
		if s.Has(hs.AttrRel) {
			e.setRel(d, e.keyword(hs.AttrRel))
		}
	case t == malformed && add(e, &e.doc.Malformed, page.BadLink{Href: e.written(ref), Position: e.position()}):
		a.index, a.malformed = len(e.doc.Malformed)-1, true
	default:
		e.scanScriptURL(ref)
		return false
	}
	a.open, a.from, a.images, a.breaks = true, e.capture(), e.images, e.text.breaks
	a.ariaLabel, a.title = s.Attr(hs.AttrAriaLabel), s.Attr(hs.AttrTitle)
	return true
}

func (e *Extractor) closeAnchor() {
	a := &e.anchor
	if !a.open {
		return
	}
	a.open = false
	if text := e.captured(a.from); len(text) > 0 {
		if isPermalinkSign(text) && !a.malformed && e.links.drafts[a.index].fragment.end > e.links.drafts[a.index].fragment.start {
			e.permalink.start, e.permalink.end = a.from.text, len(e.text.all)
		}
		kept := e.links.keep(text)
		if a.breaks != e.text.breaks {
			joinLines(e.links.text(kept))
		}
		e.nameLink(a, kept, 0)
	} else {
		e.nameLink(a, e.firstAlt(a.from), page.ImageAnchor*page.Marks(bit(e.images > a.images)))
	}
}

// area reads a region of an image map, which may stand inside a link without ending it.
func (e *Extractor) area() {
	if a := (anchor{}); e.hyperlink(&a, hs.AttrHref) {
		e.nameLink(&a, e.links.keep(e.attrText(hs.AttrAlt)), 0)
	}
}

// nameLink gives a link its text or, when that is empty, what its attributes call it.
func (e *Extractor) nameLink(a *anchor, name span, marks page.Marks) {
	if name.start == name.end {
		name = e.links.keep(e.collapse(e.decodeValue(a.ariaLabel)))
	}
	if name.start == name.end {
		name = e.links.keep(e.collapse(e.decodeValue(a.title)))
	}
	if a.malformed {
		e.doc.Malformed[a.index].Anchor = string(e.links.text(name))
		return
	}
	d := &e.links.drafts[a.index]
	d.anchor, d.marks = name, d.marks|marks
}

func joinLines(text []byte) {
	for i, c := range text {
		if c == '\n' {
			text[i] = ' '
		}
	}
}

func (e *Extractor) openHeading(opened bool) {
	const usualHeadings = 16
	if !e.fits(len(e.doc.Headings)+1, MaxHeadings) {
		return
	}
	if e.doc.Headings == nil {
		e.doc.Headings = make([]page.Heading, 0, usualHeadings)
	}
	e.doc.Headings = append(e.doc.Headings, page.Heading{Level: htmltree.HeadingLevel(e.scanner.Tag())})
	if opened {
		e.enter(scope{heading: len(e.doc.Headings), from: e.capture()})
	}
}

// isPermalinkSign knows the texts of the links that documentation tools add to each heading.
func isPermalinkSign(text []byte) bool {
	switch string(text) {
	case "¶", "#", "§", "🔗", "\u200b", "\uf0c1": // the last is the icon of the Read the Docs theme
		return true
	default:
		return false
	}
}

// headingText is captured without a permalink sign at either end.
func (e *Extractor) headingText(from capture) []byte {
	all, sign := e.text.all, e.permalink
	text := all[from.text:]
	if sign.start >= from.text {
		if before, after := all[from.text:sign.start], all[sign.end:]; len(trim(after)) == 0 {
			text = before
		} else if len(trim(before)) == 0 {
			text = after
		}
	}
	return trim(e.clip(trim(text), MaxValueBytes))
}

func (e *Extractor) closeHeading(s *scope) {
	room := MaxHeadingBytes - e.headingBytes
	text := e.collapse(e.clip(e.headingText(s.from), room))
	if len(text) == 0 {
		text = trim(e.clip(e.links.text(e.firstAlt(s.from)), room))
	}
	e.headingBytes += len(text)
	e.doc.Headings[s.heading-1].Text = string(text)
}
