package htmlreport

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/report/chart"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// table is a list that sorts and filters, and says when it is shortened.
type table struct {
	Title, Remark string
	Columns       []column
	Rows          []row
	// Total counts the rows there would be without limits, or is 0 for a ranking, which claims to be no more
	// than its top. Rest is the command that lists them all.
	Total int
	Rest  string
	// Folded is how many rows show before the reader asks for all, if not the usual number.
	Folded int

	room int
}

type column struct {
	Name    string
	Numeric bool
}

func words(name string) column { return column{Name: name} }

func figures(names ...string) []column {
	columns := make([]column, len(names))
	for i, name := range names {
		columns[i] = column{name, true}
	}
	return columns
}

// heads names a column of words and then columns of figures.
func heads(first string, rest ...string) []column {
	return append([]column{words(first)}, figures(rest...)...)
}

type row []cell

type cell struct {
	Lines   []line
	Numeric bool
	// Sort is the number to sort by, where the text does not tell.
	Sort string
}

// line is text, a link or both, after a short tag such as a status.
type line struct {
	Tag        string
	Tone       chart.Tone
	Text, Href string
	Minor      bool
}

// Cut reports whether the table leaves rows out.
func (t *table) Cut() bool { return t.Total > len(t.Rows) }

// Wide reports whether the table has too many columns to squeeze into a phone's window.
func (t *table) Wide() bool { return len(t.Columns) > 3 }

// fill adds a row for each item while the table has room. The first row always fits.
func fill[T any](b *builder, t table, items []T, cells func(T) row) *table {
	if t.room == 0 {
		t.room = listBytes
	}
	for _, item := range items {
		r := cells(item)
		if t.room -= r.bytes(); t.room < 0 && len(t.Rows) > 0 {
			break
		}
		t.Rows = append(t.Rows, r)
	}
	b.tables = append(b.tables, &t)
	return &t
}

func (r row) bytes() (size int) {
	for _, c := range r {
		for _, l := range c.Lines {
			size += markupBytes + escapedBytes(l.Tag) + escapedBytes(l.Text) + escapedBytes(l.Href)
		}
	}
	return size
}

func lines(all ...line) cell { return cell{Lines: all} }

func text(words string) cell { return lines(line{Text: clip(words, textLength)}) }

func minor(words string) line { return line{Text: clip(words, textLength), Minor: true} }

// some lists the first items of total, and says how many more there are.
func some[T any](items []T, total int, show func(T) line) cell {
	var c cell
	for _, item := range items[:min(len(items), cellLines)] {
		c.Lines = append(c.Lines, show(item))
	}
	if more := total - len(c.Lines); more > 0 {
		c.Lines = append(c.Lines, minor("and "+termtext.Number(more)+" more"))
	}
	return c
}

func figure(shown string) cell { return cell{Lines: []line{{Text: shown}}, Numeric: true} }

func unknown() cell { return figure("–") }

// number shows a count. A negative one stands for none.
func number(n int) cell {
	if n < 0 {
		return unknown()
	}
	return figure(termtext.Number(n))
}

func decimal(value *float64) cell {
	if value == nil || *value < 0 {
		return unknown()
	}
	return figure(fmt.Sprintf("%.1f", *value))
}

func duration(ms float64) cell {
	c := figure(termtext.Millis(ms))
	c.Sort = strconv.FormatFloat(ms, 'f', -1, 64)
	return c
}

// link shows a URL, the site's own by their path. It is the one place that makes anything clickable.
func (b *builder) link(u weburl.URL) line {
	if !strings.HasPrefix(string(u), "http://") && !strings.HasPrefix(string(u), "https://") {
		return line{Text: clip(string(u), urlLength)}
	}
	shown := u.Display()
	if u.Origin() == b.origin {
		shown = strings.TrimPrefix(shown, strings.TrimSuffix(weburl.URL(b.origin+"/").Display(), "/"))
	}
	l := line{Text: clip(shown, urlLength)}
	if escapedBytes(string(u)) <= linkBytes {
		l.Href = string(u)
	}
	return l
}

func (b *builder) url(u weburl.URL) cell { return lines(b.link(u)) }

// answered shows a URL after its status.
func (b *builder) answered(answer string, u weburl.URL) line {
	l := b.link(u)
	l.Tag, l.Tone = answer, answerTone(answer)
	return l
}

// export returns the command that writes a table. It names no file, as the report leaves the machine.
func export(arguments string) string { return "crawlgauge export CRAWL " + arguments }

// Class returns the cell's classes: n for a figure, and z for one that the eye may pass over.
func (c cell) Class() string {
	switch {
	case !c.Numeric:
		return ""
	case c.Lines[0].Text == "0", c.Lines[0].Text == "–":
		return "n z"
	default:
		return "n"
	}
}
