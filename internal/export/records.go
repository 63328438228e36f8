package export

import (
	"cmp"
	"context"
	"io"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

// field is a column that is read from a struct.
type field struct {
	store.Column
	path []int
}

// fieldsOf makes a column of each value that JSON would have, so that the two cannot drift apart. The fields
// of an inner object have its key as a prefix, and lists of objects are left out.
func fieldsOf(t reflect.Type, prefix string, path []int) (fields []field) {
	for f := range t.Fields() {
		key, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		inner, at := f.Type, slices.Concat(path, f.Index)
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch kind := columnType(inner); {
		case key == "-" || !f.IsExported() && !f.Anonymous:
		case kind != store.Any:
			fields = append(fields, field{store.Column{Name: prefix + key, Type: kind}, at})
		case inner.Kind() == reflect.Struct && key == "":
			fields = append(fields, fieldsOf(inner, prefix, at)...)
		case inner.Kind() == reflect.Struct:
			fields = append(fields, fieldsOf(inner, prefix+key+"_", at)...)
		}
	}
	return fields
}

// columnType returns store.Any for what fits no column.
func columnType(t reflect.Type) store.Type {
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[time.Time]():
		return store.Time
	case t.Kind() == reflect.String:
		return store.Text
	case t.Kind() == reflect.Bool:
		return store.Boolean
	case zero.CanInt(), zero.CanUint():
		return store.Integer
	case zero.CanFloat():
		return store.Real
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.String:
		return store.List
	default:
		return store.Any
	}
}

// of returns the field's value in a struct, or nil where a pointer on the way is.
func (f field) of(record reflect.Value) any {
	v, err := record.FieldByIndexErr(f.path)
	if v = reflect.Indirect(v); err != nil || !v.IsValid() {
		return nil
	}
	switch f.Type {
	case store.Time:
		if moment, _ := reflect.TypeAssert[time.Time](v); !moment.IsZero() {
			return moment.Format(time.RFC3339)
		}
		return nil
	case store.Boolean:
		return map[bool]int64{true: 1}[v.Bool()]
	case store.Integer:
		return v.Convert(reflect.TypeFor[int64]()).Int()
	case store.Real:
		return v.Float()
	case store.List:
		texts := make([]string, v.Len())
		for i := range texts {
			texts[i] = v.Index(i).String()
		}
		return string(appendStrings(nil, texts))
	default:
		return v.String()
	}
}

// records is a source that reads a slice of structs.
type records struct {
	list   reflect.Value
	fields []field
	row    []any
	next   int
}

func (r *records) Next() []any {
	if r.next == r.list.Len() {
		return nil
	}
	for i, f := range r.fields {
		r.row[i] = f.of(r.list.Index(r.next))
	}
	r.next++
	return r.row
}

func (*records) Close() error { return nil }

// Records writes a slice of structs as a table and returns the number of rows.
func (f Format) Records(ctx context.Context, w io.Writer, name string, list any) (int, error) {
	source := &records{list: reflect.ValueOf(list), fields: fieldsOf(reflect.TypeOf(list).Elem(), "", nil)}
	source.row = make([]any, len(source.fields))
	t := &table{name: name, source: source}
	for _, column := range source.fields {
		t.columns = append(t.columns, column.Column)
	}
	if err := f.write(untilDone{ctx, w}, t); err != nil {
		return t.count, cmp.Or(ctx.Err(), err)
	}
	return t.count, nil
}
