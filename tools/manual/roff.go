package main

import (
	"fmt"
	"strings"
	"unicode"
)

// roff is a page in the language of man(7).
type roff struct{ strings.Builder }

// escape makes text safe at the start of a line or in a quoted argument. Hyphens, quotes and accents
// are spelled so that they can be copied into a shell.
func escape(text string) string {
	var b strings.Builder
	if strings.HasPrefix(text, ".") {
		b.WriteString(`\&`)
	}
	names := map[rune]string{'\\': `\e`, '-': `\-`, '\'': `\(aq`, '"': `\(dq`, '`': `\(ga`, '^': `\(ha`, '~': `\(ti`}
	for _, r := range text {
		switch name, special := names[r]; {
		case special:
			b.WriteString(name)
		case r > unicode.MaxASCII:
			fmt.Fprintf(&b, `\[u%04X]`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func bold(text string) string   { return `\fB` + escape(text) + `\fR` }
func italic(text string) string { return `\fI` + escape(text) + `\fR` }

// lines writes lines that are roff already.
func (r *roff) lines(lines ...string) {
	for _, line := range lines {
		r.WriteString(line + "\n")
	}
}

func (r *roff) section(title string)    { r.lines(`.SH "` + escape(title) + `"`) }
func (r *roff) subsection(title string) { r.lines(`.SS "` + escape(title) + `"`) }

// prose writes paragraphs that blank lines part. An indented line stays on its own.
func (r *roff) prose(text string) {
	for paragraph := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		r.lines(".PP")
		for line := range strings.SplitSeq(paragraph, "\n") {
			r.lines(escape(line))
		}
	}
}

// example writes commands line by line.
func (r *roff) example(text string) {
	if text == "" {
		return
	}
	r.lines(".PP", ".RS 2", ".EX")
	for line := range strings.SplitSeq(text, "\n") {
		r.lines(escape(strings.TrimPrefix(line, "  ")))
	}
	r.lines(".EE", ".RE")
}

// item writes a term, which is roff already, and its meaning.
func (r *roff) item(term, meaning string) { r.lines(".TP", term, escape(meaning)) }
