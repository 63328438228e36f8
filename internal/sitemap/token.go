package sitemap

import (
	"bytes"
	"encoding/xml"
	"regexp"
	"strconv"
	"unicode/utf8"
)

// XML is split into tokens here because encoding/xml gives up at the first flaw, or in its lenient mode
// does not tell of it, and holds a token of any size.

const xmlSpace = " \t\r\n"

var subsetEnd = regexp.MustCompile(`\]\s*>`)

func has(data []byte, prefix string) bool {
	return len(data) >= len(prefix) && string(data[:len(prefix)]) == prefix
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func startsName(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c >= utf8.RuneSelf }

// isName reports whether a tag's or attribute's name is one, with at most one prefix. All beyond ASCII passes.
func isName(name string) bool {
	start, prefixed := 0, false
	for i := range len(name) {
		switch c := name[i]; {
		case startsName(c), i > start && (c-'0' < 10 || c == '-' || c == '.'):
		case c == ':' && i > start && !prefixed:
			start, prefixed = i+1, true
		default:
			return false
		}
	}
	return len(name) > start
}

// splitXML returns the length of the text or markup that data starts with, or 0 if its end is not in sight.
func splitXML(data []byte, atEOF bool) int {
	through := func(from int, end string) int {
		if i := bytes.Index(data[from:], []byte(end)); i >= 0 {
			return from + i + len(end)
		}
		return 0
	}
	switch {
	case data[0] != '<', len(data) > 1 && !startsMarkup(data[1]):
		if i := bytes.IndexByte(data[1:], '<'); i >= 0 {
			return 1 + i
		} else if atEOF {
			return len(data)
		}
		return 0
	case has(data, "<!--"):
		return through(len("<!--"), "-->")
	case has(data, "<![CDATA["):
		return through(0, "]]>")
	case has(data, "<?") && !has(data, "<?xml "):
		return through(len("<?"), "?>")
	case has(data, "<!DOCTYPE"):
		if i := bytes.IndexAny(data, "[>"); i < 0 || data[i] == '>' {
			return i + 1
		} else if end := subsetEnd.FindIndex(data); end != nil {
			return end[1]
		}
		return 0
	}
	return tagLength(data)
}

func startsMarkup(c byte) bool { return startsName(c) || c == '/' || c == '!' || c == '?' }

// tagLength ends a tag that lacks its ">" at the next "<", so that one stray quote spoils only one tag.
func tagLength(data []byte) int {
	var quote byte
	for i := 1; i < len(data); i++ {
		switch c := data[i]; {
		case c == '<':
			return i
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '>':
			return i + 1
		case c == '"', c == '\'':
			quote = c
		}
	}
	return 0
}

type attribute struct{ name, value string }

// attributes parses what follows a tag's name into list.
func (r *reader) attributes(list []attribute, rest []byte) []attribute {
	for {
		spaced := len(rest) > 0 && isSpace(rest[0])
		if rest = bytes.TrimLeft(rest, xmlSpace); len(rest) == 0 || len(list) > MaxAttributes {
			return list
		}
		name, value, _ := bytes.Cut(rest, []byte("="))
		name, value = bytes.TrimRight(name, xmlSpace), bytes.TrimLeft(value, xmlSpace)
		var closed bool
		if has(value, `"`) || has(value, "'") {
			value, rest, closed = bytes.Cut(value[1:], value[:1])
		} else {
			value, rest, _ = bytes.Cut(value, []byte(" "))
		}
		a := attribute{string(name), string(r.unescape(nil, value))}
		if _, repeated := find(list, a.name); repeated {
			r.add(Malformed, r.line, "the attribute %s is given twice", quoted(a.name))
		} else if !spaced || !isName(a.name) || !closed {
			r.add(Malformed, r.line, `the attribute %s is not written as name="value" after a space`, quoted(a.name))
		}
		list = append(list, a)
	}
}

func find(list []attribute, name string) (value string, found bool) {
	for _, a := range list {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

// unescape appends text with its references resolved. An "&" that starts none stands for itself.
func (r *reader) unescape(dst, text []byte) []byte {
	const longestReference = 16
	for line := r.line; ; {
		before, after, found := bytes.Cut(text, []byte("&"))
		if dst = append(dst, before...); !found {
			return dst
		}
		line += bytes.Count(before, []byte("\n"))
		name, _, ended := bytes.Cut(after[:min(len(after), longestReference)], []byte(";"))
		value, legal := reference(string(name))
		if !ended || value == "" {
			r.add(Unescaped, line, "the & in %s is not escaped", quoted(text[max(0, len(before)-30):min(len(text), len(before)+30)]))
			dst, text = append(dst, '&'), after
			continue
		}
		if !legal {
			r.add(Unescaped, line, "&%s; is HTML, and unknown to XML", string(name))
		}
		dst, text = append(dst, value...), after[len(name)+1:]
	}
}

// reference returns what &name; stands for, if anything, and whether XML knows it.
func reference(name string) (value string, legal bool) {
	switch name {
	case "amp", "lt", "gt", "quot":
		return xml.HTMLEntity[name], true
	case "apos":
		return "'", true
	case "", "#":
		return "", false
	}
	if name[0] != '#' {
		return xml.HTMLEntity[name], false
	}
	digits, base := name[1:], 10
	if digits[0] == 'x' {
		digits, base = digits[1:], 16
	}
	n, err := strconv.ParseUint(digits, base, 31)
	if c := rune(n); err == nil && utf8.ValidRune(c) && (c >= ' ' || isSpace(byte(c))) && c != 0xfffe && c != 0xffff {
		return string(c), true
	}
	return "", false
}
