package store

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// sheet is a table in the index, for the time of one query. A row is a place in the table's own order.
type sheet struct {
	layout
	reader *Reader
	lastID page.ID
	// ids has the ID of each row's URL, or 0.
	ids     []uint32
	vectors map[string]*vector
}

func (r *Reader) sheet(ctx context.Context, table string) (_ *sheet, err error) {
	all := layouts(r.lens.Extracted)
	at := slices.IndexFunc(all, func(l layout) bool { return l.Name == table })
	if at < 0 {
		return nil, errUnindexed
	}
	s := &sheet{layout: all[at], reader: r, vectors: map[string]*vector{}}
	if s.lastID, err = r.file.lastID(ctx); err != nil {
		return nil, err
	}
	s.ids, err = r.file.numbers(ctx, table+"/ids", -1, int(s.lastID))
	return s, err
}

func (s *sheet) vector(ctx context.Context, column string) (v *vector, err error) {
	if v = s.vectors[column]; v != nil {
		return v, nil
	}
	if c, _ := s.Column(column); c.lensed() {
		v, err = s.lensedVector(ctx, column)
	} else {
		v, err = s.reader.file.vector(ctx, s.Name+"."+column, len(s.ids))
	}
	if err == nil {
		s.vectors[column] = v
	}
	return v, err
}

// err returns a failure to read the values of any vector.
func (s *sheet) err() error {
	for _, v := range s.vectors {
		if v.err != nil {
			return v.err
		}
	}
	return nil
}

func allRows(n int) []uint32 {
	rows := make([]uint32, n)
	for i := range rows {
		rows[i] = uint32(i)
	}
	return rows
}

// shownRows lists the rows that the lens shows.
func (s *sheet) shownRows(ctx context.Context) ([]uint32, error) {
	rows, lens := allRows(len(s.ids)), s.reader.lens
	switch {
	case !lens.filters():
		return rows, nil
	case s.shown == findingShown:
		return s.reported(ctx, rows)
	default:
		return slices.DeleteFunc(rows, func(row uint32) bool { return s.ids[row] != 0 && !lens.Shows(page.ID(s.ids[row])) }), nil
	}
}

// reported keeps the findings that the lens reports.
func (s *sheet) reported(ctx context.Context, rows []uint32) ([]uint32, error) {
	checks, err := s.vector(ctx, "check")
	if err != nil {
		return nil, err
	}
	names, unmuted := make([]string, checks.size+1), *s.reader.lens
	for code := range names {
		names[code] = string(checks.value(ctx, code))
	}
	unmuted.Mutes = nil
	rows = slices.DeleteFunc(rows, func(row uint32) bool {
		return !unmuted.Reports(Finding{Check: names[checks.codes[row]], ID: page.ID(s.ids[row])})
	})
	mutes := s.reader.lens.Mutes
	if mutes == nil {
		return rows, s.err()
	}
	urls, err := s.vector(ctx, "url")
	if err != nil {
		return nil, err
	}
	// In the order of their URLs, each block of those is read once.
	muted := make([]bool, len(s.ids))
	for _, row := range urls.window(rows, false, 0, len(rows)) {
		muted[row] = mutes(names[checks.codes[row]], weburl.URL(urls.value(ctx, int(urls.codes[row]))))
	}
	return slices.DeleteFunc(rows, func(row uint32) bool { return muted[row] }), s.err()
}

// passing marks those of some rows for which any of some conditions holds.
func (s *sheet) passing(ctx context.Context, rows []uint32, either ...condition) ([]bool, error) {
	marks, undecided := make([]bool, len(s.ids)), slices.Clone(rows)
	for _, c := range either {
		v, err := s.vector(ctx, c.column.Name)
		if err != nil {
			return nil, err
		}
		passes, err := v.passing(ctx, c, undecided)
		if err != nil {
			return nil, err
		}
		left := 0
		for _, row := range undecided {
			passed := passes[v.codes[row]]
			if marks[row], undecided[left] = passed, row; !passed {
				left++
			}
		}
		undecided = undecided[:left]
	}
	return marks, nil
}

// matching lists the rows of a query.
func (s *sheet) matching(ctx context.Context, p plan) ([]uint32, error) {
	rows, err := s.shownRows(ctx)
	if err != nil {
		return nil, err
	}
	for _, either := range p.clauses() {
		marks, err := s.passing(ctx, rows, either...)
		if err != nil {
			return nil, err
		}
		rows = slices.DeleteFunc(rows, func(row uint32) bool { return !marks[row] })
	}
	return rows, nil
}

func (r *Reader) browseSheet(ctx context.Context, p plan, offset, limit int) (*Slice, error) {
	s, err := r.sheet(ctx, p.table.Name)
	if err != nil {
		return nil, err
	}
	rows, err := s.matching(ctx, p)
	if err != nil {
		return nil, err
	}
	slice, shown := &Slice{Columns: p.columns, Total: len(rows)}, rows[min(offset, len(rows)):]
	if p.sort.Name != "" {
		v, err := s.vector(ctx, p.sort.Name)
		if err != nil {
			return nil, err
		}
		shown = v.window(rows, p.descending, offset, limit)
	}
	if len(shown) > 0 {
		slice.Rows, err = s.fetch(ctx, p.columns, shown[:min(limit, len(shown))])
	}
	return slice, err
}

// fetch reads some rows by SQL, but for the columns that would have it count all pages first.
func (s *sheet) fetch(ctx context.Context, columns []Column, rows []uint32) ([][]any, error) {
	keys, err := s.reader.file.numbers(ctx, s.Name+"/keys", len(s.ids), maxKey)
	if err != nil {
		return nil, err
	}
	places, list := map[int64]int{}, make([]string, len(rows))
	for i, row := range rows {
		places[int64(keys[row])], list[i] = i, strconv.Itoa(int(keys[row]))
	}
	t, asked := s.Table, append(slices.Clone(columns), Column{Name: "#key", sql: s.key})
	t.from, t.where, t.shown = strings.ReplaceAll(t.from, "CROSS JOIN", "JOIN"), s.key+" IN ("+strings.Join(list, ",")+")", ""
	counted := map[int]*vector{}
	for i, c := range columns {
		if c.isTextState() {
			if counted[i], err = s.vector(ctx, c.Name); err != nil {
				return nil, err
			}
			asked[i].sql = "NULL"
		}
	}
	result, err := s.reader.run(ctx, s.reader.db, t.selection(s.reader.lens, asked), asked, "mend the query")
	if err != nil {
		return nil, err
	}
	fetched := make([][]any, len(rows))
	for values := result.Next(); values != nil; values = result.Next() {
		key, _ := values[len(columns)].(int64)
		for i, v := range counted {
			values[i] = orNull(string(v.value(ctx, int(v.codes[rows[places[key]]]))))
		}
		fetched[places[key]] = slices.Clone(values[:len(columns)])
	}
	if err = result.Close(); err == nil && slices.ContainsFunc(fetched, func(row []any) bool { return row == nil }) {
		err = s.reader.file.explain(errPacking)
	}
	return fetched, err
}
