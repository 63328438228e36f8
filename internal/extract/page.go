package extract

import (
	"github.com/crawlgauge/crawlgauge/internal/extract/charset"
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
	if len(e.ids) > 0 {
		doc.IDs = e.ids
	}
	if doc.Modified == "" {
		doc.Modified = e.jsonModified
	}
}
