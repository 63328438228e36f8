package fetch

import (
	"bufio"
	"bytes"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

const (
	// maxHeaderBytes is Chromium's limit. Interim answers count towards it.
	maxHeaderBytes = 256 << 10
	// maxHeaderLines keeps a header of tiny lines from costing many times its size in memory.
	maxHeaderLines = 2000
)

var errNotHTTP = errors.New("the answer is not HTTP")

// head is the status line and header of an HTTP/1 answer.
type head struct {
	protocol string
	status   int
	header   http.Header
	chunked  bool
	length   int64 // -1 unless Content-Length frames the body
}

// readHead reads up to the body of the final answer. Like a browser, it skips lines that are no header
// fields and accepts bare line feeds and stray control characters.
func readHead(r *bufio.Reader) (head, error) {
	lines := lineReader{reader: r}
	for {
		var h head
		if err := h.readStatus(&lines); err != nil {
			return h, err
		}
		if err := h.readFields(&lines); err != nil {
			return h, err
		}
		if h.status >= http.StatusOK || h.status == http.StatusSwitchingProtocols {
			err := h.frame()
			return h, err
		}
	}
}

func (h *head) readStatus(lines *lineReader) error {
	const start = "HTTP/"
	// Judging the first bytes refuses another protocol at once, even if it never ends a line.
	for {
		first, err := lines.reader.Peek(1)
		if err != nil {
			return err
		}
		if first[0] != '\r' && first[0] != '\n' {
			break
		}
		if _, err := lines.next(); err != nil {
			return err
		}
	}
	if first, _ := lines.reader.Peek(len(start)); !strings.EqualFold(string(first), start[:len(first)]) {
		return errNotHTTP
	}
	line, err := lines.next()
	if err != nil {
		return err
	}
	words := bytes.Fields(line)
	if len(words) < 2 || len(words[1]) != 3 {
		return errNotHTTP
	}
	if h.status, err = strconv.Atoi(string(words[1])); err != nil || h.status < http.StatusContinue {
		return errNotHTTP
	}
	h.protocol = "HTTP/1.1"
	if bytes.HasSuffix(words[0], []byte("/1.0")) {
		h.protocol = "HTTP/1.0"
	}
	return nil
}

func (h *head) readFields(lines *lineReader) error {
	const usualFields, usualBytes = 12, 512
	h.header = make(http.Header, usualFields)
	firsts := make([]string, 0, usualFields) // one allocation for the values of all fields that are not repeated
	var last []string                        // the values that a folded line continues
	var all strings.Builder                  // and one for their text
	all.Grow(usualBytes)
	for {
		line, err := lines.next()
		if err != nil || len(line) == 0 {
			return err
		}
		if line[0] == ' ' || line[0] == '\t' {
			if last != nil {
				last[len(last)-1] = trimBlanks(last[len(last)-1] + " " + trimBlanks(string(line)))
			}
			continue
		}
		all.Write(line)
		name, value, ok := strings.Cut(all.String()[all.Len()-len(line):], ":")
		if name, last = trimBlanks(name), nil; ok && httpguts.ValidHeaderFieldName(name) {
			name = http.CanonicalHeaderKey(name)
			if last = h.header[name]; last == nil {
				firsts = append(firsts, "")
				last = firsts[len(firsts)-1 : len(firsts)-1 : len(firsts)]
			}
			last = append(last, trimBlanks(value))
			h.header[name] = last
		}
	}
}

func trimBlanks(s string) string { return strings.Trim(s, " \t") }

// frame finds where the body ends. A length that is no number is ignored, as in browsers.
func (h *head) frame() error {
	h.length = -1
	if h.chunked = httpguts.HeaderValuesContainsToken(h.header["Transfer-Encoding"], "chunked"); h.chunked {
		return nil
	}
	for _, value := range h.header["Content-Length"] {
		for text := range strings.SplitSeq(value, ",") {
			n, err := strconv.ParseUint(trimBlanks(text), 10, 63)
			if err != nil {
				continue
			}
			if h.length >= 0 && h.length != int64(n) {
				return lasting(page.ProtocolFailed, "the answer declares two different lengths")
			}
			h.length = int64(n)
		}
	}
	return nil
}

func (h *head) keepsAlive() bool {
	connection := h.header["Connection"]
	if h.status < http.StatusOK || httpguts.HeaderValuesContainsToken(connection, "close") {
		return false
	}
	return h.protocol == "HTTP/1.1" || httpguts.HeaderValuesContainsToken(connection, "keep-alive")
}

// lineReader reads the lines of one header within its limits.
type lineReader struct {
	reader       *bufio.Reader
	bytes, lines int
}

// next returns a line without its end. It is valid until the next read.
func (l *lineReader) next() ([]byte, error) {
	var long []byte
	l.lines++
	for {
		part, err := l.reader.ReadSlice('\n')
		if l.bytes += len(part); l.bytes > maxHeaderBytes || l.lines > maxHeaderLines {
			return nil, headerTooLarge()
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			long = append(long, part...)
			continue
		}
		if long != nil {
			part = append(long, part...)
		}
		return bytes.TrimRight(part, "\r\n"), err
	}
}
