package export

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"reflect"
	"strconv"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

const (
	// sheetRows is Excel's limit, with the header.
	sheetRows = excelize.TotalRows
	// sheetBytes keeps a sheet's XML under 4 GiB, past which Excel rejects the entries that archive/zip writes.
	sheetBytes = 3 << 30
	// cellBytes is about the markup around one value.
	cellBytes = 60
)

// xlsx writes a workbook, and starts another sheet at either limit.
type xlsx struct {
	maxRows  int
	maxBytes int64
}

// workbook is one being written. excelize keeps each sheet's XML in a temporary file until the end.
type workbook struct {
	*excelize.File
	table                 *table
	widths                []int
	header, moment, quote int // styles

	sheet *excelize.StreamWriter
	rows  int
	bytes int64
	cells []any
}

func (x xlsx) write(w io.Writer, t *table) error {
	// excelize would fall back on memory in silence.
	scratch, err := os.MkdirTemp("", "crawlgauge-")
	if err != nil {
		return scratchError(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	b := &workbook{File: excelize.NewFile(excelize.Options{TmpDir: scratch}), table: t, cells: make([]any, len(t.columns))}
	defer func() { _ = b.Close() }()
	if err := b.begin(); err != nil {
		return err
	}
	err = t.each(func(row []any) error {
		if b.rows == x.maxRows || b.bytes > x.maxBytes {
			if err := cmp.Or(b.endSheet(), b.beginSheet()); err != nil {
				return err
			}
		}
		for i, value := range row {
			b.cells[i] = b.cell(t.columns[i].Type, value)
		}
		b.bytes += int64(textBytes(row) + cellBytes*len(row))
		return b.addRow()
	})
	if err != nil {
		return err
	}
	if err := b.endSheet(); err != nil {
		return err
	}
	// Where open files can be removed, none is left even if a closed pipe now ends the process.
	_ = os.RemoveAll(scratch)
	return b.pack(w)
}

// scratchError hides the type of its cause, which callers would take for a fault of the output file.
func scratchError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("a workbook needs room in the temporary folder (%s); free some, or set TMPDIR", err.Error())
}

func (b *workbook) begin() (err error) {
	const textFormat = 49 // ECMA-376 part 1, section 18.8.30
	if b.header, err = b.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}, NumFmt: textFormat}); err != nil {
		return err
	}
	if b.moment, err = b.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")}); err != nil {
		return err
	}
	if b.quote, err = b.NewStyle(&excelize.Style{NumFmt: textFormat}); err != nil {
		return err
	}
	b.widths, _ = measure(b.table)
	return b.beginSheet()
}

func (b *workbook) beginSheet() (err error) {
	name := b.table.name
	if b.sheet == nil {
		err = b.SetSheetName(b.GetSheetName(0), name)
	} else {
		name += " " + strconv.Itoa(b.SheetCount+1)
		_, err = b.NewSheet(name)
	}
	if err != nil {
		return err
	}
	if b.sheet, err = b.NewStreamWriter(name); err != nil {
		return err
	}
	const filterButton = 3
	// excelize puts each new width first, and Excel wants them in order.
	for i := len(b.widths) - 1; i >= 0; i-- {
		b.cells[i] = excelize.Cell{StyleID: b.header, Value: b.table.columns[i].Name}
		if err := b.sheet.SetColWidth(i+1, i+1, float64(b.widths[i]+filterButton)); err != nil {
			return err
		}
	}
	if err := b.sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	b.rows, b.bytes = 0, 0
	return b.addRow()
}

func (b *workbook) addRow() error {
	b.rows++
	return scratchError(b.sheet.SetRow("A"+strconv.Itoa(b.rows), b.cells))
}

func (b *workbook) endSheet() error {
	last, err := excelize.CoordinatesToCellName(len(b.cells), b.rows)
	if err != nil {
		return err
	}
	err = cmp.Or(b.AutoFilter(b.sheet.Sheet, "A1:"+last, nil), scratchError(b.sheet.Flush()))
	if buffer := bufferOf(b.sheet); buffer != nil && buffer.Len() == 0 {
		*buffer = bytes.Buffer{}
	}
	return err
}

// bufferOf finds the buffer of 16 MiB or more that excelize keeps for a sheet even once it has gone to a file. The
// links of a million pages fill fifty sheets.
func bufferOf(sheet *excelize.StreamWriter) *bytes.Buffer {
	field := reflect.ValueOf(sheet).Elem().FieldByName("rawData")
	if field.Kind() == reflect.Struct {
		field = field.FieldByName("buf")
	}
	if !field.IsValid() || field.Type() != reflect.TypeFor[bytes.Buffer]() {
		return nil
	}
	return (*bytes.Buffer)(field.Addr().UnsafePointer())
}

// cell returns a value for excelize, which stores a string as text, cut to Excel's limit and with U+FFFD for
// what XML cannot hold.
func (b *workbook) cell(t store.Type, value any) any {
	const exactBelow = 1e15 // Excel keeps 15 digits.
	switch v := value.(type) {
	case nil, float64:
		return value
	case int64:
		if t == store.Boolean {
			return v != 0
		} else if -exactBelow < v && v < exactBelow {
			return value
		}
	case string:
		if t == store.Time {
			if moment, err := time.Parse(time.RFC3339, v); err == nil {
				return excelize.Cell{StyleID: b.moment, Value: moment}
			}
		}
	}
	text := Plain(t, value)
	switch {
	case text == "":
		return nil
	case likeFormula(text):
		// In a cell formatted as text it stays text when someone edits it.
		return excelize.Cell{StyleID: b.quote, Value: text}
	default:
		return text
	}
}

// pack compresses straight into w, instead of the buffer that excelize would fill with the whole file.
func (b *workbook) pack(w io.Writer) error {
	out := bufio.NewWriterSize(w, bufferBytes)
	b.SetZipWriter(func(io.Writer) excelize.ZipWriter {
		archive := zip.NewWriter(out)
		archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.DefaultCompression) })
		return archive
	})
	return cmp.Or(b.Write(io.Discard), out.Flush())
}
