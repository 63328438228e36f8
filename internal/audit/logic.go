package audit

import (
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// onRow makes the logic of a check that judges each row it applies to by itself.
func onRow(applies func(*urlRow) bool, judge func(*run, *urlRow)) func(*run) {
	return func(r *run) {
		for _, row := range r.rows[1:] {
			if applies(row) {
				r.judge()
				judge(r, row)
			}
		}
	}
}

// onContentRow is onRow for the pages whose content counts. It waits for the end, when a core is free.
func onContentRow(judge func(*run, *urlRow)) func(*run) {
	return func(r *run) { r.atEnd(func() { onRow(isContent, judge)(r) }) }
}

// onPage makes the logic of a check that judges each document it applies to by itself.
func onPage(applies func(*document) bool, judge func(*run, *document)) func(*run) {
	return func(r *run) {
		r.eachPage(func(d *document) {
			if applies(d) {
				r.judge()
				judge(r, d)
			}
		})
	}
}

// onContent is onPage for the pages whose content counts.
func onContent(judge func(*run, *document)) func(*run) {
	return onPage(func(d *document) bool { return d.content }, judge)
}

// onHTML is onPage for all that was read as a web page.
func onHTML(judge func(*run, *document)) func(*run) {
	return onPage(func(d *document) bool { return d.HTML }, judge)
}

func requested(row *urlRow) bool { return row.State == page.Fetched || row.State == page.Failed }

func isRequested(kind page.Kind) func(*urlRow) bool {
	return func(row *urlRow) bool { return row.Kind == kind && requested(row) }
}

// ruling is what a check makes of a URL: nothing, a fault, or why it cannot tell.
type ruling struct {
	text    string
	unknown bool
}

func faulty(format string, args ...any) ruling { return ruling{text: fmt.Sprintf(format, args...)} }

func untold(format string, args ...any) ruling {
	return ruling{text: fmt.Sprintf(format, args...), unknown: true}
}

// rule records a ruling. where continues the evidence of a fault.
func (r *run) rule(row *urlRow, as ruling, where string) {
	switch {
	case as.unknown:
		r.unchecked(row, "%s", as.text)
	case as.text != "":
		r.report(row, "%s%s", as.text, where)
	}
}
