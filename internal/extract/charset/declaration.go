package charset

import (
	"bytes"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
)

const whitespace = " \t\n\f\r"

// Meta returns the encoding that the scanner's meta start tag declares, or "".
func Meta(s *hs.Scanner) Name {
	if s.Has(hs.AttrCharset) {
		if name := selfDeclared(s.Attr(hs.AttrCharset)); name != "" {
			return name
		}
	}
	if hs.EqualFold(s.Attr(hs.AttrHTTPEquiv), "content-type") {
		return selfDeclared(contentLabel(hs.AppendLower(nil, s.Attr(hs.AttrContent))))
	}
	return ""
}

// contentLabel is the standard's "extracting a character encoding from a meta element".
func contentLabel(content []byte) []byte {
	for found := false; !found; {
		if _, content, found = bytes.Cut(content, []byte("charset")); !found {
			return nil
		}
		content, found = bytes.CutPrefix(bytes.TrimLeft(content, whitespace), []byte("="))
	}
	content = bytes.TrimLeft(content, whitespace)
	if label, isQuoted := quoted(content); isQuoted {
		return label
	}
	if end := bytes.IndexAny(content, whitespace+";"); end >= 0 {
		return content[:end]
	}
	return content
}

// xmlDeclaration is the standard's "get an XML encoding".
func xmlDeclaration(start []byte) Name {
	declaration, _, closed := bytes.Cut(start, []byte(">"))
	if !closed || !bytes.HasPrefix(declaration, []byte("<?xml")) {
		return ""
	}
	_, rest, _ := bytes.Cut(declaration, []byte("encoding"))
	rest, found := bytes.CutPrefix(bytes.TrimLeft(rest, whitespace), []byte("="))
	if !found {
		return ""
	}
	label, _ := quoted(bytes.TrimLeft(rest, whitespace))
	return selfDeclared(label)
}

// quoted reports whether s starts with a quote, and returns what is inside it if it is closed.
func quoted(s []byte) (inside []byte, isQuoted bool) {
	if len(s) == 0 || s[0] != '"' && s[0] != '\'' {
		return nil, false
	}
	if inside, _, closed := bytes.Cut(s[1:], s[:1]); closed {
		return inside, true
	}
	return nil, true
}

// selfDeclared looks up a label that was readable as ASCII, so that it cannot truly mean UTF-16.
func selfDeclared(label []byte) Name {
	switch name := lookup(label); name {
	case utf16BE, utf16LE:
		return UTF8
	case userDefined:
		return windows1252
	default:
		return name
	}
}
