package e2e

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// rows exports the latest crawl's table, and gives each row as the named columns with spaces between.
func (w *world) rows(table, columns string, args ...string) []string {
	w.Helper()
	var rows []string
	for line := range strings.Lines(w.exits(0, append([]string{"export", "latest", table, "--format", "jsonl", "--columns", columns}, args...)...).stdout) {
		var row map[string]json.RawMessage
		w.must(json.Unmarshal([]byte(line), &row))
		var cells []string
		for column := range strings.SplitSeq(columns, ",") {
			var cell *any
			w.must(json.Unmarshal(row[column], &cell))
			cells = append(cells, text(cell))
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return rows
}

func (w *world) wantRows(table, columns string, rows ...string) {
	w.Helper()
	w.wantSet(table+" ("+columns+")", w.rows(table, columns), rows...)
}

func (w *world) wantRowsWhere(table, columns, where string, rows ...string) {
	w.Helper()
	w.wantSet(table+" ("+columns+") where "+where, w.rows(table, columns, "--where", where), rows...)
}

func (w *world) summary(args ...string) (s report.Summary) {
	w.Helper()
	w.decode(w.exits(0, append([]string{"summary", "latest", "--json"}, args...)...), &s)
	return s
}

func (w *world) explain(url string, args ...string) (e report.Explanation) {
	w.Helper()
	w.decode(w.exits(0, append([]string{"explain", "latest", url, "--json"}, args...)...), &e)
	return e
}

// open opens the latest crawl's file, for what no command prints.
func (w *world) open() *store.File {
	w.Helper()
	file, err := store.Open(w.Context(), w.summary().Crawl.File)
	w.must(err)
	w.Cleanup(func() { _ = file.Close() })
	return file
}

// text prints a value that may be null.
func text[T any](value *T) string {
	if value == nil {
		return "null"
	}
	return short(fmt.Sprint(*value))
}

// broken lists the summary's broken targets with their answers.
func (w *world) broken() []string {
	w.Helper()
	var targets []string
	for _, t := range w.summary().Broken.Targets {
		targets = append(targets, short(t.URL)+" "+t.Answer)
	}
	return targets
}
