package scope

// maxWord is longer than any word that this package knows.
const maxWord = 40

// squeeze writes a name in lower case and without its separators, so that add-to-cart, add_to_cart and
// AddToCart are one word. A name too long to be a known word gives nothing.
func squeeze(buf *[maxWord]byte, name string) []byte {
	if len(name) > maxWord {
		return nil
	}
	word := buf[:0]
	for i := range len(name) {
		switch c := name[i]; {
		case c == '-' || c == '_':
		case 'A' <= c && c <= 'Z':
			word = append(word, c+'a'-'A')
		default:
			word = append(word, c)
		}
	}
	return word
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isNumber reports whether text is a whole number, which may be negative.
func isNumber(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) && (i > 0 || text[0] != '-' || len(text) == 1) {
			return false
		}
	}
	return text != ""
}
