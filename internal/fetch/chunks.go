package fetch

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
)

// maxChunkLine bounds a chunk's size with its extensions.
const maxChunkLine = 4 << 10

var errChunks = errors.New("malformed chunks")

// chunkReader undoes the chunked coding (RFC 9112 §7.1), up to the trailer. net/http's refuses the bare line feeds
// that browsers accept, and takes a body that is not chunked at all for a closed connection.
type chunkReader struct {
	reader *bufio.Reader
	left   uint64 // of the current chunk
	begun  bool
}

func (c *chunkReader) Read(p []byte) (n int, err error) {
	if c.left == 0 {
		if err = c.nextChunk(); err == nil && c.left == 0 {
			return 0, io.EOF
		}
	}
	if err == nil {
		n, err = c.reader.Read(p[:min(uint64(len(p)), c.left)])
		c.left -= uint64(n)
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// nextChunk reads the line end that closes a chunk, and the size of the next.
func (c *chunkReader) nextChunk() error {
	var buf [16]byte
	if c.begun {
		if _, err := c.line(buf[:0], "\r"); err != nil {
			return err
		}
	}
	c.begun = true
	digits, err := c.line(buf[:0], "0123456789abcdefABCDEF; \t\r")
	if err != nil {
		return err
	}
	if c.left, err = strconv.ParseUint(string(bytes.TrimSpace(digits)), 16, 64); err != nil {
		return errChunks
	}
	return nil
}

// line appends a line up to any semicolon. It fails at the first byte there that is not allowed, since what is no
// chunk may never end a line.
func (c *chunkReader) line(text []byte, allowed string) ([]byte, error) {
	extension := false
	for range maxChunkLine {
		b, err := c.reader.ReadByte()
		switch {
		case err != nil, b == '\n':
			return text, err
		case extension:
		case strings.IndexByte(allowed, b) < 0:
			return nil, errChunks
		case b == ';':
			extension = true
		default:
			text = append(text, b)
		}
	}
	return nil, errChunks
}

// swallowedLastChunk reports whether a body ends in the mark that should have ended it, as it does when a chunk
// declares more than it holds.
func swallowedLastChunk(body []byte) bool {
	return bytes.HasSuffix(bytes.TrimRight(body, "\r\n"), []byte("\r\n0"))
}
