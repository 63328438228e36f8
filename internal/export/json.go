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

// JSONObject is the format that writes one object: the names as "columns", and an object for each of "rows".
func JSONObject() Format { return Format{Name: "json", write: writeJSONObject} }

// Objects returns rows as JSON Lines has them.
func Objects(s *store.Slice) []json.RawMessage {
	objects, object := make([]json.RawMessage, len(s.Rows)), objectEncoder(s.Columns)
	for i, row := range s.Rows {
		objects[i] = object(nil, row)
	}
	return objects
}

func writeJSONLines(w io.Writer, t *table) error {
	out, object := bufio.NewWriterSize(w, bufferBytes), objectEncoder(t.columns)
	err := t.each(func(row []any) error {
		_, err := out.Write(append(object(out.AvailableBuffer(), row), '\n'))
		return err
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

func writeJSONObject(w io.Writer, t *table) error {
	out, object := bufio.NewWriterSize(w, bufferBytes), objectEncoder(t.columns)
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = c.Name
	}
	// A failed write fails all later ones.
	_, _ = out.WriteString("{\n  \"columns\": " + string(appendStrings(nil, names)) + ",\n  \"rows\": [")
	before, end := "\n    ", "]\n}\n"
	err := t.each(func(row []any) error {
		_, err := out.Write(object(append(out.AvailableBuffer(), before...), row))
		before, end = ",\n    ", "\n  ]\n}\n"
		return err
	})
	if err != nil {
		return err
	}
	_, _ = out.WriteString(end)
	return out.Flush()
}

// objectEncoder returns a function that appends a row as an object, with its keys in the columns' order.
func objectEncoder(columns []store.Column) func(line []byte, row []any) []byte {
	keys, before := make([][]byte, len(columns)), "{"
	for i, c := range columns {
		keys[i], before = append(appendString([]byte(before), c.Name), ':'), ","
	}
	return func(line []byte, row []any) []byte {
		for i, value := range row {
			line = appendJSON(append(line, keys[i]...), columns[i].Type, value)
		}
		return append(line, '}')
	}
}

func appendJSON(line []byte, t store.Type, value any) []byte {
	number, isReal := value.(float64)
	_, isInteger := value.(int64)
	switch {
	case value == nil || math.IsInf(number, 0):
		return append(line, "null"...)
	case t == store.List:
		return appendStrings(line, Items(value))
	case isReal || isInteger:
		return appendPlain(line, t, value)
	default:
		return appendString(line, Plain(t, value))
	}
}

func appendStrings(line []byte, texts []string) []byte {
	line = append(line, '[')
	for i, text := range texts {
		if i > 0 {
			line = append(line, ',')
		}
		line = appendString(line, text)
	}
	return append(line, ']')
}

func appendString(line []byte, text string) []byte {
	if printableWithout(text, '"', '\\', 0) {
		return append(append(append(line, '"'), text...), '"')
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string into a buffer cannot fail.
	return append(line, termtext.JSON(bytes.TrimSuffix(encoded.Bytes(), []byte("\n")))...)
}
