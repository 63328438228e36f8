package accesslog

import "strings"

// maxDepth is that of Caddy's request.headers, with room for a shipper's wrapping.
const maxDepth = 8

// json reads a line as one object. It is more forgiving than a JSON library, because nginx without
// escape=json writes \x22, and a bare dash for a missing number.
func (p *parser) json(line string) bool {
	p.traits |= isJSON
	rest, ok := p.object(line[1:], true, 1)
	if p.traits&(isCaddy|isHypernode) != 0 {
		p.traits &^= isJSON
	}
	return ok && p.hasStatus && (rest == "" || rest == ",")
}

func (p *parser) prefixedJSON(line string) bool {
	i := strings.Index(line, ` {"`)
	return i >= 0 && p.json(line[i+1:])
}

// docker reads the line that Docker's json-file driver has wrapped.
func (p *parser) docker(line string) bool {
	inner, _, ok := quoted(line[len(`{"log":"`):])
	if inner = trimLine(p.unescape(inner)); !ok || inner == "" || strings.HasPrefix(inner, `{"log":"`) {
		return false
	}
	ok = p.line(inner)
	p.traits |= withPrefix
	return ok
}

// object takes what follows "{", and returns what follows "}". Its values are stored if wanted.
func (p *parser) object(s string, wanted bool, depth int) (rest string, ok bool) {
	for {
		if s = skipSeparators(s); s == "" || s[0] != '"' {
			return strings.CutPrefix(s, "}")
		}
		var key string
		if key, s, ok = quoted(s[1:]); !ok {
			return "", false
		}
		if s, ok = strings.CutPrefix(skipSeparators(s), ":"); !ok {
			return "", false
		}
		if !wanted {
			key = ""
		}
		if s, ok = p.value(key, skipSeparators(s), depth); !ok {
			return "", false
		}
	}
}

func (p *parser) value(key, s string, depth int) (rest string, ok bool) {
	if s == "" || depth > maxDepth {
		return "", false
	}
	var text string
	switch s[0] {
	case '{':
		if key == "headers" {
			p.traits |= isCaddy
		}
		return p.object(s[1:], describesRequest(key), depth+1)
	case '[':
		// Caddy gives each header as a list, of which the first counts.
		for s, ok = skipSeparators(s[1:]), true; ok && !strings.HasPrefix(s, "]"); s, key = skipSeparators(s), "" {
			s, ok = p.value(key, s, depth+1)
		}
		return strings.TrimPrefix(s, "]"), ok
	case '"':
		text, rest, ok = quoted(s[1:])
	default:
		end := 0
		for end < len(s) && s[end] != ',' && s[end] != '}' && s[end] != ']' && s[end] != ' ' {
			end++
		}
		if text, rest, ok = s[:end], s[end:], end > 0 || s[0] == ',' || s[0] == '}' && key != ""; text == "null" {
			text = ""
		}
	}
	if key == "handler" {
		p.traits |= isHypernode
	}
	if f := fieldNamed(key); f != fieldOther {
		if f == fieldStatus || f == fieldBody || f == fieldSent {
			text = strings.TrimSuffix(text, ".0") // as pandas writes a column that has gaps
		}
		p.set(f, p.unescape(text))
	}
	return rest, ok
}

// describesRequest tells the nested objects to read from those, such as "upstream" or "tls", whose keys
// sound the same and mean something else.
func describesRequest(key string) bool {
	switch key {
	case "request", "headers", "response", "http", "nginx", "access", "@fields", "fields":
		return true
	}
	return false
}

func skipSeparators(s string) string {
	for s != "" && (s[0] == ' ' || s[0] == ',' || s[0] == '\t') {
		s = s[1:]
	}
	return s
}
