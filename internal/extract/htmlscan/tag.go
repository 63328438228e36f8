package htmlscan

import (
	"bytes"
	"iter"
)

// Tag returns the element of a StartTag or EndTag token.
func (s *Scanner) Tag() Tag { return s.tag }

// SelfClosing reports whether the tag ends in "/>".
func (s *Scanner) SelfClosing() bool { return s.selfClosing }

// Has reports whether the tag has the attribute.
func (s *Scanner) Has(a Attr) bool { return s.present&(1<<(a%64)) != 0 }

// Attr returns the attribute's value as written, or nil when the tag lacks it. Of duplicates the first counts.
func (s *Scanner) Attr(a Attr) []byte {
	if !s.Has(a) {
		return nil
	}
	v := s.values[a%64]
	return s.src[v.start:v.end]
}

// Attrs gives the name and value of every attribute of the tag as written, duplicates included.
func (s *Scanner) Attrs() iter.Seq2[[]byte, []byte] {
	return func(yield func(name, value []byte) bool) {
		src := s.src
		for i := skip(src, s.data.end, space|slash); i < len(src) && src[i] != '>'; {
			nameEnd := skipTo(src, i+1, endsAttrName)
			value, next := readValue(src, nameEnd)
			if !yield(src[i:nameEnd], src[value.start:value.end]) {
				return
			}
			i = skip(src, next, space|slash)
		}
	}
}

// lookahead is how many bytes the reading of a usual name may touch: a word and the `="` after it.
const lookahead = 10

// readTag reads a tag whose name starts at start.
func (s *Scanner) readTag(start int, kind Kind) Kind {
	src := s.src
	s.present, s.selfClosing = 0, false
	if start+lookahead < len(src) {
		ahead := (*[lookahead]byte)(src[start:])
		key, n := letters(ahead[:])
		s.tag, s.data = Tag(tagVocabulary.number(key)), span{start, start + n}
		switch ahead[n] {
		case '>':
			s.pos = start + n + 1
			return kind
		case ' ':
			return s.closeTag(s.readUsualAttrs(start+n), kind)
		}
	}
	number, i := tagVocabulary.read(src, start, endsTagName)
	s.tag, s.data = Tag(number), span{start, i}
	return s.closeTag(s.readAttrs(i), kind)
}

// closeTag ends a tag at its ">", or at the end of the input.
func (s *Scanner) closeTag(i int, kind Kind) Kind {
	s.pos = i + 1
	if i >= len(s.src) {
		return EOF
	}
	return kind
}

// readUsualAttrs is readAttrs from a space, quicker for as long as attributes are written ` name="value"`.
func (s *Scanner) readUsualAttrs(i int) int {
	src := s.src
	for i+lookahead < len(src) && src[i] == ' ' {
		ahead := (*[lookahead]byte)(src[i+1:])
		key, n := letters(ahead[:])
		if n == 0 || ahead[n] != '=' || ahead[n+1] != '"' {
			break
		}
		start := i + n + len(` ="`)
		length := bytes.IndexByte(src[start:], '"')
		if length < 0 {
			return len(src)
		}
		s.note(attrVocabulary.number(key), span{start, start + length})
		if i = start + length + 1; i < len(src) && src[i] == '>' {
			return i
		}
	}
	return s.readAttrs(i)
}

func (s *Scanner) note(attr uint8, value span) {
	if !s.Has(Attr(attr)) {
		s.present |= 1 << (attr % 64)
		s.values[attr%64] = value
	}
}

// readAttrs notes the attributes from i on and returns the index of the closing ">", or len(src).
func (s *Scanner) readAttrs(i int) int {
	src := s.src
	for {
		start := skip(src, i, space|slash)
		if start >= len(src) {
			return len(src)
		}
		if src[start] == '>' {
			s.selfClosing = start > i && src[start-1] == '/'
			return start
		}
		number, nameEnd := attrVocabulary.read(src, start, endsAttrName)
		var value span
		value, i = readValue(src, nameEnd)
		s.note(number, value)
	}
}

// readValue reads what follows an attribute's name, and returns its value and where the attribute ends.
func readValue(src []byte, i int) (value span, next int) {
	i = skip(src, i, space)
	if i >= len(src) || src[i] != '=' {
		return span{}, i
	}
	i = skip(src, i+1, space)
	if i < len(src) && (src[i] == '"' || src[i] == '\'') {
		end := find(src, i+1, src[i])
		return span{i + 1, end}, end + 1
	}
	end := skipTo(src, i, endsValue)
	return span{i, end}, end
}
