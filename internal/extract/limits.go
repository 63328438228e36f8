package extract

import "unicode/utf8"

// The limits on one document. What is past one is left out or cut short, and Document.Truncated says so.
const (
	// MaxLinks counts links of every type.
	MaxLinks = 200_000
	// MaxGuesses counts the links found in scripts, JSON and CSS, so that they cannot crowd out the real ones.
	MaxGuesses = 50_000
	// MaxURLBytes is the length of a resolved URL: twice the request line that nginx and Apache accept.
	MaxURLBytes = 16 << 10
	// MaxTargetBytes is the length of all resolved URLs together, each counted as no shorter than the base.
	// A long base would otherwise multiply the input.
	MaxTargetBytes = 32 << 20
	// MaxValueBytes is the length of an anchor, title, description, heading, fragment or any other single value.
	MaxValueBytes = 4 << 10
	// MaxTextBytes is the length of the main text.
	MaxTextBytes = 8 << 20
	// MaxIDBytes is the length of Document.IDs.
	MaxIDBytes = 4 << 20
	// MaxJSONLDBytes is the length of all JSON-LD together. A script is kept whole or not at all.
	MaxJSONLDBytes = 2 << 20
	// MaxHeadings counts headings.
	MaxHeadings = 10_000
	// MaxHeadingBytes is the length of all headings together. Nested ones would otherwise multiply the input.
	MaxHeadingBytes = 1 << 20
	// MaxHeadLost counts the different elements named in Facts.HeadLost.
	MaxHeadLost = 100
	// MaxItems is the length of every other list of facts: titles, alternates, forms, a directive's rules and so on.
	MaxItems = 1_000
	// MaxDepth counts nested elements. Deeper ones are read as siblings.
	MaxDepth = 200_000
)

// fits reports whether size is within a limit, and notes it in the document when it is not.
func (e *Extractor) fits(size, limit int) bool {
	if size > limit {
		e.doc.Truncated = true
	}
	return size <= limit
}

// clip cuts s to a limit, between characters.
func (e *Extractor) clip(s []byte, limit int) []byte {
	if e.fits(len(s), limit) {
		return s
	}
	for limit > 0 && !utf8.RuneStart(s[limit]) {
		limit--
	}
	return s[:limit]
}

// add appends to a list of facts that has room, and reports whether it had.
func add[T any](e *Extractor, list *[]T, item T) bool {
	if !e.fits(len(*list)+1, MaxItems) {
		return false
	}
	*list = append(*list, item)
	return true
}
