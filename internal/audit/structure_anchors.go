package audit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// onWeakAnchors makes the logic of a check on links whose text does not name their target. A link is spared when
// another in the same part of the page does, as with the picture, name and "more" button of a product.
func onWeakAnchors(evidence string, weak func(r *run, links []page.Link) bool) func(*run) {
	return func(r *run) {
		// named holds, by target, the last page that names it and a bit for each position in which it does.
		type naming struct {
			source    page.ID
			positions uint32
		}
		named := make([]naming, len(r.rows))
		var suspects []*page.Link
		r.gatherLinks(saying(evidence), func(d *document, faults faultyLinks) bool {
			suspects = suspects[:0]
			for i := range d.links {
				if l := &d.links[i]; l.Type == page.LinkA && l.Target != d.ID && weak(r, d.links[i:]) {
					suspects = append(suspects, l)
				}
			}
			for i := 0; len(suspects) > 0 && i < len(d.links); i++ {
				if l := &d.links[i]; l.Type == page.LinkA && l.Anchor != "" && !weak(r, d.links[i:]) {
					if named[l.Target].source != d.ID {
						named[l.Target] = naming{source: d.ID}
					}
					named[l.Target].positions |= 1 << l.Position
				}
			}
			for _, l := range suspects {
				if n := named[l.Target]; n.source != d.ID || n.positions&(1<<l.Position) == 0 {
					faults.add(d, l)
				}
			}
			return true
		})
	}
}

// isEmptyAnchor judges the first of the links. One around an image without alt is left to image-alt-missing.
func isEmptyAnchor(_ *run, links []page.Link) bool {
	l := &links[0]
	return l.Anchor == "" && (!l.Marks.Has(page.ImageAnchor) || len(links) == 1 || !links[1].Marks.Has(page.NoAlt))
}

// isGenericAnchor judges the first of the links. In a menu, "More" opens the rest of it.
func isGenericAnchor(r *run, links []page.Link) bool {
	l := &links[0]
	return l.Position != page.InNav && saysNothing(l.Anchor) && r.rows[l.Target].Kind == page.KindPage
}

// saysNothing reports whether a link's text is a stock phrase. It runs for every link, and allocates nothing.
func saysNothing(anchor string) bool {
	const longest = 32
	if len(anchor) > longest {
		return false
	}
	var buffer [2 * longest]byte
	phrase := buffer[:0]
	for _, r := range strings.TrimFunc(anchor, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		phrase = utf8.AppendRune(phrase, unicode.ToLower(r))
	}
	switch string(phrase) {
	case "here", "click here", "click", "tap here", "this page", "this link", "more", "read more", "learn more", "see more",
		"find out more", "more info", "more information", "more details", "read on", "continue reading",
		"hier", "hier klicken", "klicken sie hier", "mehr", "mehr erfahren", "mehr lesen", "weiterlesen",
		"ici", "cliquez ici", "en savoir plus", "lire la suite", "voir plus",
		"aquí", "haz clic aquí", "haga clic aquí", "leer más", "ver más", "más información",
		"qui", "clicca qui", "leggi di più", "leggi tutto", "scopri di più",
		"aqui", "clique aqui", "leia mais", "saiba mais", "klik hier", "lees meer", "lees verder", "meer informatie",
		"tutaj", "kliknij tutaj", "czytaj więcej", "läs mer", "klicka här", "здесь", "подробнее", "читать далее",
		"こちら", "詳しくはこちら", "詳細はこちら", "続きを読む", "もっと見る", "点击这里", "更多", "阅读更多", "了解更多", "더보기":
		return true
	default:
		return false
	}
}
