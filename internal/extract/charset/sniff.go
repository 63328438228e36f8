package charset

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
)

// prescanBytes is how far the HTML standard advises looking for a meta element before parsing starts.
const prescanBytes = 1024

// Choice is an encoding and how it is known.
type Choice struct {
	Name Name
	// Declared says that the response named it, so that it is neither a guess nor a default.
	Declared bool
	// Certain says that a meta element met while parsing no longer changes it.
	Certain bool
}

// HTML chooses by the HTML standard's encoding sniffing algorithm (section 13.2.3.2). contentType is the whole
// Content-Type header.
func HTML(contentType string, body []byte) Choice {
	if name := cmp.Or(transport(contentType, body), utf16Declaration(body)); name != "" {
		return Choice{Name: name, Declared: true, Certain: true}
	}
	start := body[:min(len(body), prescanBytes)]
	if name := cmp.Or(prescan(start), xmlDeclaration(start)); name != "" {
		return Choice{Name: name, Declared: true}
	}
	if looksLikeUTF8(body) {
		return Choice{Name: UTF8}
	}
	return Choice{Name: windows1252}
}

// XML chooses for XHTML, where a meta element has no say.
func XML(contentType string, body []byte) Choice {
	name := cmp.Or(transport(contentType, body), utf16Declaration(body), xmlDeclaration(body[:min(len(body), prescanBytes)]))
	return Choice{Name: cmp.Or(name, UTF8), Declared: name != "", Certain: true}
}

// Code chooses for a script, JSON or a stylesheet.
func Code(contentType string, body []byte) Name {
	var rule Name
	if rest, ok := bytes.CutPrefix(body[:min(len(body), prescanBytes)], []byte(`@charset "`)); ok {
		label, _, _ := bytes.Cut(rest, []byte(`";`))
		rule = selfDeclared(label)
	}
	return cmp.Or(transport(contentType, body), rule, UTF8)
}

// transport returns what the byte order mark says, or else the header.
func transport(contentType string, body []byte) Name {
	if name, _ := byteOrderMark(body); name != "" {
		return name
	}
	// mime.ParseMediaType gives up on the repeated and malformed parameters that browsers pass over.
	for parameter := range strings.SplitSeq(contentType, ";") {
		if key, value, _ := strings.Cut(parameter, "="); strings.EqualFold(strings.TrimLeft(key, " \t"), "charset") {
			value, _, _ = strings.Cut(value, ",") // a proxy may have joined two headers
			return lookup([]byte(strings.Trim(value, "\" \t")))
		}
	}
	return ""
}

func byteOrderMark(body []byte) (name Name, size int) {
	switch {
	case bytes.HasPrefix(body, []byte("\xEF\xBB\xBF")):
		return UTF8, 3
	case bytes.HasPrefix(body, []byte("\xFE\xFF")):
		return utf16BE, 2
	case bytes.HasPrefix(body, []byte("\xFF\xFE")):
		return utf16LE, 2
	default:
		return "", 0
	}
}

func utf16Declaration(body []byte) Name {
	switch {
	case bytes.HasPrefix(body, []byte("<\x00?\x00x\x00")):
		return utf16LE
	case bytes.HasPrefix(body, []byte("\x00<\x00?\x00x")):
		return utf16BE
	default:
		return ""
	}
}

// prescan knows no raw text, so unlike the parser it also finds a meta element that a script writes.
func prescan(start []byte) Name {
	var s hs.Scanner
	s.Reset(start)
	for kind := s.Next(); kind != hs.EOF; kind = s.Next() {
		if kind == hs.StartTag && s.Tag() == hs.Meta {
			if name := Meta(&s); name != "" {
				return name
			}
		}
	}
	return ""
}

// looksLikeUTF8 reports whether body has characters beyond ASCII and all are well formed, which hardly happens
// by chance. The last may have been cut short with the download.
func looksLikeUTF8(body []byte) bool {
	for i := len(body) - 1; i >= max(len(body)-utf8.UTFMax, 0); i-- {
		if !utf8.FullRune(body[i:]) {
			body = body[:i]
			break
		}
	}
	return !isASCII(body) && utf8.Valid(body)
}
