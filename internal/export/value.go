package export

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// bufferBytes is the size of one write to the output.
const bufferBytes = 64 << 10

// Plain writes a value as CSV has it, before it is made safe for a spreadsheet: null as nothing, a list with spaces
// between its items, a blob in hexadecimal.
func Plain(t store.Type, value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		if t == store.List {
			return strings.Join(Items(v), " ")
		}
		return v
	case int64:
		if t == store.Boolean {
			return strconv.FormatBool(v != 0)
		}
		return strconv.FormatInt(v, 10)
	case float64:
		return strings.TrimPrefix(strconv.FormatFloat(v, 'f', -1, 64), "+")
	default:
		return fmt.Sprintf("%x", v)
	}
}

// appendPlain appends what Plain returns, and for numbers without making a string.
func appendPlain(line []byte, t store.Type, value any) []byte {
	switch v := value.(type) {
	case nil:
		return line
	case int64:
		if t == store.Boolean {
			return strconv.AppendBool(line, v != 0)
		}
		return strconv.AppendInt(line, v, 10)
	default:
		return append(line, Plain(t, value)...)
	}
}

func isList(value any) bool {
	text, _ := value.(string)
	return strings.HasPrefix(text, "[") && json.Unmarshal([]byte(text), new([]string)) == nil
}

// Items reads a value of a list column. One that is no list, as SQL may give, is its only item.
func Items(value any) []string {
	var texts []string
	if list := Plain(store.Any, value); list != "[]" && (!strings.HasPrefix(list, "[") || json.Unmarshal([]byte(list), &texts) != nil) {
		return []string{list}
	}
	return texts
}

// textBytes sums the lengths of a row's texts.
func textBytes(row []any) (size int) {
	for _, value := range row {
		switch v := value.(type) {
		case string:
			size += len(v)
		case []byte:
			size += 2 * len(v)
		}
	}
	return size
}

// printable reports whether text is all printable ASCII, as nearly all is, and so needs no closer look.
func printable(text string) bool { return printableWithout(text, 0, 0, 0) }

// printableWithout reports whether text is printable and has none of three bytes. An export spends most of its time
// here, so it looks at eight bytes at once.
func printableWithout(text string, a, b, c byte) bool {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	for ; len(text) >= 8; text = text[8:] {
		w := binary.LittleEndian.Uint64([]byte(text[:8]))
		// Some high bit is set just if a byte is above a tilde, below a space, or one of the three.
		if (w|(w+ones)|(w-ones*' ')|(w^ones*uint64(a)-ones)|(w^ones*uint64(b)-ones)|(w^ones*uint64(c)-ones))&highBits != 0 {
			return false
		}
	}
	for i := range len(text) {
		if x := text[i]; x-' ' > '~'-' ' || x == a || x == b || x == c {
			return false
		}
	}
	return true
}

// likeFormula reports whether a spreadsheet would take text, if typed, for a formula. Some of them also
// take the full-width signs, or skip spaces.
func likeFormula(text string) bool {
	if text == "" || 'A' <= text[0] && text[0] <= 'z' {
		return false
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text, unicode.IsSpace))
	switch first {
	case '=', '+', '-', '@', '＝', '＋', '－', '＠':
		return true
	default:
		return false
	}
}

// inert keeps text from acting in a terminal or a spreadsheet, which shows what follows an apostrophe as text.
func inert(text string) string {
	if !printable(text) {
		text = termtext.Clean(text)
	}
	if likeFormula(text) {
		return "'" + text
	}
	return text
}
