package export

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
)

// Grid is a table as it was read back: the header, then rows of nil, string, float64, bool, []any or time.Time.
type Grid [][]any

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ReadCSV gives every cell as a string.
func ReadCSV(t testing.TB, data []byte) (grid Grid) {
	t.Helper()
	records, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	Must(t, err)
	for _, record := range records {
		var row []any
		for _, cell := range record {
			row = append(row, cell)
		}
		grid = append(grid, row)
	}
	return grid
}

// ReadJSONLines takes the header from the first line, so it has none for an empty table.
func ReadJSONLines(t testing.TB, data []byte) (grid Grid) {
	t.Helper()
	for line := range bytes.Lines(data) {
		decoder := json.NewDecoder(bytes.NewReader(line))
		var keys, row []any
		_, err := decoder.Token()
		for Must(t, err); decoder.More(); {
			key, err := decoder.Token()
			var value any
			Must(t, errors.Join(err, decoder.Decode(&value)))
			keys, row = append(keys, key), append(row, value)
		}
		if !json.Valid(line) {
			t.Fatalf("no JSON: %s", line)
		}
		if grid == nil {
			grid = Grid{keys}
		}
		grid = append(grid, row)
	}
	return grid
}

type sheetXML struct {
	Columns []struct {
		Min int `xml:"min,attr"`
	} `xml:"cols>col"`
	Rows []struct {
		Cells []struct {
			Name    string  `xml:"r,attr"`
			Type    string  `xml:"t,attr"`
			Style   int     `xml:"s,attr"`
			Formula *string `xml:"f"`
			Value   string  `xml:"v"`
			Text    string  `xml:"is>t"`
		} `xml:"c"`
	} `xml:"sheetData>row"`
}

// ReadXLSX reads each sheet's XML with the standard library alone, and fails on any formula.
func ReadXLSX(t testing.TB, data []byte) (sheets []Grid) {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	Must(t, err)
	for {
		part, err := archive.Open(fmt.Sprintf("xl/worksheets/sheet%d.xml", len(sheets)+1))
		if err != nil {
			return sheets
		}
		var sheet sheetXML
		Must(t, xml.NewDecoder(part).Decode(&sheet))
		for i, c := range sheet.Columns {
			if c.Min != i+1 {
				t.Fatalf("the widths are out of order, which Excel rejects: %v", sheet.Columns)
			}
		}
		sheets = append(sheets, sheet.grid(t))
	}
}

func (s sheetXML) grid(t testing.TB) (grid Grid) {
	for _, r := range s.Rows {
		row := make([]any, len(s.Rows[0].Cells))
		for _, c := range r.Cells {
			column := 0
			for _, letter := range strings.TrimRight(c.Name, "0123456789") {
				column = column*26 + int(letter-'A'+1)
			}
			switch number, _ := strconv.ParseFloat(c.Value, 64); {
			case c.Formula != nil:
				t.Errorf("%s is a formula", c.Name)
			case c.Type == "inlineStr":
				row[column-1] = c.Text
			case c.Type == "b":
				row[column-1] = number == 1
			case c.Style != 0:
				const unixDay, daySeconds = 25569, 86400
				row[column-1] = time.Unix(int64((number-unixDay)*daySeconds+0.5), 0).UTC()
			default:
				row[column-1] = number
			}
		}
		grid = append(grid, row)
	}
	return grid
}

// ReadParquet also returns the number of row groups.
func ReadParquet(t testing.TB, data []byte) (Grid, int) {
	t.Helper()
	file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)))
	Must(t, err)
	fields, grid := file.Schema().Fields(), Grid{nil}
	for _, f := range fields {
		grid[0] = append(grid[0], f.Name())
	}
	for reader, batch := parquet.NewReader(file), make([]parquet.Row, 1); ; {
		n, err := reader.ReadRows(batch)
		if n == 0 && errors.Is(err, io.EOF) {
			return grid, len(file.RowGroups())
		} else if n == 0 {
			t.Fatal(err)
		}
		row := make([]any, len(fields))
		for _, v := range batch[0] {
			row[v.Column()] = fromParquet(fields[v.Column()], v, row[v.Column()])
		}
		grid = append(grid, row)
	}
}

func fromParquet(f parquet.Field, v parquet.Value, before any) any {
	switch list, _ := before.([]any); {
	case v.DefinitionLevel() == 0:
		return nil
	case v.IsNull():
		return []any{}
	case !f.Leaf():
		return append(list, v.String())
	case strings.HasPrefix(f.Type().String(), "TIMESTAMP"):
		return time.UnixMilli(v.Int64()).UTC()
	case v.Kind() == parquet.Int64:
		return float64(v.Int64())
	case v.Kind() == parquet.Double:
		return v.Double()
	case v.Kind() == parquet.Boolean:
		return v.Boolean()
	default:
		return v.String()
	}
}

// outside runs another project's reader in a folder that holds data under a name.
func outside(t *testing.T, name string, data []byte, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = t.TempDir()
	Must(t, os.WriteFile(filepath.Join(cmd.Dir, name), data, 0o600))
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return string(out)
}
