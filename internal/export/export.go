// Package export writes tables and the results of SQL as streams, in formats for spreadsheets and programs.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// Check reports why a format cannot write a selection, if it cannot.
func (f Format) Check(q store.Query) error {
	switch name := strings.ToLower(q.Table); {
	case f.Name != screamingFrog:
		return nil
	case name != "pages" && name != "links":
		return fmt.Errorf("the format %s has only the tables pages and links; use --format csv for %s", f.Name, q.Table)
	case len(q.Columns) > 0 || q.SpecialCodes:
		return fmt.Errorf("the format %s has fixed columns; leave out --columns and --special-codes, or use --format csv", f.Name)
	default:
		return nil
	}
}

// CheckAnyColumns reports why a format cannot write columns of the caller's choosing, if it cannot.
func (f Format) CheckAnyColumns() error {
	if f.Name == screamingFrog {
		return errors.New("the format screaming-frog has fixed columns; use --format csv, or crawlgauge export with --where")
	}
	return nil
}

// Table writes a selection from a public table and returns the number of rows.
func (f Format) Table(ctx context.Context, w io.Writer, c *analyze.Crawl, q store.Query) (int, error) {
	if err := f.Check(q); err != nil {
		return 0, err
	}
	return f.query(ctx, w, c, func(reader *store.Reader) (*table, error) {
		if f.Name == screamingFrog {
			return frogTable(ctx, c, reader, q)
		}
		columns, rows, err := reader.Stream(ctx, q)
		return &table{name: strings.ToLower(q.Table), columns: columns, source: rows}, err
	})
}

// SQL writes the result of a statement that only reads and returns the number of rows.
func (f Format) SQL(ctx context.Context, w io.Writer, c *analyze.Crawl, query string) (int, error) {
	if err := f.CheckAnyColumns(); err != nil {
		return 0, err
	}
	return f.query(ctx, w, c, func(reader *store.Reader) (*table, error) {
		rows, err := reader.SQL(ctx, query)
		if err != nil {
			return nil, err
		}
		return resultTable(rows, reader.Tables()), nil
	})
}

func (f Format) query(ctx context.Context, w io.Writer, c *analyze.Crawl, start func(*store.Reader) (*table, error)) (_ int, err error) {
	reader, err := c.File.Reader(c.Lens)
	if err != nil {
		return 0, err
	}
	defer func() { err = cmp.Or(err, reader.Close()) }()
	stop, err := reader.InterruptWith(ctx)
	if err != nil {
		return 0, err
	}
	defer stop()
	t, err := start(reader)
	if err != nil {
		return 0, cmp.Or(ctx.Err(), err)
	}
	if err = cmp.Or(f.write(untilDone{ctx, w}, t), t.close()); err != nil {
		err = cmp.Or(ctx.Err(), err)
	}
	return t.count, err
}

// untilDone ends a format that has much left to write after the last row.
type untilDone struct {
	ctx context.Context
	io.Writer
}

func (w untilDone) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.Writer.Write(p)
}
