package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// totals are the rows of a table that sums others up.
type totals [][]any

// browseTotals sums up from the index, and leaves filtering and sorting the few sums to SQL.
func (r *Reader) browseTotals(ctx context.Context, p plan, offset, limit int) (*Slice, error) {
	table, sum := "pages", (*sheet).pageTotals
	if p.table.Name == "parameters" {
		table, sum = parameterUsesTable().Name, (*sheet).parameterTotals
	}
	s, err := r.sheet(ctx, table)
	if err != nil {
		return nil, err
	}
	rows, err := s.shownRows(ctx)
	if err != nil {
		return nil, err
	}
	sums, err := sum(s, ctx, p.table, rows)
	if err != nil {
		return nil, err
	}
	list, _ := json.Marshal(append(totals{}, sums...)) // Finite numbers and texts cannot fail.
	p.table.from, p.table.where, p.table.groupBy = "json_each("+quoteText(string(list))+")", "", ""
	p.table.Columns = slices.Clone(p.table.Columns)
	for i, c := range p.table.Columns {
		if p.table.Columns[i].sql = fmt.Sprintf("(value ->> %d)", i); c.Type == Real {
			p.table.Columns[i].sql = "round(" + p.table.Columns[i].sql + ", 1)"
		}
	}
	return r.browseRows(ctx, p, offset, limit)
}

// pageTotals returns the levels or the groups.
func (s *sheet) pageTotals(ctx context.Context, t Table, rows []uint32) (totals, error) {
	by, err := s.vector(ctx, t.groupBy)
	if err != nil {
		return nil, err
	}
	counted := map[string]Filter{
		"pages": {"state", Set, ""}, "fetched": {"state", Eq, "fetched"}, "skipped": {"state", Eq, "skipped"}, "pending": {"state", Eq, "pending"},
		"indexable": {"indexable", Eq, "yes"}, "redirects": {"redirect_to", Set, ""}, "errors": {"error", Eq, "yes"},
	}
	sums := make(totals, by.size+1)
	for code := range sums {
		if sums[code] = []any{string(by.value(ctx, code))}; t.Columns[0].Type.isNumber() {
			sums[code][0] = numberOf(by.value(ctx, code))
		}
	}
	for _, c := range t.Columns[1:] {
		var figures []any
		if column, isMean := strings.CutPrefix(c.Name, "mean_"); isMean {
			figures, err = s.means(ctx, by, rows, column)
		} else {
			figures, err = s.counts(ctx, by, rows, counted[c.Name])
		}
		if err != nil {
			return nil, err
		}
		for code, figure := range figures {
			sums[code] = append(sums[code], figure)
		}
	}
	// The second column counts the pages.
	return slices.DeleteFunc(sums[1:], func(sum []any) bool { return sum[1] == 0 }), s.err()
}

// counts returns, by the codes of a column, how many of some rows pass a filter.
func (s *sheet) counts(ctx context.Context, by *vector, rows []uint32, f Filter) (figures []any, err error) {
	c, err := s.condition(f)
	if err != nil {
		return nil, err
	}
	v, err := s.vector(ctx, f.Column)
	if err != nil {
		return nil, err
	}
	passes, err := v.passing(ctx, c, rows)
	counts := make([]int, by.size+1)
	for _, row := range rows {
		if passes[v.codes[row]] {
			counts[by.codes[row]]++
		}
	}
	for _, n := range counts {
		figures = append(figures, n)
	}
	return figures, err
}

// means returns, by the codes of a column, the mean of another over some rows.
func (s *sheet) means(ctx context.Context, by *vector, rows []uint32, column string) (figures []any, err error) {
	v, err := s.vector(ctx, column)
	if err != nil {
		return nil, err
	}
	// lost is what rounding took from the sum. SQLite adds it back too.
	sums, numbers := make([]struct{ sum, lost, n float64 }, by.size+1), v.numbers(ctx)
	for _, row := range rows {
		if code := v.codes[row]; code != 0 {
			m, number := &sums[by.codes[row]], numbers[code]
			sum := m.sum + number
			added := sum - m.sum
			m.sum, m.lost, m.n = sum, m.lost+(m.sum-(sum-added))+(number-added), m.n+1
		}
	}
	for _, m := range sums {
		figures = append(figures, nullUnless(m.n > 0, (m.sum+m.lost)/m.n))
	}
	return figures, nil
}

// parameterUsesTable has a row for each parameter in the URL of each page. Only the index has it.
func parameterUsesTable() Table {
	return Table{
		Name: "parameter_uses",
		Columns: []Column{
			{"name", Text, "", "j.value ->> 0"}, {"url", Text, "", "u.url"},
			{"distinct_values", Text, "", "j.value ->> 1"}, {"paths", Text, "", "url_path(u.url)"},
			{"fetched", Text, "", "iif(n.state = 'fetched', '', NULL)"}, {"indexable", Text, "", "iif(n.indexable, '', NULL)"},
			{"canonicalized", Text, "", "iif(r.canonical <> u.url, '', NULL)"},
		},
		from:  urlJoin + " CROSS JOIN json_each(url_parameters(u.url)) j",
		where: "n.kind = 'page' AND (instr(u.url, '?') OR instr(u.url, ';'))",
	}
}

func (s *sheet) parameterTotals(ctx context.Context, t Table, rows []uint32) (totals, error) {
	for _, c := range s.Columns {
		if _, err := s.vector(ctx, c.Name); err != nil {
			return nil, err
		}
	}
	names, urls := s.vectors["name"], s.vectors["url"]
	// different counts, by name, the values of a column in the rows where another is not null. A name's rows are together.
	different := func(v, unless *vector) []int {
		counts, seenFor := make([]int, names.size+1), make([]uint32, v.size+1)
		for _, row := range rows {
			if name, code := names.codes[row], v.codes[row]; unless.codes[row] != 0 && seenFor[code] != name {
				seenFor[code] = name
				counts[name]++
			}
		}
		return counts
	}
	counts := map[string][]int{"urls": different(urls, urls)}
	for _, column := range []string{"distinct_values", "paths"} {
		counts[column] = different(s.vectors[column], s.vectors[column])
	}
	for _, column := range []string{"fetched", "indexable", "canonicalized"} {
		counts[column] = different(urls, s.vectors[column])
	}
	var sums totals
	for i, row := range rows {
		if name := names.codes[row]; i == 0 || name != names.codes[rows[i-1]] {
			sum := []any{string(names.value(ctx, int(name)))}
			for _, c := range t.Columns[1 : len(t.Columns)-1] {
				sum = append(sum, counts[c.Name][name])
			}
			sums = append(sums, append(sum, string(urls.value(ctx, int(urls.codes[row])))))
		}
	}
	return sums, s.err()
}
