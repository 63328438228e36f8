package extract

import (
	"bytes"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// embedded reads an element that shows another file.
func (e *Extractor) embedded() {
	switch e.scanner.Tag() {
	case hs.Img, hs.Image: // the parser renames image to img
		e.image()
	case hs.Iframe, hs.Frame:
		e.source(page.LinkFrame)
	case hs.Object:
		e.resource(page.LinkMedia, e.attr(hs.AttrData))
	case hs.Video:
		e.source(page.LinkMedia)
		e.resource(page.LinkImage, e.attr(hs.AttrPoster))
	case hs.Source:
		if e.tree.Inside(hs.Picture) {
			e.srcsets(span{}, 0)
		} else {
			e.source(page.LinkMedia)
		}
	case hs.Audio, hs.Embed, hs.Track:
		e.source(page.LinkMedia)
	}
}

// source adds an element's src and the stand-in that a script will put there.
func (e *Extractor) source(kind page.LinkType) {
	src := e.scanner.Attr(hs.AttrSrc)
	e.resource(kind, e.decodeValue(src))
	if lazy := e.standIn(); !bytes.Equal(lazy, src) {
		e.resource(kind, e.decodeValue(lazy))
	}
}

// standIn returns, as written, the attribute in which lazy-loading scripts keep the real source.
func (e *Extractor) standIn() []byte {
	for _, a := range [...]hs.Attr{hs.AttrDataSrc, hs.AttrDataLazySrc, hs.AttrDataOriginal} {
		// Scripts also keep flags there, and templates such as "shoe_{width}.jpg".
		if ref := e.scanner.Attr(a); bytes.ContainsAny(ref, "./") && !bytes.ContainsAny(ref, "{<") {
			return ref
		}
	}
	return nil
}

func (e *Extractor) image() {
	s := &e.scanner
	e.images++
	alt := e.noteAlt(e.attrText(hs.AttrAlt))
	marks := page.ImgElement
	if !s.Has(hs.AttrAlt) {
		marks |= page.NoAlt
	}
	if len(trim(s.Attr(hs.AttrWidth))) == 0 || len(trim(s.Attr(hs.AttrHeight))) == 0 {
		marks |= page.NoSize
	}
	// The marks go to the first of these that is a link.
	lazy, src := e.standIn(), s.Attr(hs.AttrSrc)
	marks = e.imageLink(e.decodeValue(lazy), alt, marks)
	if !bytes.Equal(lazy, src) {
		marks = e.imageLink(e.decodeValue(src), alt, marks)
	}
	e.srcsets(alt, marks)
}

// imageLink adds a link to an image. It returns the marks if there was no link to give them to.
func (e *Extractor) imageLink(ref []byte, alt span, marks page.Marks) (unused page.Marks) {
	d := e.resource(page.LinkImage, ref)
	if d == nil {
		return marks
	}
	d.anchor, d.marks = alt, marks
	return 0
}

func (e *Extractor) srcsets(alt span, marks page.Marks) {
	for _, a := range [...]hs.Attr{hs.AttrDataSrcset, hs.AttrDataLazySrcset, hs.AttrSrcset} {
		if a == hs.AttrSrcset || bytes.IndexByte(e.scanner.Attr(a), '{') < 0 {
			marks = e.srcset(a, alt, marks)
		}
	}
}

func (e *Extractor) srcset(a hs.Attr, alt span, marks page.Marks) (unused page.Marks) {
	for rest := e.attr(a); len(rest) > 0; {
		var ref []byte
		ref, rest = cutCandidate(rest)
		marks = e.imageLink(ref, alt, marks)
	}
	return marks
}

// cutCandidate returns the first URL of a srcset by the standard's "parse a srcset attribute". A URL may hold
// commas, and so may parentheses in its descriptors.
func cutCandidate(s []byte) (ref, rest []byte) {
	ref, rest = cutWord(bytes.TrimLeft(s, whitespace+","))
	if bytes.HasSuffix(ref, []byte(",")) {
		return bytes.TrimRight(ref, ","), rest
	}
	for {
		if _, rest = cutBefore(rest, ",("); len(rest) == 0 || rest[0] == ',' {
			return ref, rest
		}
		_, rest = cutBefore(rest, ")")
	}
}
