package extract

import (
	"bytes"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/page"
)

// relation is a link element or one value of a Link header.
type relation struct {
	href      []byte
	rel       []byte // in lower case, with single spaces
	as        []byte
	hreflang  []byte // nil when absent
	qualified bool   // it has hreflang, lang, media or type
	place     page.Place
}

func (e *Extractor) linkElement() {
	s := &e.scanner
	r := relation{
		rel: e.keyword(hs.AttrRel), as: s.Attr(hs.AttrAs), hreflang: s.Attr(hs.AttrHreflang), place: e.place(),
		qualified: s.Has(hs.AttrHreflang) || s.Has(hs.AttrLang) || s.Has(hs.AttrMedia) || s.Has(hs.AttrType),
	}
	r.href = e.attr(hs.AttrHref)
	first := len(e.links.drafts)
	e.relate(r)
	if string(r.rel) == "preload" && hs.EqualFold(r.as, "image") {
		fallbacks := len(e.links.drafts)
		if _, replaces := e.srcset(hs.AttrImagesrcset, span{}, 0); replaces {
			e.markSpare(first, fallbacks)
		}
	}
}

// relate adds a link of each type that a relation names.
func (e *Extractor) relate(r relation) {
	var seen uint32 // "shortcut icon apple-touch-icon" is one image
	for word := range bytes.SplitSeq(r.rel, []byte(" ")) {
		kind, ok := r.linkType(word)
		if !ok || seen&(1<<kind) != 0 {
			continue
		}
		seen |= 1 << kind
		var d *draft
		if kind == page.LinkCanonical || kind == page.LinkHreflang {
			d = e.reference(kind, r)
		} else {
			d = e.resource(kind, r.href)
		}
		if d != nil {
			e.setRel(d, r.rel)
		}
	}
}

// linkType returns the type of link that one word of rel makes. Hints such as preconnect, dns-prefetch and
// prefetch make none: the page needs nothing from them.
func (r relation) linkType(word []byte) (kind page.LinkType, ok bool) {
	switch string(word) {
	case "canonical":
		return page.LinkCanonical, true
	case "alternate":
		return page.LinkHreflang, r.hreflang != nil && !bytes.Contains(r.rel, []byte("stylesheet"))
	case "next", "prev", "previous":
		return page.LinkPagination, true
	case "stylesheet":
		return page.LinkStyle, true
	case "icon", "apple-touch-icon", "apple-touch-icon-precomposed", "mask-icon":
		return page.LinkImage, true
	case "modulepreload":
		return page.LinkScript, true
	case "manifest":
		return page.LinkMedia, true
	case "preload":
		return preloadType(r.as)
	default:
		return 0, false
	}
}

func preloadType(as []byte) (kind page.LinkType, ok bool) {
	switch {
	case hs.EqualFold(as, "image"):
		return page.LinkImage, true
	case hs.EqualFold(as, "script"):
		return page.LinkScript, true
	case hs.EqualFold(as, "style"):
		return page.LinkStyle, true
	default:
		return page.LinkMedia, hs.EqualFold(as, "font") || hs.EqualFold(as, "track")
	}
}

// reference records a canonical or an alternate, and returns its link if it has one.
func (e *Extractor) reference(kind page.LinkType, r relation) *draft {
	ref := page.Reference{Raw: e.written(r.href), Place: r.place}
	var d *draft
	if ref.Raw != "" {
		d, _ = e.link(kind, r.href)
		ref.URL, ref.Relative = e.resolveURL(r.href), !hasScheme(trim(r.href))
	}
	if kind == page.LinkCanonical {
		ref.Qualified = r.qualified
		add(e, &e.doc.Canonicals, ref)
		return d
	}
	lang := e.collapse(r.hreflang)
	if d != nil {
		d.anchor = e.links.keep(lang)
	}
	ref.Lang = string(lang)
	add(e, &e.doc.Alternates, ref)
	return d
}

func hasScheme(ref []byte) bool {
	end := bytes.IndexAny(ref, ":/?#\\")
	return end > 0 && ref[end] == ':'
}
