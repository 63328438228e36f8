package extract

import (
	"bytes"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/extract/codescan"
	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// script reads a script element, whose type says whether it is code or data.
func (e *Extractor) script(source []byte) {
	s := &e.scanner
	source = e.withoutCDATA(source)
	switch kind := string(e.keyword(hs.AttrType)); {
	case kind == "" || kind == "module" || isJavaScript(kind):
		if kind == "module" || !s.Has(hs.AttrNomodule) {
			e.doc.Scripts++
		}
		if s.Has(hs.AttrSrc) {
			e.resource(page.LinkScript, e.attr(hs.AttrSrc))
		} else {
			e.scanJS(source)
		}
	case strings.HasPrefix(kind, "application/ld+json"): // it may have parameters
		e.jsonLD(trim(source))
		e.scanJSON(source)
	case isJSON(kind):
		e.scanJSON(source)
	}
}

func (e *Extractor) jsonLD(source []byte) {
	if e.fits(e.jsonLDBytes+len(source), MaxJSONLDBytes) && add(e, &e.doc.JSONLD, string(source)) {
		e.jsonLDBytes += len(source)
	}
	if e.jsonModified == "" {
		e.jsonModified = string(e.collapse(codescan.JSONString(source, "dateModified")))
	}
}

// readCode reads a script, JSON or a stylesheet that is a file of its own.
func (e *Extractor) readCode(f format, source []byte) {
	switch f {
	case script:
		codescan.ScriptFile(source, e.guesser(page.LinkJS))
	case json:
		e.scanJSON(source)
	case stylesheet:
		e.scanCSS(source)
	}
}

func (e *Extractor) scanJS(source []byte) {
	if e.options.JS {
		codescan.Script(source, e.guesser(page.LinkJS))
	}
}

func (e *Extractor) scanJSON(source []byte) {
	if e.options.JSON {
		codescan.JSON(source, e.guesser(page.LinkJSON))
	}
}

func (e *Extractor) scanCSS(source []byte) {
	if e.options.CSS {
		codescan.CSS(source, e.guesser(page.LinkCSS))
	}
}

// scanScriptURL searches an href that is not a link, in case it is code.
func (e *Extractor) scanScriptURL(ref []byte) {
	const scheme = "javascript:"
	if ref = trim(ref); hs.HasPrefixFold(ref, scheme) {
		e.scanJS(ref[len(scheme):])
	}
}

// scanAttributes searches the current tag's style and handlers, and the attributes that handlers go to.
func (e *Extractor) scanAttributes() {
	s := &e.scanner
	if s.Has(hs.AttrStyle) {
		e.scanCSS(e.attr(hs.AttrStyle))
	}
	if !e.options.JS {
		return
	}
	for name, value := range s.Attrs() {
		switch {
		case hs.HasPrefixFold(name, "on"):
			e.scanJS(e.decodeValue(value))
		case hs.EqualFold(name, "data-href") || hs.EqualFold(name, "data-url") || hs.EqualFold(name, "data-link"),
			s.Tag() == hs.Option && hs.EqualFold(name, "value"):
			codescan.Value(bytes.TrimSpace(e.decodeValue(value)), e.guesser(page.LinkJS))
		}
	}
}

// guesser returns the function that adds guessed links of a type.
func (e *Extractor) guesser(kind page.LinkType) codescan.Found {
	return func(ref []byte, asset bool) {
		if !e.fits(e.links.guesses+1, MaxGuesses) {
			return
		}
		if d := e.resource(kind, ref); d != nil {
			e.links.guesses++
			if asset {
				d.marks = page.Asset
			}
		}
	}
}
