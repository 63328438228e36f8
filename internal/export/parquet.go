package export

import (
	"io"
	"reflect"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

// A row group is held in memory until it is full. These are large enough for readers to scan well.
const (
	groupRows  = 128 << 10
	groupBytes = 64 << 20
)

// parquetFile writes Parquet, and starts another row group at either limit.
type parquetFile struct{ maxRows, maxBytes int }

func (p parquetFile) write(w io.Writer, t *table) error {
	const batchRows = 512
	out := parquet.NewWriter(w, parquetSchema(t), parquet.Compression(&parquet.Zstd))
	b, rows, size := &parquetBatch{columns: make([][]parquet.Value, len(t.columns))}, 0, 0
	err := t.each(func(row []any) (err error) {
		for i, value := range row {
			if err := b.add(i, &t.columns[i], value); err != nil {
				return err
			}
		}
		rows, size = rows+1, size+textBytes(row)
		full := rows == p.maxRows || size >= p.maxBytes
		if full || rows%batchRows == 0 {
			err = b.moveTo(out.ColumnWriters())
		}
		if !full || err != nil {
			return err
		}
		rows, size = 0, 0
		return out.Flush()
	})
	if err != nil {
		return err
	}
	if err := b.moveTo(out.ColumnWriters()); err != nil {
		return err
	}
	return out.Close()
}

// orderedGroup keeps the table's order of columns, which parquet.Group would sort by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

// GoType spares the library making a struct of names that SQL chose. Rows are written as values.
func (orderedGroup) GoType() reflect.Type { return reflect.TypeFor[parquet.Row]() }

func parquetSchema(t *table) *parquet.Schema {
	root := orderedGroup{Group: parquet.Group{}}
	for _, c := range t.columns {
		name, node := strings.ToValidUTF8(c.Name, "\uFFFD"), parquet.Optional(parquetNode(c.Type))
		root.Group[name] = node
		root.fields = append(root.fields, parquet.Group{name: node}.Fields()...)
	}
	return parquet.NewSchema(t.name, root)
}

func parquetNode(t store.Type) parquet.Node {
	// URLs and anchors repeat, and some readers lack the encoding that the library would choose.
	text := parquet.Encoded(parquet.String(), &parquet.RLEDictionary)
	switch t {
	case store.Integer:
		return parquet.Int(64)
	case store.Real:
		return parquet.Leaf(parquet.DoubleType)
	case store.Boolean:
		return parquet.Leaf(parquet.BooleanType)
	case store.Time:
		return parquet.Timestamp(parquet.Millisecond)
	case store.List:
		return parquet.List(text)
	default:
		return text
	}
}
