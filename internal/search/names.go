package search

import (
	"math"
	"regexp"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// A name is what a page is called as a whole. Who types one most likely wants that page, however many others
// hold the same words.
const (
	maxNameWords = 8
	// titleName is the weight of a title or first heading, and of its first piece. The later pieces often name
	// the section or the site.
	titleName, laterPieceName = 200, 50
	// anchorName is gained each time the links with a text double.
	anchorName = 40
	// apartName is the share that counts for a name whose words were taken apart.
	apartName = 0.7
)

// titleBreak is what stands between the pieces of a title such as "Tents | Camping - Shop (UK)".
var titleBreak = regexp.MustCompile(`\s[-–—/~]\s|\s\(|:\s|[|·•»«›｜：（]`)

// names gathers the names of one page.
type names struct {
	analyzer *words.Analyzer
	language words.Language
	// titles holds weights and links holds counts, by name.
	titles, links map[string]float64
}

// addTitle adds a title and its pieces.
func (n *names) addTitle(title string) {
	weight := float64(titleName)
	raise := func(name string, share float64) { n.titles[name] = max(n.titles[name], share*weight) }
	n.each(title, raise)
	for _, piece := range titleBreak.Split(title, -1) {
		if n.each(piece, raise); strings.TrimSpace(piece) != "" {
			weight = laterPieceName
		}
	}
}

func (n *names) addAnchor(a anchor) {
	n.each(a.text, func(name string, share float64) { n.links[name] += share * a.links })
}

// weights returns the weight of each name.
func (n *names) weights() map[string]float64 {
	for name, count := range n.links {
		n.titles[name] += anchorName * math.Log2(1+count)
	}
	return n.titles
}

// each calls visit with a text's folded words as a query has them, unless they are too many for a name, and again
// with words like HashMap taken apart.
func (n *names) each(text string, visit func(name string, share float64)) {
	var whole, apart []string
	end := 0
	for word, form := range n.analyzer.Words(text, n.language) {
		if word.End == end {
			continue // The last letter of a run without spaces, which a query leaves out.
		}
		if end, whole = word.End, append(whole, form.Fold); len(whole) > maxNameWords {
			return
		}
		if len(form.Parts) < 2 {
			apart = append(apart, form.Fold)
			continue
		}
		for _, part := range form.Parts {
			apart = append(apart, part.Fold)
		}
	}
	if len(whole) > 0 {
		visit(strings.Join(whole, " "), 1)
	}
	if len(apart) > len(whole) && len(apart) <= maxNameWords {
		visit(strings.Join(apart, " "), apartName)
	}
}
