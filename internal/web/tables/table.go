package tables

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

const (
	pageRows = 50
	// lastPage keeps an offset from overflowing.
	lastPage = 1 << 24
)

type tableView struct {
	controls
	Tabs []ui.Link
	// Problem says what is wrong with the address. Then there is no Slice.
	Problem string
	*store.Slice
	Heads []head
	Cells [][]cell
	// From and To number the rows shown.
	From, To                    int
	First, Previous, Next, Last string
}

type head struct {
	Text, Help, Href string
	// Sort is the value of aria-sort, or empty.
	Sort   string
	Number bool
}

func (s screens) table(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error {
	name, values := r.PathValue("table"), r.URL.Query()
	own, known := tabOf(name)
	t, err := store.TableNamed(name, c.Lens.Extracted...)
	if err != nil || !known {
		return ui.Refuse(http.StatusNotFound, "there is no table %q", name)
	}
	q, err := store.ParseQuery(name, values)
	v := tableView{controls: newControls(c, t, q, values)}
	if err == nil && values.Has("column") {
		more := q.With(values.Get("column"), store.Op(values.Get("op")), filterValue(c, name, values.Get("column"), values.Get("op"), values.Get("value")))
		wrong := t.Check(more)
		if wrong == nil {
			return ui.GoTo(w, r, address(c.Paths, more))
		}
		v.FilterProblem = wrong.Error()
	}
	if err == nil {
		number, _ := strconv.Atoi(values.Get("page"))
		err = v.load(r, c, t, q, min(max(number, 1), lastPage))
	}
	if wrong, ok := errors.AsType[*store.QueryError](err); ok {
		v.Problem = wrong.Error()
	} else if err != nil {
		return err
	}
	s.readAhead(c, t)
	for _, other := range tabs() {
		if other.table != "groups" || c.Lens.Groups != nil || other == own {
			v.Tabs = append(v.Tabs, ui.Link{Text: other.title, Href: address(c.Paths, store.From(other.table)), Current: other == own})
		}
	}
	p := c.Page(own.title, "table-screen", v)
	p.Actions = []ui.Link{{Text: "Look up a URL", Href: c.To("/url")}}
	if p.Scripts = []string{"tables.js"}; v.Problem != "" || v.FilterProblem != "" {
		p.Status = http.StatusUnprocessableEntity
	}
	return s.Show(w, r, p)
}

// filterValue lets a URL be typed as the table shows it, by its path.
func filterValue(c *ui.Crawl, table, column, op, typed string) string {
	whole := slices.Contains([]store.Op{store.Eq, store.Ne, store.Starts}, store.Op(op))
	if whole && strings.HasPrefix(typed, "/") && (isURL(column) || table == "links" && column == "source") {
		if u, err := report.ResolveURL(c.Crawl.Crawl, typed); err == nil {
			return string(u)
		}
	}
	return typed
}

func (v *tableView) load(r *http.Request, c *ui.Crawl, t store.Table, q store.Query, number int) (err error) {
	offset := (number - 1) * pageRows
	slice, err := c.Browse(r.Context(), q.Showing(shownColumns(t, q)...), offset, pageRows)
	if err != nil {
		return err
	}
	v.Slice, v.From, v.To = slice, offset+1, offset+len(slice.Rows)
	for _, column := range slice.Columns {
		v.Heads = append(v.Heads, headOf(c, q, column))
	}
	for _, row := range slice.Rows {
		cells := make([]cell, len(row))
		for i, value := range row {
			cells[i] = cellOf(c, t.Name, slice.Columns[i], value)
		}
		v.Cells = append(v.Cells, cells)
	}
	page := func(n int) string { return address(c.Paths, q, "page", strconv.Itoa(n)) }
	last := max((slice.Total+pageRows-1)/pageRows, 1)
	if number > 1 {
		v.First, v.Previous = address(c.Paths, q), page(min(number-1, last))
	}
	if number < last {
		if v.Next = page(number + 1); !slice.AtLeast {
			v.Last = page(last)
		}
	}
	return nil
}

// headOf makes a heading that sorts numbers from the largest first and text from A, and then the other way.
func headOf(c *ui.Crawl, q store.Query, column store.Column) head {
	h, next := head{Text: label(column.Name), Help: help(column.Help), Number: isNumber(column)}, column.Name
	switch {
	case q.Sort == column.Name:
		h.Sort, next = "ascending", "-"+column.Name
	case q.Sort == "-"+column.Name:
		h.Sort = "descending"
	case h.Number || column.Type == store.Integer:
		next = "-" + column.Name
	}
	h.Href = address(c.Paths, q.Sorted(next))
	return h
}
