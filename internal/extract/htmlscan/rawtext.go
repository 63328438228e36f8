package htmlscan

import "bytes"

// RawText returns the content of the element that a StartTag token began, without looking for markup in it, and
// leaves its end tag as the next token. The standard reads script, style, title, textarea, iframe, noembed,
// noframes, xmp, plaintext and, with scripting on, noscript this way. The tag's attributes stay readable.
func (s *Scanner) RawText() []byte {
	start := s.pos
	switch s.tag {
	case Plaintext:
		s.pos = len(s.src)
	case Script:
		s.pos = scriptEnd(s.src, start)
	default:
		s.pos = rawEnd(s.src, start, s.tag.String())
	}
	return s.src[start:s.pos]
}

func rawEnd(src []byte, i int, name string) int {
	i = find(src, i, '<')
	for i < len(src) && !isEndTag(src[i:], name) {
		i = find(src, i+1, '<')
	}
	return i
}

func scriptEnd(src []byte, i int) int {
	i = find(src, i, '<')
	for i < len(src) && !isEndTag(src[i:], "script") {
		if bytes.HasPrefix(src[i:], []byte("<!--")) {
			i = find(src, escapeEnd(src, i+2), '<')
		} else {
			i = find(src, i+1, '<')
		}
	}
	return i
}

// escapeEnd returns the index of the "-->" or the end tag that follows "<!--" in a script. Between them each
// "<script" hides the next "</script" (the standard's escaped and double escaped states).
func escapeEnd(src []byte, i int) int {
	hidden := false
	for ; i < len(src); i++ {
		switch rest := src[i:]; {
		case bytes.HasPrefix(rest, []byte("-->")):
			return i
		case isEndTag(rest, "script"):
			if !hidden {
				return i
			}
			hidden = false
		case rest[0] == '<' && isName(rest[1:], "script"):
			hidden = true
		}
	}
	return i
}

func isEndTag(s []byte, name string) bool {
	return len(s) > 2 && s[0] == '<' && s[1] == '/' && isName(s[2:], name)
}

// isName reports whether s starts with the whole tag name.
func isName(s []byte, name string) bool {
	return len(s) > len(name) && classes[s[len(name)]]&endsTagName != 0 && HasPrefixFold(s, name)
}
