package extract

import (
	"bytes"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/extract/htmltree"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// kind says how an HTML element is read.
type kind uint8

const (
	block     kind = 1 << iota // starts and ends a line of text
	rawText                    // its content is not markup
	metadata                   // may stand in the head
	landmark                   // its name gives the position of what it holds
	container                  // its id or class may do so
	telling                    // htmlElement takes something from it
)

// kinds is a constant table.
var kinds = func() (table [256]kind) {
	mark := func(as kind, tags ...hs.Tag) {
		for _, tag := range tags {
			table[tag] |= as
		}
	}
	mark(block|landmark, hs.Article, hs.Aside, hs.Dialog, hs.Footer, hs.Header, hs.Main, hs.Nav)
	mark(block|container, hs.Div, hs.Menu, hs.Ol, hs.P, hs.Section, hs.Table, hs.Td, hs.Tr, hs.Ul)
	mark(block, hs.Address, hs.Blockquote, hs.Br, hs.Button, hs.Caption, hs.Center, hs.Dd, hs.Details, hs.Dir, hs.Dl,
		hs.Dt, hs.Fieldset, hs.Figcaption, hs.Figure, hs.Hgroup, hs.Hr, hs.Legend, hs.Li, hs.Listing, hs.Pre,
		hs.Search, hs.Summary, hs.Textarea, hs.Th)
	mark(block|telling, hs.Form, hs.H1, hs.H2, hs.H3, hs.H4, hs.H5, hs.H6, hs.Plaintext, hs.Select, hs.XMP)
	mark(rawText, hs.Iframe, hs.Noembed, hs.Noframes, hs.Plaintext, hs.Script, hs.Style, hs.Textarea, hs.Title, hs.XMP)
	mark(metadata, hs.Basefont, hs.Bgsound, hs.Noframes, hs.Noscript)
	mark(metadata|telling, hs.Base, hs.Head, hs.HTML, hs.Link, hs.Meta, hs.Script, hs.Style, hs.Template, hs.Title)
	mark(telling, hs.A, hs.Area, hs.Audio, hs.Body, hs.Datalist, hs.Embed, hs.Frame, hs.Iframe, hs.Image, hs.Img,
		hs.Input, hs.Object, hs.Source, hs.Track, hs.Video)
	return table
}()

// htmlElement reads a start tag. opened says that the element takes content, and raw is that content if it is
// raw text.
func (e *Extractor) htmlElement(opened bool, raw []byte) {
	s := &e.scanner
	tag := s.Tag()
	is := kinds[tag]
	if is&block != 0 {
		e.text.breakLine()
	}
	if opened && (is&(landmark|container) != 0 || s.Has(hs.AttrRole)) {
		e.enterRegion()
	}
	if is&telling == 0 {
		return
	}
	switch tag {
	case hs.A:
		if s.Has(hs.AttrName) {
			e.addID(hs.AttrName)
		}
		e.openAnchor(hs.AttrHref, opened)
	case hs.Area:
		e.area()
	case hs.H1, hs.H2, hs.H3, hs.H4, hs.H5, hs.H6:
		e.openHeading(opened)
	case hs.Form:
		e.form()
	case hs.Input:
		e.input()
	case hs.Select, hs.Datalist:
		e.enterMode(silent, opened)
	case hs.Template:
		e.noteSlot()
		if !s.Has(hs.AttrShadowrootmode) { // a declarative shadow root is shown
			e.enterMode(inert, opened)
		}
	case hs.XMP, hs.Plaintext:
		e.characters(raw, false)
	case hs.Script:
		e.script(raw)
	case hs.Style:
		e.scanCSS(raw)
	case hs.Base, hs.Body, hs.HTML, hs.Link, hs.Meta, hs.Title:
		e.metadata(raw)
	default:
		e.embedded()
	}
}

// foreignElement reads a start tag in SVG or MathML, where title, script and the like are other elements.
func (e *Extractor) foreignElement(space htmltree.Space, opened bool) {
	s := &e.scanner
	tag := s.Tag()
	if space == htmltree.MathML {
		if tag == hs.AnnotationXML || hs.EqualFold(s.Data(), "annotation") { // the formula's source
			e.enterMode(silent, opened)
		}
		return
	}
	href := hs.AttrHref
	if !s.Has(href) {
		href = hs.AttrXlinkHref
	}
	switch tag {
	case hs.SVG:
		e.images++
		e.noteAlt(e.attrText(hs.AttrAriaLabel))
	case hs.A:
		e.openAnchor(href, opened)
	case hs.Image, hs.Use:
		e.resource(page.LinkImage, e.attr(href))
	case hs.Title:
		e.enterMode(label, opened)
	case hs.Desc, hs.Metadata, hs.Script, hs.Style:
		e.enterMode(silent, opened)
	default:
		if hs.EqualFold(s.Data(), "text") {
			e.text.space()
		}
	}
}

// addID notes an attribute's value as something a fragment can point to.
func (e *Extractor) addID(a hs.Attr) {
	id := e.attr(a)
	if len(id) > 0 && bytes.IndexByte(id, '\n') < 0 && e.fits(len(e.ids)+len(id)+1, MaxIDBytes) {
		e.ids = append(append(e.ids, id...), '\n')
	}
}
