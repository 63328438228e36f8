package export

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"math"

	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

type jsonlSink struct {
	out     *bufio.Writer
	columns []store.Column
	// keys holds each column's name as JSON, with what stands before and after it.
	keys    []string
	line    bytes.Buffer
	encoder *json.Encoder
}

func openJSONL(w io.Writer, _ string, columns []store.Column) (sink, error) {
	s := &jsonlSink{out: bufio.NewWriterSize(w, bufferBytes), columns: columns}
	s.encoder = json.NewEncoder(&s.line)
	s.encoder.SetEscapeHTML(false)
	before := "{"
	for _, c := range columns {
		s.line.Reset()
		s.text(c.Name)
		s.keys, before = append(s.keys, before+s.line.String()+":"), ","
	}
	return s, nil
}

func (s *jsonlSink) write(row []any) error {
	s.line.Reset()
	for i, value := range row {
		s.line.WriteString(s.keys[i])
		s.value(s.columns[i].Type, value)
	}
	s.line.WriteString("}\n")
	_, err := s.out.Write(termtext.JSON(s.line.Bytes()))
	return err
}

func (s *jsonlSink) value(t store.Type, value any) {
	switch v := value.(type) {
	case nil:
		s.line.WriteString("null")
	case int64:
		s.line.WriteString(plain(t, v))
	case float64:
		if math.IsInf(v, 0) {
			s.line.WriteString("null")
		} else {
			s.line.WriteString(plain(t, v))
		}
	case string:
		if t == store.List {
			s.line.WriteString(v)
		} else {
			s.text(v)
		}
	default:
		s.text(plain(t, v))
	}
}

func (s *jsonlSink) text(text string) {
	_ = s.encoder.Encode(text) // A string into a buffer cannot fail.
	s.line.Truncate(s.line.Len() - len("\n"))
}

func (s *jsonlSink) close() error { return s.out.Flush() }
