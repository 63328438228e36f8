// Package htmlscan splits HTML into tokens as the HTML standard's tokenizer does (section 13.2.5), without
// copying or allocating. Names, values and text are slices of the input, as written; AppendText and AppendValue
// decode character references. As in the standard, the caller knows the tree and so says where raw text
// starts and where CDATA sections count.
package htmlscan

import "bytes"

// Kind is the kind of a token.
type Kind uint8

// The kinds of token.
const (
	EOF      Kind = iota // also for a tag that the end of the input cuts short
	Text                 // may hold character references
	CDATA                // holds none
	StartTag             // see Tag, Attr and SelfClosing
	EndTag               // see Tag
	Comment              // also a doctype or a processing instruction
)

// Scanner reads the tokens of one document at a time. The zero value is at the end of an empty one.
type Scanner struct {
	// AllowCDATA makes <![CDATA[ start a section, as in SVG, MathML and XML, instead of a comment.
	AllowCDATA bool

	src  []byte
	pos  int
	data span // the token's text or tag name

	tag         Tag
	selfClosing bool
	present     uint64 // a bit for each Attr of the tag
	values      [64]span
}

type span struct{ start, end int }

// Reset starts on another document, which must be in an encoding that extends ASCII.
func (s *Scanner) Reset(src []byte) {
	s.src, s.pos, s.data, s.present, s.AllowCDATA = src, 0, span{}, 0, false
}

// Data returns the text of a Text or CDATA token, or the name of a tag.
func (s *Scanner) Data() []byte { return s.src[s.data.start:s.data.end] }

// Rest returns what follows the current token. Up to its first "<" that is text, which a caller may read itself
// and then Skip, so that the bytes are passed over only once.
func (s *Scanner) Rest() []byte { return s.src[min(s.pos, len(s.src)):] }

// Skip passes over n bytes of text.
func (s *Scanner) Skip(n int) { s.pos += n }

// Next moves to the next token.
func (s *Scanner) Next() Kind {
	src, i := s.src, s.pos
	if i >= len(src) {
		return EOF
	}
	if src[i] == '<' && i+1 < len(src) {
		switch c := src[i+1]; {
		case isLetter(c):
			return s.readTag(i+1, StartTag)
		case c == '/' && i+2 < len(src):
			if isLetter(src[i+2]) {
				return s.readTag(i+2, EndTag)
			}
			return s.bogusComment(i + 2)
		case c == '!':
			return s.declaration(i + 2)
		case c == '?':
			return s.bogusComment(i + 2)
		}
	}
	// A "<" that opens nothing starts the next Text token. A lone line break between tags is worth no call.
	end := i + 1
	if end < len(src) && src[end] != '<' {
		end = find(src, end, '<')
	}
	s.data, s.pos = span{i, end}, end
	return Text
}

// declaration reads what follows "<!".
func (s *Scanner) declaration(i int) Kind {
	const open, end = "[CDATA[", "]]>"
	switch rest := s.src[i:]; {
	case bytes.HasPrefix(rest, []byte("--")):
		return s.comment(i + 2)
	case s.AllowCDATA && bytes.HasPrefix(rest, []byte(open)):
		i += len(open)
		text, after, _ := bytes.Cut(s.src[i:], []byte(end))
		s.data, s.pos = span{i, i + len(text)}, len(s.src)-len(after)
		return CDATA
	default:
		return s.bogusComment(i)
	}
}

// comment reads what follows "<!--". The opening dashes count towards "-->" but not towards "--!>".
func (s *Scanner) comment(start int) Kind {
	src := s.src
	i := find(src, start, '>')
	for i < len(src) && string(src[i-2:i]) != "--" && (i-3 < start || string(src[i-3:i]) != "--!") {
		i = find(src, i+1, '>')
	}
	s.pos = i + 1
	return Comment
}

func (s *Scanner) bogusComment(i int) Kind {
	s.pos = find(s.src, i, '>') + 1
	return Comment
}
