package textfile

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// sniffBytes is how much of a file tells UTF-16 from other text: a few lines of any list.
const sniffBytes = 1024

// Decode turns a file's bytes into UTF-8 with "\n" line ends. The name is for error messages.
func Decode(name string, data []byte) (string, error) {
	if advice := foreignFormat(data); advice != "" {
		return "", &Error{File: name, Message: advice}
	}
	if line := appendedWide(data); line > 0 {
		return "", &Error{File: name, Line: line, Message: "from here on the file is in UTF-16, as PowerShell's >> appends it; save all of it as UTF-8"}
	}
	if wide, unit := wideEncoding(data); wide != nil {
		decoded, err := wide.NewDecoder().Bytes(data)
		if err != nil || len(data)%unit != 0 {
			return "", &Error{File: name, Message: "it ends in the middle of a character; save it again as UTF-8 text"}
		}
		data = decoded
	}
	// DOS tools end a file with Ctrl-Z.
	text := strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
	if strings.ContainsFunc(text, isBinary) {
		return "", &Error{File: name, Message: "this is not a text file; save it as plain text or CSV"}
	}
	if strings.Contains(text, "\r") {
		// The first pair is what writing CRLF through a text-mode file on Windows leaves.
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	return mendLegacyLines(text), nil
}

// foreignFormat recognises the files that people pick in place of their text export.
func foreignFormat(data []byte) (advice string) {
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	switch {
	case starts("PK\x03\x04"), starts("\xd0\xcf\x11\xe0"):
		return "this is a workbook, document or zip archive, not text; save it as CSV or plain text"
	case starts("\x1f\x8b"):
		return "this file is compressed; unpack it first"
	case IsDocument(data):
		return "this is a formatted document; save it as plain text"
	}
	return ""
}

// IsDocument reports whether a file starts as PDF does, or as the Rich Text that TextEdit and WordPad save.
// Four bytes are enough.
func IsDocument(start []byte) bool {
	return bytes.HasPrefix(start, []byte("%PDF")) || bytes.HasPrefix(start, []byte(`{\rt`))
}

// appendedWide returns the line at which narrow text goes on in UTF-16, or 0.
func appendedWide(data []byte) (line int) {
	zero := bytes.IndexByte(data, 0)
	if zero < 2 || zero+2 >= len(data) || data[zero-2] != '\n' || data[zero+2] != 0 || !utf8.Valid(data[:zero]) {
		return 0
	}
	return bytes.Count(data[:zero], []byte("\n")) + 1
}

// wideEncoding finds UTF-16 and UTF-32, with the size of their code unit. Without a byte order mark UTF-16
// shows by its ASCII characters, which put a zero in every other byte.
func wideEncoding(data []byte) (wide encoding.Encoding, unit int) {
	var zeros [2]int
	head := data[:min(len(data), sniffBytes)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), 4
	case starts("\xff\xfe"), zeros[1] > len(head)/8 && zeros[1] > 4*zeros[0]:
		return utf16.UTF16(utf16.LittleEndian, utf16.UseBOM), 2
	case starts("\xfe\xff"), zeros[0] > len(head)/8 && zeros[0] > 4*zeros[1]:
		return utf16.UTF16(utf16.BigEndian, utf16.UseBOM), 2
	}
	return nil, 1
}

func isBinary(r rune) bool { return r < '\t' || r > '\r' && r < 0x1a }

// mendLegacyLines reads what is not UTF-8 as Windows-1252. It goes by line, because lists get pasted
// together from several sources.
func mendLegacyLines(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var mended strings.Builder
	mended.Grow(len(text))
	for line := range strings.Lines(text) {
		if utf8.ValidString(line) {
			mended.WriteString(line)
			continue
		}
		for i := range len(line) {
			mended.WriteRune(charmap.Windows1252.DecodeByte(line[i]))
		}
	}
	return mended.String()
}

// Trim removes the spaces around a value, the no-break and invisible ones too.
func Trim(s string) string { return strings.TrimFunc(s, IsBlank) }

// IsBlank reports whether a character shows as a space or as nothing: zero-width spaces, direction marks,
// soft hyphens and byte order marks come along when text is copied from a page or a document.
func IsBlank(r rune) bool {
	return unicode.IsSpace(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r)
}
