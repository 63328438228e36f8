package extract

import (
	"bytes"

	"github.com/crawlgauge/crawlgauge/internal/extract/charset"
	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/extract/htmltree"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// premises are what a page may state anywhere, yet hold from its first byte. Learning one starts the reading
// again. Each is learnt once, and a new encoding only forgets the base, so a page takes at most four passes.
type premises struct {
	xml      bool
	encoding charset.Choice
	base     *weburl.Base // nil until a base element is met
}

// pass is the state of one reading of a page.
type pass struct {
	premises
	restart bool

	context
	streaming
	head   head
	anchor anchor
	inForm bool
	// pictureServed says that the picture being read has had a source for all screens.
	pictureServed bool
	// permalink is where the text of the last link that is only a permalink sign stands in textBuffer.all.
	permalink struct{ start, end int }

	classes classCache

	images       int // how many have been met
	headingBytes int
	jsonLDBytes  int
	jsonModified string
}

func (e *Extractor) readPage(body []byte, xml bool) {
	known := premises{xml: xml}
	if xml {
		known.encoding = charset.XML(e.contentTypeHeader(), body)
	} else {
		known.encoding = charset.HTML(e.contentTypeHeader(), body)
	}
	var src []byte
	var decodedAs charset.Name
	for again := true; again; again, known = e.restart, e.premises {
		if decodedAs != known.encoding.Name {
			decodedAs = known.encoding.Name
			src = e.decoder.Decode(body, decodedAs)
		}
		e.beginPage(known, src)
		e.walk()
	}
	e.finishPage()
}

func (e *Extractor) beginPage(known premises, src []byte) {
	e.begin()
	e.premises = known
	if known.base != nil {
		e.links.rebase(known.base)
	} else {
		e.links.rebase(weburl.NewBase(e.url, known.encoding.Name.ForQueries()))
	}
	e.scanner.Reset(src)
	e.scanner.AllowCDATA = known.xml
	e.tree.Reset(known.xml)
	e.text.reset()
	e.scopes, e.ids = e.scopes[:0], e.ids[:0]
}

func (e *Extractor) finishPage() {
	e.leaveScopes(0)
	doc := e.doc
	doc.Charset, doc.CharsetDeclared = string(e.encoding.Name), e.encoding.Declared
	doc.Text = e.clip(e.text.main(), MaxTextBytes)
	doc.Words = countWords(doc.Text)
	doc.IDs = append(doc.IDs, e.ids...)
	if doc.Modified == "" {
		doc.Modified = e.jsonModified
	}
}

func (e *Extractor) walk() {
	s := &e.scanner
	for !e.restart {
		switch s.Next() {
		case hs.EOF:
			return
		case hs.StartTag:
			e.startTag()
		case hs.EndTag:
			e.endTag()
		case hs.Text:
			if text := s.Data(); len(text) == 1 && text[0] == '\n' && e.mode == shown { // the commonest text by far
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

// characters reads text, which may hold character references if it is encoded.
func (e *Extractor) characters(text []byte, encoded bool) {
	if e.mode == shown && e.head.over {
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
	if e.inHeadNoscript() && !countsInHeadNoscript(s.Tag()) {
		return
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
		return
	case space == htmltree.HTML:
		e.htmlElement(opened, raw)
	default:
		e.foreignElement(space, opened)
	}
	if s.Has(hs.AttrID) {
		e.addID(hs.AttrID)
	}
	if e.options.JS || e.options.CSS {
		e.scanAttributes()
	}
}

func (e *Extractor) endTag() {
	s := &e.scanner
	closed := e.tree.End(s)
	s.AllowCDATA = e.xml || e.tree.Foreign()
	e.sync()
	tag := s.Tag()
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
