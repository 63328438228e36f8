package export

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// bufferBytes is the size of one write to the output.
const bufferBytes = 64 << 10

type csvSink struct {
	out     *csv.Writer
	columns []store.Column
	cells   []string
}

func openCSV(w io.Writer, _ string, columns []store.Column) (sink, error) {
	s := &csvSink{out: csv.NewWriter(bufio.NewWriterSize(w, bufferBytes)), columns: columns, cells: make([]string, len(columns))}
	for i, c := range columns {
		s.cells[i] = inert(c.Name)
	}
	return s, s.out.Write(s.cells)
}

func (s *csvSink) write(row []any) error {
	for i, value := range row {
		s.cells[i] = plain(s.columns[i].Type, value)
		if _, isText := value.(string); isText {
			s.cells[i] = inert(s.cells[i])
		}
	}
	return s.out.Write(s.cells)
}

func (s *csvSink) close() error {
	s.out.Flush()
	return s.out.Error()
}

// plain writes a value as text: null as nothing, and a list with spaces between its items.
func plain(t store.Type, value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		if t == store.List {
			return strings.Join(items(v), " ")
		}
		return v
	case int64:
		if t == store.Boolean {
			return strconv.FormatBool(v != 0)
		}
		return strconv.FormatInt(v, 10)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	default:
		return fmt.Sprintf("%x", v)
	}
}

// items reads the value of a list column.
func items(list string) []string {
	var texts []string
	if list != "[]" && json.Unmarshal([]byte(list), &texts) != nil {
		return []string{list}
	}
	return texts
}

// inert keeps text from acting in a terminal or a spreadsheet. An apostrophe before what would start a
// formula makes spreadsheets show it as text. Some of them also take the full-width signs, or skip spaces.
func inert(text string) string {
	text = termtext.Clean(text)
	for _, first := range strings.TrimLeftFunc(text, unicode.IsSpace) {
		if strings.ContainsRune("=+-@＝＋－＠", first) {
			return "'" + text
		}
		break
	}
	return text
}
