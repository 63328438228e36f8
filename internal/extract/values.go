package extract

import (
	"bytes"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
)

// The results of the methods in this file are valid until the next call of the same kind.

const whitespace = " \t\n\f\r"

func isSpace(c byte) bool { return c <= ' ' }

// attr returns an attribute of the current tag with its character references decoded.
func (e *Extractor) attr(a hs.Attr) []byte {
	if !e.scanner.Has(a) {
		return nil
	}
	return e.decodeValue(e.scanner.Attr(a))
}

func (e *Extractor) decodeValue(value []byte) []byte {
	if bytes.IndexByte(value, '&') < 0 {
		return value
	}
	e.decoded = hs.AppendValue(e.decoded[:0], value)
	return e.decoded
}

func (e *Extractor) decodeText(text []byte) []byte {
	if bytes.IndexByte(text, '&') < 0 {
		return text
	}
	e.decoded = hs.AppendText(e.decoded[:0], text)
	return e.decoded
}

// attrText returns an attribute that is meant to be read.
func (e *Extractor) attrText(a hs.Attr) []byte { return e.collapse(e.attr(a)) }

// keyword returns an attribute whose case and spacing do not matter, in lower case.
func (e *Extractor) keyword(a hs.Attr) []byte {
	if !e.scanner.Has(a) {
		return nil
	}
	return e.lower(e.attr(a))
}

func (e *Extractor) lower(s []byte) []byte {
	e.lowered = hs.AppendLower(e.lowered[:0], e.collapse(s))
	return e.lowered
}

// collapse returns s with single spaces between its words and none around them, cut to MaxValueBytes.
func (e *Extractor) collapse(s []byte) []byte {
	if s = trim(s); len(s) <= MaxValueBytes && isCollapsed(s) {
		e.collapsed = append(e.collapsed[:0], s...)
		return e.collapsed
	}
	out := e.collapsed[:0]
	for len(s) > 0 && len(out) <= MaxValueBytes {
		if len(out) > 0 {
			out = append(out, ' ')
		}
		var word []byte
		word, s = cutWord(s)
		out = append(out, word...)
	}
	e.collapsed = out
	return trim(e.clip(out, MaxValueBytes))
}

// isCollapsed reports whether the only white space in s is single spaces. It does not branch at each word.
func isCollapsed(s []byte) bool {
	var faults, spaceBefore int
	for _, c := range s {
		space := bit(c == ' ')
		faults, spaceBefore = faults|bit(c < ' ')|space&spaceBefore, space
	}
	return faults == 0
}

// cutWord returns the first word of s and what follows it.
func cutWord(s []byte) (word, rest []byte) {
	start := 0
	for start < len(s) && isSpace(s[start]) {
		start++
	}
	end := start
	for end < len(s) && !isSpace(s[end]) {
		end++
	}
	return s[start:end], s[end:]
}

func trim(s []byte) []byte {
	for len(s) > 0 && isSpace(s[0]) {
		s = s[1:]
	}
	for len(s) > 0 && isSpace(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

// written returns a reference as the page wrote it, for showing to people.
func (e *Extractor) written(ref []byte) string { return string(e.clip(trim(ref), MaxValueBytes)) }
