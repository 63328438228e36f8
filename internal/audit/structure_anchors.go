package audit

import "github.com/crawlgauge/crawlgauge/internal/page"

// anchorTest judges the first of a page's remaining links.
type anchorTest func(links []page.Link) bool

// onWeakAnchors makes the logic of a check on links whose text does not name their target. A link is spared when
// another in the same part of the page does, as with the picture, name and "more" button of a product.
func onWeakAnchors(evidence string, test func(*run) anchorTest) func(*run) {
	return func(r *run) {
		weak := test(r)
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
				if l := &d.links[i]; l.Type == page.LinkA && l.Target != d.ID && weak(d.links[i:]) {
					suspects = append(suspects, l)
				}
			}
			for i := 0; len(suspects) > 0 && i < len(d.links); i++ {
				if l := &d.links[i]; l.Type == page.LinkA && l.Anchor != "" && !weak(d.links[i:]) {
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

// emptyAnchors leaves a link around an image without alt to image-alt-missing.
func emptyAnchors(*run) anchorTest {
	return func(links []page.Link) bool {
		l := &links[0]
		if l.Anchor != "" || l.Marks.Has(page.Decorative|page.Labelled) {
			return false
		}
		if !l.Marks.Has(page.ImageAnchor) || len(links) == 1 || !links[1].Marks.Has(page.ImgElement) {
			return true
		}
		image := links[1].Marks
		return !image.Has(page.Labelled) && (!image.Has(page.NoAlt) || image.Has(page.Decorative|page.Invisible))
	}
}

// genericAnchors spares menus, where "More" opens the rest.
func genericAnchors(r *run) anchorTest {
	phrases := newStockPhrases()
	return func(links []page.Link) bool {
		l := &links[0]
		return l.Position != page.InNav && phrases.has(l.Anchor) && r.rows[l.Target].Kind == page.KindPage
	}
}
