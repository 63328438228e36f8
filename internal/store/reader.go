package store

import (
	"bytes"
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"

	"modernc.org/sqlite"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Reader runs queries over the public tables of an analysed crawl. It can change nothing.
type Reader struct {
	file   *File
	db     *sql.DB
	lens   *Lens
	tables []Table
	links  func() (*Links, error)
	// linkIndex is nil until the links are first browsed.
	linkIndex atomic.Pointer[linkIndex]
}

// Reader shows the public tables through a lens. Close it before the file.
func (f *File) Reader(lens *Lens) (*Reader, error) {
	linkRows := newLinkRows(f)
	r := &Reader{file: f, links: linkRows.links, lens: lens, tables: Tables(lens.Extracted...)}
	c := newConnector(f.path, "ro")
	c.prelude += "CREATE VIRTUAL TABLE temp.link_rows USING link_rows;"
	for _, t := range r.tables {
		c.prelude += t.createView(lens)
	}
	c.prelude += "PRAGMA query_only(1);"
	err := errors.Join(
		c.driver.RegisterModule("link_rows", linkRows),
		onID(c.driver, "lens_shows", func(id page.ID) driver.Value { return lens.Shows(id) }),
		onID(c.driver, "lens_hides", func(id page.ID) driver.Value { return lens.Hides(id) }),
		onID(c.driver, "lens_group", func(id page.ID) driver.Value { return orNull(lens.Group(id)) }),
		onURL(c.driver, "url_host", func(u weburl.URL) driver.Value { return u.Host() }),
		onURL(c.driver, "url_path", func(u weburl.URL) driver.Value { return u.Path() }),
		onURL(c.driver, "url_parameters", parametersOf),
		onFlags(c.driver),
		f.onTextState(c.driver, lens, "title"),
		f.onTextState(c.driver, lens, "description"),
		c.driver.RegisterDeterministicScalarFunction("contains_folded", 2, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
			text, _ := args[0].(string)
			lower, _ := args[1].(string)
			return containsFolded(text, lower), nil
		}),
		c.driver.RegisterDeterministicScalarFunction("lens_reports", 3, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
			check, _ := args[0].(string)
			id, _ := args[1].(int64)
			u, _ := args[2].(string)
			return u != "" && lens.Reports(Finding{Check: check, ID: page.ID(id), URL: weburl.URL(u)}), nil
		}),
	)
	if err != nil {
		return nil, err
	}
	r.db = sql.OpenDB(c)
	return r, nil
}

// Tables lists the tables that can be read.
func (r *Reader) Tables() []Table { return r.tables }

// Close ends the reader's connections.
func (r *Reader) Close() error { return r.db.Close() }

// parametersOf returns a URL's parameters as a JSON array of name and value pairs.
func parametersOf(u weburl.URL) driver.Value {
	pairs := [][2]string{}
	for name, value := range u.Params() {
		pairs = append(pairs, [2]string{name, value})
	}
	list, _ := json.Marshal(pairs) // Strings cannot fail.
	return string(list)
}

func onID(d *sqlite.Driver, name string, f func(page.ID) driver.Value) error {
	return d.RegisterDeterministicScalarFunction(name, 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		id, _ := args[0].(int64)
		return f(page.ID(id)), nil
	})
}

// onFlags registers the function that shows flags as a JSON array.
func onFlags(d *sqlite.Driver) error {
	names := page.FlagNames()
	return d.RegisterDeterministicScalarFunction("flag_list", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		flags, _ := args[0].(int64)
		list := append(make([]byte, 0, 128), '[')
		for bit, name := range names {
			if flags&(1<<bit) != 0 {
				list = append(append(append(list, '"'), name...), `",`...)
			}
		}
		return string(append(bytes.TrimSuffix(list, []byte(",")), ']')), nil
	})
}

// onTextState registers the function behind title_state or description_state, which counts at its first call.
func (f *File) onTextState(d *sqlite.Driver, lens *Lens, column string) error {
	load := sync.OnceValues(func() (map[page.ID]string, error) { return f.textStates(context.Background(), lens, column) })
	return d.RegisterDeterministicScalarFunction(column+"_state", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		id, _ := args[0].(int64)
		states, err := load()
		return orNull(states[page.ID(id)]), err
	})
}

// onURL registers a function that gives null for anything but a URL.
func onURL(d *sqlite.Driver, name string, f func(weburl.URL) driver.Value) error {
	return d.RegisterDeterministicScalarFunction(name, 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		raw, _ := args[0].(string)
		if u, err := weburl.Parse(raw); err == nil {
			return f(u), nil
		}
		return nil, nil
	})
}
