package accesslog

import (
	"strings"
	"time"
)

// parser turns lines into records. It tells each line's format by its start, so a log may change format midway.
type parser struct {
	format *Format
	// columns come from the last "#Fields:" line.
	columns    []field
	cloudFront bool
	clock      clock
	// arena holds the strings that are not part of the line as it stands.
	arena strings.Builder
	entry
}

// entry is what has been found in the current line.
type entry struct {
	Record
	forwardedFor, query, date, timeOfDay     string
	hasRequest, hasTime, hasStatus, hasBytes bool
	// whole says that the target came with its query. nginx's $args is the query after rewriting.
	whole   bool
	numbers numbers
	traits  trait
}

func (p *parser) parse(b *batch) {
	b.records, b.numbers, b.samples = b.records[:0], b.numbers[:0], b.samples[:0]
	b.lines, b.skipped, b.traits = 0, 0, 0
	p.setColumns(b.header)
	end := "\n"
	if !strings.Contains(b.text, end) {
		end = "\r"
	}
	for text := b.text; text != ""; {
		var line string
		line, text, _ = strings.Cut(text, end)
		b.lines++
		line = trimLine(line)
		switch {
		case line == "":
		case line[0] == '#':
			if strings.HasPrefix(line, fieldsDirective) {
				p.setColumns(line)
			}
		case len(line) <= maxLine && p.line(line):
			p.keep(b)
		default:
			if b.skipped++; len(b.samples) < maxSamples {
				b.samples = append(b.samples, Sample{Line: b.lines, Text: sampleText(line)})
			}
		}
	}
}

// trimLine also removes the zeros that a crash leaves, and the marks of files that were joined.
func trimLine(line string) string {
	line = strings.TrimPrefix(line, byteOrderMark)
	for line != "" && line[0] <= ' ' {
		line = line[1:]
	}
	for line != "" && line[len(line)-1] <= ' ' {
		line = line[:len(line)-1]
	}
	return line
}

func (p *parser) line(line string) bool {
	p.entry = entry{}
	switch {
	case p.format != nil:
		return p.given(line)
	case strings.HasPrefix(line, `{"log":"`):
		return p.docker(line)
	case line[0] == '{':
		return p.json(line) && p.finish()
	case p.columns != nil && p.w3c(line, p.columns, p.cloudFront) && p.finish():
		return true
	}
	// The first reader that takes a line has it, so the commonest come first.
	for _, read := range [...]func(*parser, string) bool{
		(*parser).combined, (*parser).alb, (*parser).bareCloudFront, (*parser).prefixedJSON,
	} {
		if p.entry = (entry{}); read(p, line) && p.finish() {
			return true
		}
	}
	return false
}

// finish puts together what a line gave in parts, and reports whether it is a request.
func (p *parser) finish() bool {
	if p.date != "" && !p.hasTime {
		p.Time, p.hasTime = p.clock.iso(p.date, p.timeOfDay)
	}
	if !p.hasTime || !p.hasRequest {
		return false
	}
	if query := strings.TrimPrefix(p.query, "?"); query != "" && p.Target != "" && !p.whole && !strings.Contains(p.Target, "?") {
		p.Target = p.join(p.Target, "?", query)
	}
	if !p.hasBytes {
		p.Bytes = -1
	}
	p.chooseClient()
	return true
}

func (p *parser) keep(b *batch) {
	if p.Timed {
		p.traits |= withDuration
	} else if n := p.numbers.count; n > 0 && n <= maxNumbers {
		p.numbers.record = len(b.records)
		b.numbers = append(b.numbers, p.numbers)
	}
	b.traits |= p.traits
	b.records = append(b.records, p.Record)
}

func (p *parser) setDuration(value string, unit time.Duration) {
	if d, ok := parseDuration(value, unit); ok {
		p.Duration, p.Timed = d, true
	}
}
