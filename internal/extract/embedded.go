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
			e.pictureSource()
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
