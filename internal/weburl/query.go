package weburl

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/crawlgauge/crawlgauge/internal/weburl/wildcard"
)

// queryEncoder is the standard's "percent-encode after encoding" for the queries of one document.
type queryEncoder struct {
	encoding encoding.Encoding // nil for UTF-8
	encoder  *encoding.Encoder // made on first need, since most documents have only ASCII queries
}

func (q *queryEncoder) append(dst, query []byte) []byte {
	if q.encoding == nil || isASCII(query) || !q.legacy() {
		return appendEscaped(dst, query, inQuery)
	}
	// Characters are encoded in runs, because ISO-2022-JP keeps state from one to the next.
	text, start := string(query), 0
	for i, r := range text {
		if r < utf8.RuneSelf || q.has(r) {
			continue
		}
		dst = q.appendRun(dst, text[start:i])
		dst = append(strconv.AppendInt(append(dst, "%26%23"...), int64(r), 10), "%3B"...)
		_, size := utf8.DecodeRuneInString(text[i:])
		start = i + size
	}
	return q.appendRun(dst, text[start:])
}

// legacy reports whether queries need converting. Documents in UTF-16 send them in UTF-8.
func (q *queryEncoder) legacy() bool {
	if q.encoder == nil {
		q.encoder = q.encoding.NewEncoder()
		ascii, _ := q.encoder.String("a")
		accented, _ := q.encoder.String("é")
		if ascii != "a" || accented == "é" {
			*q = queryEncoder{}
		}
	}
	return q.encoding != nil
}

// has reports whether the encoding has r. Encoders from html/charset answer with "&#…;" instead of failing.
func (q *queryEncoder) has(r rune) bool {
	encoded, err := q.encoder.String(string(r))
	return err == nil && !strings.HasPrefix(encoded, "&#")
}

func (q *queryEncoder) appendRun(dst []byte, run string) []byte {
	encoded, err := q.encoder.String(run)
	if err != nil {
		encoded = run
	}
	for i := range len(encoded) {
		if c := encoded[i]; classes[c]&inQuery != 0 {
			dst = wildcard.AppendEscape(dst, c)
		} else {
			dst = append(dst, c)
		}
	}
	return dst
}

func isASCII(text []byte) bool {
	for _, c := range text {
		if c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
