package export

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// madeRows is a source of a number of rows that then ends with err.
type madeRows struct {
	count, at int
	row       func(i int) []any
	err       error
}

func (r *madeRows) Next() []any {
	if r.at++; r.at > r.count {
		return nil
	}
	return r.row(r.at - 1)
}

func (r *madeRows) Close() error { return r.err }

func tableOf(columns []store.Column, rows ...[]any) *table {
	return &table{name: "pages", columns: columns, source: &madeRows{count: len(rows), row: func(i int) []any { return rows[i] }}}
}

func texts(values ...any) *table {
	return &table{name: "pages", columns: []store.Column{{Name: "text", Type: store.Text}},
		source: &madeRows{count: len(values), row: func(i int) []any { return values[i : i+1] }}}
}

// everyType has columns that are not in alphabetical order.
func everyType() *table {
	return tableOf([]store.Column{
		{Name: "text", Type: store.Text}, {Name: "integer", Type: store.Integer}, {Name: "real", Type: store.Real},
		{Name: "boolean", Type: store.Boolean}, {Name: "list", Type: store.List}, {Name: "time", Type: store.Time}, {Name: "any"},
	},
		[]any{`=1+1, "é"`, int64(-7), 0.25, int64(1), `["a b","c"]`, "2025-03-04T05:06:07Z", int64(200)},
		[]any{nil, nil, nil, nil, nil, nil, nil},
		[]any{"007", int64(0), 0.0, int64(0), "[]", nil, "robots"},
	)
}

