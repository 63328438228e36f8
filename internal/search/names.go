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
)

// titleBreak is what stands between the pieces of a title such as "Tents | Camping - Shop (UK)".
var titleBreak = regexp.MustCompile(`\s[-–—/~]\s|\s\(|:\s|[|·•»«›｜：（]`)

// names holds the weights of one page's names, by their folded words.
type names map[string]float64

// addTitle adds a title and its pieces.
func (n names) addTitle(title string) {
	weight := float64(titleName)
	n.raise(nameOf(title), weight)
	for _, piece := range titleBreak.Split(title, -1) {
		if name := nameOf(piece); name != "" {
			n.raise(name, weight)
			weight = laterPieceName
		}
	}
}

func (n names) raise(name string, weight float64) {
	if name != "" {
		n[name] = max(n[name], weight)
	}
}

// addAnchors adds the link texts, after the titles.
func (n names) addAnchors(list []anchor) {
	links := map[string]float64{}
	for _, a := range list {
		links[nameOf(a.text)] += a.links
	}
	delete(links, "")
	for name, count := range links {
		n[name] += anchorName * math.Log2(1+count)
	}
}

// nameOf returns the folded words of a text as a query has them, or "" if they are too many for a name.
func nameOf(text string) string {
	var folds []string
	var last words.Word
	for word := range words.Split(text) {
		if word.End == last.End {
			continue // The last letter of a run without spaces, which a query leaves out.
		}
		if last, folds = word, append(folds, words.Fold(word.Text)); len(folds) > maxNameWords {
			return ""
		}
	}
	return strings.Join(folds, " ")
}
