package ask

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// Table describes a table of a crawl.
type Table struct {
	Name    string   `json:"name"`
	Help    string   `json:"help"`
	Columns []Column `json:"columns"`
}

// Column describes a column.
type Column struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Help string `json:"help"`
}

// Describe describes a table.
func Describe(t store.Table) Table {
	described := Table{Name: t.Name, Help: t.Help}
	for _, c := range t.Columns {
		described.Columns = append(described.Columns, Column{c.Name, c.Type.String(), c.Help})
	}
	return described
}

// Selection chooses from a table as the address of its screen does.
type Selection struct {
	Table, Search, Sort string
	Filters, Columns    []string
}

// Query reads the selection for a crawl. Each part that does not fit the table is a problem of that name.
func (s Selection) Query(c *workspace.Crawl) (store.Query, error) {
	t, err := store.TableNamed(s.Table, c.Lens.Extracted...)
	if err != nil {
		return store.Query{}, err
	}
	parts := url.Values{"filter": s.Filters, "search": {s.Search}, "sort": {s.Sort}, "columns": {strings.Join(s.Columns, ",")}}
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		q, err := store.ParseQuery(s.Table, url.Values{name: parts[name]})
		if err = cmp.Or(err, t.Check(q)); err != nil {
			problems = append(problems, &setup.Problem{Setting: name, Message: err.Error()})
		}
	}
	if problems != nil {
		return store.Query{}, errors.Join(problems...)
	}
	return store.ParseQuery(s.Table, parts)
}

// Rows is a page of a table.
type Rows struct {
	Columns []string `json:"columns"`
	// Total counts all rows that match. With AtLeast, counting was given up there.
	Total   int   `json:"total"`
	AtLeast bool  `json:"at_least"`
	Items   []Row `json:"items"`
	// Note says what was left undone to answer soon, or is empty.
	Note string `json:"note"`
}

// Browse returns a page of a table.
func Browse(ctx context.Context, c *workspace.Crawl, s Selection, offset, limit int, atMost time.Duration) (*Rows, error) {
	q, err := s.Query(c)
	if err != nil {
		return nil, err
	}
	var slice *store.Slice
	err = within(ctx, atMost, func(ctx context.Context) (err error) {
		slice, err = c.Browse(ctx, q, offset, limit)
		return err
	})
	if err != nil {
		return nil, err
	}
	rows := &Rows{Total: slice.Total, AtLeast: slice.AtLeast, Note: slice.Note, Items: export.Objects(slice)}
	for _, column := range slice.Columns {
		rows.Columns = append(rows.Columns, column.Name)
	}
	return rows, nil
}
