package scope

import (
	"path"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// isAction reports whether requesting a URL would change a cart, a wishlist, a comparison or a login.
// Only whole segments and parameters count, so an article about such things is not taken for one.
// What may as well be a category of goods is an action only when logged in, where there is a cart to lose.
func isAction(u weburl.URL, loggedIn bool) bool {
	var p phrase
	before := ""
	for segment := range strings.SplitSeq(u.Path()[1:], "/") {
		word := withoutEnding(segment)
		if p.hear(word) && (loggedIn || !namesGoods(before, word)) {
			return true
		}
		before = word
	}
	if u.Query() == "" {
		return false
	}
	// A query acts wherever it stands: /blog/wp-login.php?action=logout.
	p.quoted = false
	hasVerb := false
	for name, value := range u.Params() {
		switch roleOf(name) {
		case deed:
			return true
		case container:
			p.hasContainer = true
		case verb:
			hasVerb = true
		case erase:
			hasVerb = true
			// WooCommerce's remove_item and undo_item stand on whatever the cart page is called.
			p.hasContainer = p.hasContainer || strings.HasSuffix(name, "_item")
		}
		if roleOf(name) != command && !strings.EqualFold(name, "action") {
			continue
		}
		for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == '/' || r == '.' || r == '|' }) {
			if p.quoted = false; p.hear(word) || roleOf(value) == erase || strings.EqualFold(word, "add_product") {
				return true
			}
		}
		hasVerb = hasVerb || roleOf(value) == verb
	}
	return hasVerb && p.hasContainer
}

// phrase follows the words of a path or a route.
type phrase struct {
	// last is the role of the word before, fillers apart.
	last role
	// words counts those heard that are longer than a language code.
	words        int
	hasContainer bool
	// quoted says that the words are part of an article's address.
	quoted bool
}

// hear takes the next word, and reports whether it completes an action.
func (p *phrase) hear(word string) bool {
	r, last := roleOf(word), p.last
	acts := false
	switch r {
	case deed:
		acts = true
	case verb, erase:
		acts = last == container
	case leave:
		acts = last == account || p.words == 0
	case container:
		p.hasContainer = true
	case editorial:
		p.quoted = true
	case filler:
		return false
	case noRole:
		variant, quantity, _ := strings.Cut(word, ":") // Shopify's /cart/123:1 fills the cart
		acts = last == container && isNumber(variant) && quantity != "" && isDigit(quantity[0])
		if isNumber(word) {
			return false // /wishlist/7/remove
		}
	}
	if p.last = r; len(word) > len("de") && (len(word) != len("de-at") || word[2] != '-') {
		p.words++
	}
	return acts && !p.quoted
}

// withoutEnding cuts path parameters and the endings of scripts. logout.png keeps its ending, and is no action.
func withoutEnding(segment string) string {
	segment, _, _ = strings.Cut(segment, ";")
	switch ending := path.Ext(segment); ending {
	case ".php", ".asp", ".aspx", ".jsp", ".do", ".action", ".cfm", ".cgi", ".html", ".htm":
		return segment[:len(segment)-len(ending)]
	}
	return segment
}
