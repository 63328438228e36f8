package extract

import (
	"bytes"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/extract/htmltree"
)

// walk reads the page's tokens, to its end or until the reading has to start again.
func (e *Extractor) walk() {
	s := &e.scanner
	for !e.restart {
		if rest := s.Rest(); len(rest) > 1 && rest[0] != '<' && e.inBody() {
			if rest[0] == '\n' && rest[1] == '<' { // the commonest text by far
				e.text.space()
				s.Skip(1)
			} else {
				s.Skip(e.text.writeToMarkup(rest, true))
			}
		}
		switch s.Next() {
		case hs.EOF:
			return
		case hs.StartTag:
			e.startTag()
		case hs.EndTag:
			e.endTag()
		case hs.Text:
			if text := s.Data(); len(text) == 1 && text[0] == '\n' && e.mode == shown {
				e.text.space()
			} else {
				e.characters(text, true)
			}
		case hs.CDATA:
			e.characters(s.Data(), false)
		case hs.Comment:
		}
	}
}

// inBody reports whether what is read now is simply shown, as nearly all of a page is.
func (e *Extractor) inBody() bool { return e.mode == shown && e.head.over }

// characters reads text, which may hold character references if it is encoded.
func (e *Extractor) characters(text []byte, encoded bool) {
	if e.inBody() {
		e.text.write(text, encoded)
		return
	}
	if encoded {
		text = e.decodeText(text)
	}
	switch {
	case e.mode == label:
		e.noteAlt(e.collapse(text))
	case e.mode == shown && !e.inHeadNoscript() && len(bytes.TrimLeft(text, whitespace)) > 0:
		e.endHead("text")
		e.text.write(text, false)
	}
}

func (e *Extractor) startTag() {
	s := &e.scanner
	is := kinds[s.Tag()]
	if is&rawText == 0 && e.inBody() && e.tree.Depth() < MaxDepth && e.tree.Nest(s.Tag()) {
		if is != 0 || s.Has(hs.AttrRole) {
			e.htmlElement(true, nil)
		}
	} else if !e.anyElement() {
		return
	}
	if s.Has(hs.AttrID) {
		e.addID(hs.AttrID)
	}
	if e.options.JS || e.options.CSS {
		e.scanAttributes()
	}
}

// anyElement reads a start tag by all the rules, and reports whether its element counts.
func (e *Extractor) anyElement() bool {
	s := &e.scanner
	if e.inHeadNoscript() && !countsInHeadNoscript(s.Tag()) {
		return false
	}
	if !e.fits(e.tree.Depth()+1, MaxDepth) {
		e.tree.Pop()
	}
	space := e.tree.Start(s)
	e.sync()
	if !e.head.over && e.mode != inert {
		e.headTag(space)
	}
	opened := e.tree.Push(s, space)
	s.AllowCDATA = e.xml || e.tree.Foreign()

	var raw []byte
	if space == htmltree.HTML && opened && kinds[s.Tag()]&rawText != 0 {
		raw = s.RawText()
	}
	switch {
	case e.mode == inert:
		return false
	case space == htmltree.HTML:
		e.htmlElement(opened, raw)
	default:
		e.foreignElement(space, opened)
	}
	return true
}

func (e *Extractor) endTag() {
	s := &e.scanner
	tag := s.Tag()
	closed := e.tree.Unnest(tag) || e.tree.End(s)
	s.AllowCDATA = e.xml || e.tree.Foreign()
	e.sync()
	if e.mode == inert || kinds[tag] == 0 {
		return
	}
	switch tag {
	case hs.A:
		if closed { // it may have left blocks open inside it, which keep its scope alive
			e.closeAnchor()
		}
	case hs.Head:
		e.closeHead()
	case hs.Form:
		e.inForm, closed = false, e.inForm
	case hs.P, hs.Br: // without a start tag these still make an element
		closed = true
	}
	if closed && kinds[tag]&block != 0 {
		e.text.breakLine()
	}
}
