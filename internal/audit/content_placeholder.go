package audit

import (
	"bytes"
	"strings"
)

func judgePlaceholders(r *run) {
	// open marks, by ID, the pages whose text decides.
	open := make([]bool, len(r.rows))
	onContent(func(r *run, d *document) { open[d.ID] = !judgePlaceholderHead(r, d) })(r)
	r.withMainTexts(func(texts *mainTexts) {
		for _, n := range texts.fillers.all() {
			if id := n.number(); open[id] {
				r.report(r.rows[id], "the text says %s", n.text())
			}
		}
	})
}

// judgePlaceholderHead reports whether the title or the description settles it.
func judgePlaceholderHead(r *run, d *document) bool {
	const lorem = "lorem ipsum"
	title := strings.ToLower(d.Title)
	switch {
	case strings.HasPrefix(title, lorem+" dolor"), title == lorem,
		containsAnyOf(title, "welcome to nginx!", "default page: it works", "test page for the apache http server"):
		r.report(d.urlRow, "the title is %s", quote(d.Title))
	case strings.Contains(title, lorem): // a page about it
	case len(d.Description) >= len(lorem) && strings.EqualFold(d.Description[:len(lorem)], lorem):
		r.report(d.urlRow, "the description is %s", quote(d.Description))
	default:
		return false
	}
	return true
}

// fillerLine returns a paragraph that is filler. One that only quotes it, as a code sample does, is not.
func fillerLine(text []byte) []byte {
	// Sample pages are short, and say at once what they are.
	const opening = 500
	for _, sample := range [...]string{"Welcome to WordPress. This is your first post", "This is an example page. It"} {
		if line := lineStartingWith(text[:min(len(text), opening)], sample); line != nil {
			return line
		}
	}
	if !hasLineOfLorem(text) {
		return nil
	}
	for _, filler := range [...]string{"Lorem ipsum dolor", "Lorem Ipsum Dolor", "Lorem Ipsum is simply dummy", "LOREM IPSUM DOLOR"} {
		if line := lineStartingWith(text, filler); line != nil {
			return line
		}
	}
	return nil
}

// hasLineOfLorem rules out nearly every page by one search for a rare letter.
func hasLineOfLorem(text []byte) bool {
	for from := 0; ; from++ {
		at := bytes.IndexByte(text[from:], 'L')
		if at < 0 {
			return false
		}
		if from += at; (from == 0 || text[from-1] == '\n') && bytes.EqualFold(text[from:min(from+len("lorem"), len(text))], []byte("lorem")) {
			return true
		}
	}
}

// lineStartingWith returns the first line of a text that starts so, or nil.
func lineStartingWith(text []byte, start string) []byte {
	for from := 0; ; from++ {
		at := bytes.Index(text[from:], []byte(start))
		if at < 0 {
			return nil
		}
		if from += at; from == 0 || text[from-1] == '\n' {
			line, _, _ := bytes.Cut(text[from:], []byte("\n"))
			return line
		}
	}
}
