package store

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// linkTexts names the columns of links that hold a text of the page.
func linkTexts() []string { return []string{"anchor", "rel", "fragment"} }

func isLinkText(column string) bool { return slices.Contains(linkTexts(), column) }

func linkText(column string, l *page.Link) any {
	switch column {
	case "anchor":
		return anchorOf(l)
	case "rel":
		return orNull(l.Rel)
	default:
		return orNull(l.Fragment)
	}
}

// anchorOf tells an empty text from none.
func anchorOf(l *page.Link) any {
	return nullUnless(l.Anchor != "" || l.Type == page.LinkA || l.Marks.Has(page.ImgElement) && !l.Marks.Has(page.NoAlt), l.Anchor)
}
