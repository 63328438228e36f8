package export

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"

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
	out := parquet.NewWriter(w, parquetSchema(t), parquet.Compression(&parquet.Zstd))
	// The library works column by column, so it is much faster on many rows at once.
	batch, held, rows, size := make([]parquet.Row, 256), 0, 0, 0
	err := t.each(func(row []any) (err error) {
		batch[held] = batch[held][:0]
		for i, value := range row {
			if batch[held], err = appendParquet(batch[held], i, t.columns[i], value); err != nil {
				return err
			}
		}
		held, rows, size = held+1, rows+1, size+textBytes(row)
		full := rows == p.maxRows || size >= p.maxBytes
		if full || held == len(batch) {
			_, err = out.WriteRows(batch[:held])
			held = 0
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
	if _, err := out.WriteRows(batch[:held]); err != nil {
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

// The definition levels: how much of the path to a value exists.
const (
	isNull = iota
	isPresent
	isItem
)

func appendParquet(row parquet.Row, column int, c store.Column, value any) (parquet.Row, error) {
	if value == nil {
		return append(row, parquet.NullValue().Level(0, isNull, column)), nil
	}
	if c.Type != store.List {
		v, ok := parquetValue(c.Type, value)
		if !ok {
			return nil, fmt.Errorf("the %s column %s holds %v, so the crawl file is damaged; crawl again", c.Type, c.Name, value)
		}
		return append(row, v.Level(0, isPresent, column)), nil
	}
	list := items(value)
	if len(list) == 0 {
		return append(row, parquet.NullValue().Level(0, isPresent, column)), nil
	}
	for i, item := range list {
		row = append(row, parquetText(item).Level(min(i, 1), isItem, column))
	}
	return row, nil
}

func parquetValue(t store.Type, value any) (_ parquet.Value, ok bool) {
	integer, isInteger := value.(int64)
	switch t {
	case store.Integer:
		return parquet.Int64Value(integer), isInteger
	case store.Boolean:
		return parquet.BooleanValue(integer != 0), isInteger
	case store.Real:
		number, isReal := value.(float64)
		return parquet.DoubleValue(cmp.Or(number, float64(integer))), isReal || isInteger
	case store.Time:
		moment, err := time.Parse(time.RFC3339, plain(t, value))
		return parquet.Int64Value(moment.UnixMilli()), err == nil
	default:
		return parquetText(plain(t, value)), true
	}
}

// parquetText mends broken UTF-8, for which readers reject the whole file.
func parquetText(text string) parquet.Value {
	if !printable(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	return parquet.ByteArrayValue([]byte(text))
}
