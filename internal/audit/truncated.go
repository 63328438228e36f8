package audit

import "github.com/crawlgauge/crawlgauge/internal/page"

// cutBeforeText reports whether a page was cut short before any of its main text, and so perhaps within its head.
func cutBeforeText(row *urlRow) bool { return row.Flags.Has(page.Truncated) && row.Words == 0 }

// reportLack is report for what a page's head lacks. Of a head that may not have arrived whole, that cannot be said.
func (r *run) reportLack(row *urlRow, format string, args ...any) {
	if cutBeforeText(row) {
		r.uncheckedCut(row)
	} else {
		r.report(row, format, args...)
	}
}

// uncheckedCut records that what the check looks for may stand in the part of a page that was not read.
func (r *run) uncheckedCut(row *urlRow) {
	r.unchecked(row, "%s was cut short (%s)", row.URL, row.Detail)
}

// isWholeContent reports whether a page's content counts and all of it was seen, so that what it lacks is missing.
func isWholeContent(d *document) bool { return d.content && !d.shell && !d.Flags.Has(page.Truncated) }
