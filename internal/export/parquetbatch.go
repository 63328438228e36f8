package export

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

// parquetBatch holds some rows by column, which is how the library takes them quickest.
type parquetBatch struct {
	columns [][]parquet.Value
	// texts holds the bytes that the values point to.
	texts []byte
}

// The definition levels: how much of the path to a value exists.
const (
	isNull = iota
	isPresent
	isItem
)

func (b *parquetBatch) add(column int, c *store.Column, value any) error {
	values := &b.columns[column]
	switch {
	case value == nil:
		*values = append(*values, parquet.NullValue().Level(0, isNull, column))
	case c.Type != store.List:
		v, ok := b.value(c.Type, value)
		if !ok {
			return fmt.Errorf("the %s column %s holds %v, so the crawl file is damaged; crawl again", c.Type, c.Name, value)
		}
		*values = append(*values, v.Level(0, isPresent, column))
	default:
		list := Items(value)
		if len(list) == 0 {
			*values = append(*values, parquet.NullValue().Level(0, isPresent, column))
		}
		for i, item := range list {
			*values = append(*values, b.text(item).Level(min(i, 1), isItem, column))
		}
	}
	return nil
}

func (b *parquetBatch) value(t store.Type, value any) (_ parquet.Value, ok bool) {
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
		moment, err := time.Parse(time.RFC3339, Plain(t, value))
		return parquet.Int64Value(moment.UnixMilli()), err == nil
	default:
		return b.text(Plain(t, value)), true
	}
}

// text mends broken UTF-8, for which readers reject the whole file.
func (b *parquetBatch) text(text string) parquet.Value {
	if !printable(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	b.texts = append(b.texts, text...)
	return parquet.ByteArrayValue(b.texts[len(b.texts)-len(text):])
}

// moveTo empties the batch into the writer's row group.
func (b *parquetBatch) moveTo(columns []*parquet.ColumnWriter) error {
	for i, column := range columns {
		if _, err := column.WriteRowValues(b.columns[i]); err != nil {
			return err
		}
		b.columns[i] = b.columns[i][:0]
	}
	b.texts = b.texts[:0]
	return nil
}
