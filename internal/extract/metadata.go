package extract

import (
	"bytes"

	"github.com/crawlgauge/crawlgauge/internal/extract/charset"
	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// metadata reads an element that speaks of the whole page. raw is the content of a title.
func (e *Extractor) metadata(raw []byte) {
	s := &e.scanner
	switch s.Tag() {
	case hs.HTML:
		e.language()
		return
	case hs.Body:
		e.closeHead()
		return
	case hs.Title:
		add(e, &e.doc.Titles, page.Placed{Text: string(e.collapse(e.decodeText(e.withoutCDATA(raw)))), Place: e.place()})
	case hs.Base:
		if e.base == nil && s.Has(hs.AttrHref) {
			e.base, e.restart = e.links.base.Rebase(string(e.attr(hs.AttrHref))), true
		}
	case hs.Link:
		e.linkElement()
	case hs.Meta:
		e.metaCharset()
		if s.Has(hs.AttrContent) || s.Has(hs.AttrName) {
			e.meta()
		}
	}
	e.noteLost()
}

// language reads an html start tag. A repeated one adds the attributes that the first lacks.
func (e *Extractor) language() {
	if e.doc.Lang != "" {
		return
	}
	a := hs.AttrLang
	if e.xml && e.scanner.Has(hs.AttrXMLLang) {
		a = hs.AttrXMLLang
	}
	e.doc.Lang = string(e.attrText(a))
}

// withoutCDATA unwraps the content of a title or script in XHTML.
func (e *Extractor) withoutCDATA(raw []byte) []byte {
	if inside, ok := bytes.CutPrefix(trim(raw), []byte("<![CDATA[")); ok && e.xml {
		return bytes.TrimSuffix(inside, []byte("]]>"))
	}
	return raw
}

// metaCharset is the standard's "changing the encoding while parsing".
func (e *Extractor) metaCharset() {
	if e.encoding.Certain && e.encoding.Declared {
		return
	}
	switch name := charset.Meta(&e.scanner); {
	case name == e.encoding.Name:
		e.encoding.Declared, e.encoding.Certain = true, true
	case name != "" && !e.encoding.Certain:
		e.encoding, e.base, e.restart = charset.Choice{Name: name, Declared: true, Certain: true}, nil, true
	}
}

func (e *Extractor) meta() {
	doc := e.doc
	content := func() string { return string(e.attrText(hs.AttrContent)) }
	// Open Graph asks for property, but its readers accept name too.
	inGraph := false
	for _, a := range [...]hs.Attr{hs.AttrProperty, hs.AttrHTTPEquiv, hs.AttrName, hs.AttrItemprop} {
		name := e.keyword(a)
		switch {
		case len(name) == 0:
		case doc.Modified == "" && namesModification(name):
			doc.Modified = content()
		case a == hs.AttrHTTPEquiv:
			e.pragma(name)
		case a != hs.AttrName:
		case string(name) == "description":
			add(e, &doc.Descriptions, page.Placed{Text: content(), Place: e.place()})
		case string(name) == "viewport":
			doc.Viewport = content() // the last one counts
		case string(name) == "robots" || isRobotName(name):
			e.robotsMeta(string(name), content())
		}
		if !inGraph && (a == hs.AttrProperty || a == hs.AttrName) && bytes.HasPrefix(name, []byte("og:")) {
			inGraph = true
			add(e, &doc.OpenGraph, page.Property{Name: string(name), Value: content()})
		}
	}
}

func (e *Extractor) pragma(name []byte) {
	switch string(name) {
	case "refresh":
		if !e.tree.Inside(hs.Noscript) { // that one only sends browsers without scripts to an apology
			e.refresh(e.attr(hs.AttrContent), e.place())
		}
	case "content-security-policy":
		e.securityPolicy(e.attr(hs.AttrContent), e.place())
	}
}

func namesModification(name []byte) bool {
	switch string(name) {
	case "article:modified_time", "og:updated_time", "datemodified", "last-modified", "dcterms.modified", "dc.date.modified":
		return true
	default:
		return false
	}
}

func (e *Extractor) form() {
	if e.inForm { // the parser drops a form inside a form
		return
	}
	form := page.Form{Action: e.url, Method: "get"}
	if action := trim(e.attr(hs.AttrAction)); len(action) > 0 {
		form.Action = e.resolveURL(action)
	}
	if method := e.keyword(hs.AttrMethod); string(method) == "post" || string(method) == "dialog" {
		form.Method = string(method)
	}
	e.inForm = add(e, &e.doc.Forms, form)
}

func (e *Extractor) input() {
	switch kind := e.scanner.Attr(hs.AttrType); {
	case hs.EqualFold(kind, "password") && e.inForm:
		e.doc.Forms[len(e.doc.Forms)-1].Password = true
	case hs.EqualFold(kind, "image"):
		e.imageLink(e.attr(hs.AttrSrc), span{}, 0)
	}
}