func written(t testing.TB, name string, table *table) []byte {
	t.Helper()
	format, err := Choose(name, "")
	var out bytes.Buffer
	Must(t, errors.Join(err, format.write(&out, table)))
	return out.Bytes()
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestEveryTypeReadsBack(t *testing.T) {
	header, nulls := []any{"text", "integer", "real", "boolean", "list", "time", "any"}, make([]any, 7)
	moment := time.Date(2025, 3, 4, 5, 6, 7, 0, time.UTC)
	same(t, "csv", ReadCSV(t, written(t, "csv", everyType())), Grid{header,
		{`'=1+1, "é"`, "-7", "0.25", "true", "a b c", "2025-03-04T05:06:07Z", "200"}, {"", "", "", "", "", "", ""}, {"007", "0", "0", "false", "", "", "robots"}})
	same(t, "jsonl", ReadJSONLines(t, written(t, "jsonl", everyType())), Grid{header,
		{`=1+1, "é"`, -7.0, 0.25, true, []any{"a b", "c"}, "2025-03-04T05:06:07Z", 200.0}, nulls, {"007", 0.0, 0.0, false, []any{}, nil, "robots"}})
	same(t, "xlsx", ReadXLSX(t, written(t, "xlsx", everyType())), []Grid{{header,
		{`=1+1, "é"`, -7.0, 0.25, true, "a b c", moment, 200.0}, nulls, {"007", 0.0, 0.0, false, nil, nil, "robots"}}})
	grid, _ := ReadParquet(t, written(t, "parquet", everyType()))
	same(t, "parquet", grid, Grid{header,
		{`=1+1, "é"`, -7.0, 0.25, true, []any{"a b", "c"}, moment, "200"}, nulls, {"007", 0.0, 0.0, false, []any{}, nil, "robots"}})
}

func TestHostileText(t *testing.T) {
	const lost = "\uFFFD"
	for _, c := range []struct{ text, csv, xlsx, exact string }{
		{text: "=cmd|' /C calc'!A0", csv: "'=cmd|' /C calc'!A0"},
		{text: "+1", csv: "'+1"},
		{text: "-1", csv: "'-1"},
		{text: "@SUM(A1)", csv: "'@SUM(A1)"},
		{text: "＝1", csv: "'＝1"},
		{text: "\t\r =1", csv: "'   =1"},
		{text: "a=1;=2", csv: "a=1;=2"},
		{text: "a\n=1", csv: "a =1"},
		{text: `<b>&amp;\"`, csv: `<b>&amp;\"`},
		{text: "\x00\x1b[2J\u009b\u202e", csv: lost + lost + "[2J" + lost + lost, xlsx: lost + lost + "[2J\u009b\u202e"},
		{text: "\uFFFE", csv: "\uFFFE", xlsx: lost},
		{text: "a\xffb", csv: "a" + lost + "b", xlsx: "a" + lost + "b", exact: "a" + lost + "b"},
		// Excel reads _x000A_ as a line break unless its underscore is escaped.
		{text: "_x000A_", csv: "_x000A_", xlsx: "_x005F_x000A_"},
	} {
		or := func(changed string) any { return map[bool]string{true: c.text, false: changed}[changed == ""] }
		csv, jsonl := written(t, "csv", texts(c.text)), written(t, "jsonl", texts(c.text))
		grid, _ := ReadParquet(t, written(t, "parquet", texts(c.text)))
		got := []any{ReadCSV(t, csv)[1][0], ReadXLSX(t, written(t, "xlsx", texts(c.text)))[0][1][0], ReadJSONLines(t, jsonl)[1][0], grid[1][0]}
		same(t, fmt.Sprintf("%q", c.text), got, []any{c.csv, or(c.xlsx), or(c.exact), or(c.exact)})
		if bytes.ContainsFunc(append(csv, jsonl...), func(r rune) bool { return r != '\n' && termtext.Steers(r) }) {
			t.Errorf("%q can steer a terminal: %q, %q", c.text, csv, jsonl)
		}
	}
}

func TestCSVDetails(t *testing.T) {
	same(t, "a lone null, a semicolon, a blob, infinity", string(written(t, "csv", texts(nil, "a;=1", []byte{1, 255}, math.Inf(1)))), "text\n\"\"\n\"a;=1\"\n01ff\nInf\n")
	same(t, "a list and a header", string(written(t, "csv", tableOf([]store.Column{{Name: "-1", Type: store.List}}, []any{`["=1","b"]`}))), "'-1\n'=1 b\n")
}

func TestAListColumnThatHoldsOtherValuesStaysJSON(t *testing.T) {
	list := tableOf([]store.Column{{Name: "l", Type: store.List}}, []any{"[oops"}, []any{"null"}, []any{int64(3)}, []any{math.Inf(-1)})
	same(t, "jsonl", ReadJSONLines(t, written(t, "jsonl", list)), Grid{{"l"}, {[]any{"[oops"}}, {[]any{"null"}}, {[]any{"3"}}, {nil}})
}

func TestXLSXKeepsToExcelsLimits(t *testing.T) {
	got := ReadXLSX(t, written(t, "xlsx", texts(strings.Repeat("<", 40_000), strings.Repeat("😀", 20_000), int64(1<<60))))
	if !cmp.Equal(got, []Grid{{{"text"}, {strings.Repeat("<", 32_767)}, {strings.Repeat("😀", 16_383)}, {"1152921504606846976"}}}) {
		t.Errorf("got %.40v", got)
	}
	for _, c := range []struct {
		limits xlsx
		rows   []any
		want   []Grid
	}{
		{xlsx{3, sheetBytes}, []any{"a", "b"}, []Grid{{{"text"}, {"a"}, {"b"}}}},
		{xlsx{3, sheetBytes}, []any{"a", "b", "c", "d", "e"}, []Grid{{{"text"}, {"a"}, {"b"}}, {{"text"}, {"c"}, {"d"}}, {{"text"}, {"e"}}}},
		{xlsx{sheetRows, 1}, []any{"a", "b"}, []Grid{{{"text"}, {"a"}}, {{"text"}, {"b"}}}},
	} {
		var out bytes.Buffer
		Must(t, c.limits.write(&out, texts(c.rows...)))
		same(t, "sheets", ReadXLSX(t, out.Bytes()), c.want)
	}
}

func TestXLSXLeavesNoTemporaryFile(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
	for _, failure := range []error{nil, io.ErrUnexpectedEOF} {
		big, spilled := texts(), false
		big.source = &madeRows{count: 600, err: failure, row: func(int) []any {
			if folders, _ := os.ReadDir(dir); len(folders) > 0 {
				files, _ := os.ReadDir(dir + "/" + folders[0].Name())
				spilled = spilled || len(files) > 0
			}
			return []any{strings.Repeat("&", 10_000)}
		}}
		// The sample ends before the rows do, so the source sees the folder while the sheet grows.
		err := xlsx{sheetRows, sheetBytes}.write(io.Discard, big)
		if left, _ := os.ReadDir(dir); !errors.Is(err, failure) || !spilled || len(left) > 0 {
			t.Errorf("error %v, want %v; spilled %v; left %v", err, failure, spilled, left)
		}
	}
	t.Setenv("TMPDIR", dir+"/none")
	t.Setenv("TMP", dir+"/none")
	if err := (xlsx{sheetRows, sheetBytes}).write(io.Discard, texts()); !strings.Contains(fmt.Sprint(err), "set TMPDIR") {
		t.Errorf("without a temporary folder: %v", err)
	}
}

func TestParquetRowGroupsAreBounded(t *testing.T) {
	values, rows := []any{}, Grid{{"text"}}
	for i := range 1000 {
		values = append(values, fmt.Sprintf("%03d", i))
		rows = append(rows, []any{values[i]})
	}
	for limits, want := range map[parquetFile]int{{300, groupBytes}: 4, {1000, groupBytes}: 1, {groupRows, 1500}: 2} {
		var out bytes.Buffer
		Must(t, limits.write(&out, texts(values...)))
		grid, groups := ReadParquet(t, out.Bytes())
		same(t, "rows", grid, rows)
		same(t, "groups", groups, want)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestEveryFormatReportsFailures(t *testing.T) {
	for _, f := range append(Formats(), JSONObject(), Aligned(&termtext.Printer{})) {
		if err := f.write(fullDisk{}, everyType()); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s to a full disk: %v", f.Name, err)
		}
		broken := everyType()
		broken.source.(*madeRows).err = io.ErrUnexpectedEOF
		if err := f.write(io.Discard, broken); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s of rows that end early: %v", f.Name, err)
		}
	}
}

func TestAligned(t *testing.T) {
	var out strings.Builder
	columns := []store.Column{{Name: "title"}, {Name: "n"}, {Name: "note"}}
	Must(t, Aligned(&termtext.Printer{}).write(&out, tableOf(columns, []any{"日本語の", int64(5), "\x1b[2J"}, []any{nil, 12.5, "b"})))
	same(t, "table", out.String(), "title        n  note\n日本語の     5  \uFFFD[2J\n          12.5  b\n")
}

func TestChoose(t *testing.T) {
	for _, c := range []struct{ name, file, want string }{
		{"", "", "csv"}, {"", "pages", "csv"}, {"", "example.com", "csv"}, {"", "a.XLSX", "xlsx"}, {"", "a.ndjson", "jsonl"},
		{"", "a.parquet", "parquet"}, {"JSONL", "a.json", "jsonl"}, {"screaming-frog", "a.csv", "screaming-frog"}, {"xlsx", "a.xlsx", "xlsx"},
		{"", "a.xls", "end the name in .xlsx"}, {"", "a.ods", "end the name in .xlsx"}, {"", "a.json", "end the name in .jsonl"},
		{"", "a.csv.gz", "pipe the output"}, {"screaming-frog", "a.xlsx", "makes no .xlsx file"}, {"excel", "", "choose one of csv, jsonl, xlsx"},
	} {
		if f, err := Choose(c.name, c.file); f.Name != c.want && (!strings.Contains(c.want, " ") || !strings.Contains(fmt.Sprint(err), c.want)) {
			t.Errorf("%q, %q: got %q, %v; want %q", c.name, c.file, f.Name, err, c.want)
		}
	}
}

func TestOpenpyxlReadsTheWorkbook(t *testing.T) {
	python := ""
	for _, candidate := range []string{"python3", "/usr/bin/python3"} {
		if exec.CommandContext(t.Context(), candidate, "-c", "import openpyxl").Run() == nil {
			python = candidate
		}
	}
	if python == "" {
		t.Skip("openpyxl is not installed; on Debian it is in the package python3-openpyxl")
	}
	var out bytes.Buffer
	Must(t, xlsx{3, sheetBytes}.write(&out, everyType()))
	same(t, "workbook", outside(t, "t.xlsx", out.Bytes(), python, "-X", "utf8", "-c", `
import openpyxl
for s in openpyxl.load_workbook("t.xlsx"):
    print(s.title, s.freeze_panes, s.auto_filter.ref, s["G1"].font.b, int(s.column_dimensions["F"].width), s["A2"].number_format)
    print(*(c.data_type + ":" + str(c.value) for c in s[2]))`), `pages A2 $A$1:$G$3 True 23 @
s:=1+1, "é" n:-7 n:0.25 b:True s:a b c d:2025-03-04 05:06:07 n:200
pages 2 A2 $A$1:$G$2 True 23 General
s:007 n:0 n:0 b:False n:None n:None s:robots
`)
}

func TestDuckDBReadsTheParquetFile(t *testing.T) {
	if _, err := exec.LookPath("duckdb"); err != nil {
		t.Skip("duckdb is not installed; on conda-forge it is in the package duckdb-cli")
	}
	const query = "SELECT column_name, column_type FROM (DESCRIBE 't.parquet'); SELECT * REPLACE (epoch(time) AS time) FROM 't.parquet'"
	const types = "text|VARCHAR\ninteger|BIGINT\nreal|DOUBLE\nboolean|BOOLEAN\nlist|VARCHAR[]\ntime|TIMESTAMP WITH TIME ZONE\nany|VARCHAR\n"
	read := func(table *table) string {
		return outside(t, "t.parquet", written(t, "parquet", table), "duckdb", "-list", "-noheader", "-nullvalue", "NULL", "-c", query)
	}
	same(t, "rows", read(everyType()), types+
		"=1+1, \"é\"|-7|0.25|true|[a b, c]|1741064767.0|200\nNULL|NULL|NULL|NULL|NULL|NULL|NULL\n007|0|0.0|false|[]|NULL|robots\n")
	same(t, "no rows", read(tableOf(everyType().columns)), types)
}

// BenchmarkLinks measures the formats alone, a row an operation.
func BenchmarkLinks(b *testing.B) {
	var rows [][]any
	for i := range 5000 {
		const docs = "https://docs.example.com/api/java.base/java/util/concurrent/"
		rows = append(rows, []any{fmt.Sprint(docs, "Source", i/100, ".html"), fmt.Sprint(docs, "Target", i*i%997, ".html"),
			"a", fmt.Sprint("method", i%313), nil, int64(1), "main", int64(200), nil})
	}
	for _, f := range Formats()[:4] {
		b.Run(f.Name, func(b *testing.B) {
			b.ReportAllocs()
			source := &madeRows{count: b.N, row: func(i int) []any { return rows[i%len(rows)] }}
			Must(b, f.write(io.Discard, &table{name: "links", columns: store.Tables()[3].Columns, source: source}))
		})
	}
}
