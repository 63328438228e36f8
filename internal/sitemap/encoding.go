package sitemap

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const byteOrderMark = "\ufeff"

// charset is what is known of a file's encoding.
type charset struct {
	// wide says that the stream is already turned from UTF-16 or UTF-32 into UTF-8.
	wide bool
	// declared is nil for UTF-8.
	declared encoding.Encoding
	name     string
}

// decode returns the content in an encoding that agrees with ASCII, without a byte order mark.
func (r *reader) decode(in io.Reader) *bufio.Reader {
	text := bufio.NewReaderSize(in, headBytes)
	if start, _ := text.Peek(4); len(start) == 4 {
		if wide, name := wideEncoding(string(start)); wide != nil {
			r.charset.wide = true
			r.add(Encoding, 1, "the file is in %s", name)
			text = bufio.NewReaderSize(wide.NewDecoder().Reader(text), headBytes)
		}
	}
	if start, _ := text.Peek(len(byteOrderMark)); string(start) == byteOrderMark {
		_, _ = text.Discard(len(byteOrderMark)) // they are buffered
	}
	return text
}

// wideEncoding judges four bytes by their byte order mark, or by the zeros that ASCII has in UTF-16.
func wideEncoding(s string) (encoding.Encoding, string) {
	switch {
	case s == "\xff\xfe\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), "UTF-32"
	case s == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), "UTF-32"
	case s[:2] == "\xff\xfe", s[0] != 0 && s[1] == 0 && s[2] != 0 && s[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "UTF-16"
	case s[:2] == "\xfe\xff", s[0] == 0 && s[1] != 0 && s[2] == 0 && s[3] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "UTF-16"
	}
	return nil, ""
}

// declare takes note of the encoding in the XML declaration.
func (r *reader) declare(name string) {
	declared, err := htmlindex.Get(name)
	switch {
	case r.charset.wide, declared == unicode.UTF8:
	case err != nil, strings.HasPrefix(strings.ToLower(name), "utf"):
		r.add(Encoding, r.line, "the file declares the encoding %s, which it is not in", quoted(name))
	default:
		r.charset.declared, r.charset.name = declared, name
		r.add(EncodingDeclared, r.line, "the file declares the encoding %s", quoted(name))
	}
}

// characters returns a token as UTF-8, and the number of line ends in it.
func (r *reader) characters(token []byte) (_ []byte, lines int) {
	firstHigh := -1
	for i, c := range token {
		switch {
		case c-' ' < utf8.RuneSelf-' ', c == '\t':
		case c >= utf8.RuneSelf:
			if firstHigh < 0 {
				firstHigh = lines
			}
			if c == 0xef && r.file.Format != Text && (has(token[i:], "\ufffe") || has(token[i:], "\uffff")) {
				r.add(Malformed, r.line+lines, "XML does not allow the characters U+FFFE and U+FFFF")
			}
		case c == '\n', c == '\r' && !bytes.HasPrefix(token[i+1:], []byte("\n")):
			lines++
		case c != '\r' && r.file.Format != Text:
			r.add(Malformed, r.line+lines, "XML does not allow the control character U+%04X", c)
		}
	}
	if firstHigh < 0 || r.charset.declared == nil && utf8.Valid(token) {
		return token, lines
	}
	from, name := r.charset.declared, r.charset.name
	if from == nil {
		from, name = charmap.Windows1252, "Windows-1252"
	}
	r.add(Encoding, r.line+firstHigh, "this text is not in UTF-8, and was read as %s", name)
	decoded, err := from.NewDecoder().Bytes(token)
	if err != nil || len(decoded) == 0 {
		return bytes.ToValidUTF8(token, []byte("\ufffd")), lines
	}
	return decoded, lines
}
