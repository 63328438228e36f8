// Package charset finds the encoding of a response as browsers do, and turns it into UTF-8.
package charset

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/transform"
)

// Name is an encoding's WHATWG name in lower case, or "" for none.
type Name string

// The encodings that have rules of their own.
const (
	UTF8        Name = "utf-8"
	utf16BE     Name = "utf-16be"
	utf16LE     Name = "utf-16le"
	windows1252 Name = "windows-1252"
	iso2022JP   Name = "iso-2022-jp"
	userDefined Name = "x-user-defined"
	replacement Name = "replacement"
)

// lookup returns the encoding that a label such as "Latin1" stands for.
func lookup(label []byte) Name {
	if bytes.EqualFold(label, []byte(UTF8)) { // nearly every page
		return UTF8
	}
	enc, err := htmlindex.Get(string(label))
	if err != nil {
		return ""
	}
	name, _ := htmlindex.Name(enc) // every encoding of the index has a name in it
	return Name(name)
}

// ForQueries returns the encoding in which a document's links write their queries; nil stands for UTF-8.
func (n Name) ForQueries() encoding.Encoding {
	if n == UTF8 || n == utf16BE || n == utf16LE || n == replacement {
		return nil
	}
	return n.encoding()
}

func (n Name) encoding() encoding.Encoding {
	enc, _ := htmlindex.Get(string(n)) // a name is one of its own labels
	return enc
}

// Decoder converts bodies to UTF-8 and reuses its buffer. The zero value is ready.
type Decoder struct{ buf []byte }

// Decode returns body as valid UTF-8 without a byte order mark. U+FFFD stands for each malformed sequence and
// each NUL. The result may be part of body, and is valid until the next call.
func (d *Decoder) Decode(body []byte, n Name) []byte {
	if marked, size := byteOrderMark(body); marked == n {
		body = body[size:]
	}
	if !n.readsAsUTF8(body) {
		// These decoders replace what they cannot read, so they do not fail.
		d.buf, _, _ = transform.Append(n.encoding().NewDecoder(), d.buf[:0], body)
		body = d.buf
	}
	if bytes.IndexByte(body, 0) >= 0 {
		return bytes.ReplaceAll(body, []byte{0}, []byte("\uFFFD"))
	}
	return body
}

func (n Name) readsAsUTF8(body []byte) bool {
	switch n {
	case UTF8:
		return utf8.Valid(body)
	case utf16BE, utf16LE, iso2022JP, replacement:
		return len(body) == 0
	default:
		return isASCII(body)
	}
}

func isASCII(s []byte) bool {
	for ; len(s) >= 8; s = s[8:] {
		if binary.LittleEndian.Uint64(s)&0x8080808080808080 != 0 {
			return false
		}
	}
	for _, c := range s {
		if c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
