package accesslog

import (
	"strings"
)

// given reads a line by the user's format. Values that follow the format's last are ignored.
func (p *parser) given(line string) bool {
	if p.fits(line) {
		return true
	}
	// The blank beside an empty first or last value, such as a junk request's $host, was trimmed with the line.
	return p.fits(p.join(" ", line, " ")) || p.fits(p.join(line, " ", ""))
}

func (p *parser) fits(line string) bool {
	p.entry = entry{traits: isGiven}
	line, ok := strings.CutPrefix(line, p.format.lead)
	if !ok {
		return false
	}
	for _, part := range p.format.parts {
		end := part.end(line)
		if end < 0 || part.field == fieldRequest && quotedTwice(line[:end]) || part.field != fieldOther && !p.set(part.field, p.unescape(line[:end])) {
			return false
		}
		line = line[end+len(part.until):]
	}
	return p.finish()
}

// end returns where the value at the start of s ends, or -1.
func (part part) end(s string) int {
	at := 0
	for range part.spaces {
		at += strings.IndexByte(s[at:], ' ') + 1
	}
	until := part.until
	if until == "" {
		if part.field == fieldAgent || part.field == fieldRequest {
			return len(s)
		}
		until = " "
	}
	for {
		i := indexUnescaped(s[at:], until)
		if i < 0 && part.until == "" {
			return len(s)
		} else if i < 0 {
			return -1
		}
		// Forwarded addresses and the times of several upstreams are lists.
		if at += i; until[0] != ' ' || at == 0 || s[at-1] != ',' {
			return at
		}
		at++
	}
}
