package codescan

import (
	"bytes"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
)

// Script searches a handler or a script that stands in a page.
func Script(source []byte, found Found) { scanScript(source, true, found) }

// ScriptFile searches a script file. Apart from imports, its relative paths are relative to whichever page loads
// it, so they are left out.
func ScriptFile(source []byte, found Found) { scanScript(source, false, found) }

// tokens are the last few before the one being read, the latest first.
type tokens [4][]byte

func (t *tokens) push(token []byte) { *t = tokens{token, t[0], t[1], t[2]} }

func scanScript(s []byte, relative bool, found Found) {
	var before tokens
	var u unescaper
	for s = skipSpace(s); len(s) > 0; s = skipSpace(s) {
		token, rest := s[:1], s[1:]
		switch c := s[0]; {
		case bytes.HasPrefix(s, []byte("//")):
			s = after(s, "\n")
			continue
		case bytes.HasPrefix(s, []byte("/*")):
			s = after(s[2:], "*/")
			continue
		case c == '/' && startsExpression(before[0]):
			token, rest = []byte(")"), afterRegexp(s) // like a ")", it ends an expression
		case c == '"' || c == '\'' || c == '`':
			var inside []byte
			inside, rest = cutString(s)
			token = s[:len(s)-len(rest)]
			text := u.decode(inside, scriptEscape)
			guess(text, before.hint(skipSpace(rest)), relative, found)
			scanMarkup(text, relative, found)
		case isWord(c):
			token, rest = cutWord(s)
		case c == '=' || c == '!' || c == '+':
			rest = bytes.TrimLeft(rest, "=")
			token = s[:len(s)-len(rest)]
		}
		before.push(token)
		s = rest
	}
}

// startsExpression reports whether a slash after this token opens a regular expression instead of dividing.
func startsExpression(token []byte) bool {
	switch string(token) {
	case "", "return", "typeof", "case", "in", "of", "void", "else":
		return true
	default:
		return !isWord(token[0]) && bytes.IndexByte([]byte(")]<\"'`"), token[0]) < 0
	}
}

func afterRegexp(s []byte) []byte {
	inClass := false
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '\n' || c == '/' && !inClass:
			return s[i+1:]
		}
	}
	return nil
}

// hint reads the code before and after a string.
func (t *tokens) hint(next []byte) hint {
	for _, joined := range [...]string{"+", "==", "!=", ".concat("} {
		if bytes.HasPrefix(next, []byte(joined)) {
			return notURL
		}
	}
	switch string(t[0]) {
	case "+", "+=", "==", "===", "!=", "!==", "case":
		return notURL
	case "import", "from":
		return module
	case "(":
		return t.callHint()
	case "=":
		if string(t[1]) == "location" || string(t[1]) == "href" && string(t[2]) == "." {
			return usedURL
		}
		return nameHint(t[1])
	case ":":
		return nameHint(bytes.Trim(t[1], `"'`))
	default:
		return noHint
	}
}

// callHint judges the first argument of a call.
func (t *tokens) callHint() hint {
	switch object := string(t[3]); string(t[1]) {
	case "import":
		return module
	case "fetch":
		return usedURL
	case "open": // XMLHttpRequest's takes a method first
		if object == "window" {
			return usedURL
		}
		return noHint
	case "assign", "replace":
		if object == "location" {
			return usedURL
		}
		return notURL
	case "split", "join", "concat", "indexOf", "lastIndexOf", "includes", "startsWith", "endsWith", "match", "test",
		"search", "replaceAll", "RegExp", "require":
		return notURL
	case "post", "put", "patch", "delete", "sendBeacon": // not for a GET
		return notURL
	default:
		return noHint
	}
}

// nameHint judges a value by the variable, property or key that holds it.
func nameHint(name []byte) hint {
	if len(name) > 0 && (name[0] == '@' || string(name) == "$schema" || string(name) == "$ref") {
		return notURL // JSON-LD and JSON Schema name things with URLs
	}
	for _, ending := range [...]string{"url", "uri", "href", "src", "link"} {
		if len(name) >= len(ending) && hs.EqualFold(name[len(name)-len(ending):], ending) {
			return namedURL
		}
	}
	return noHint
}

// scanMarkup searches a string for the HTML that a script will insert.
func scanMarkup(text []byte, relative bool, found Found) {
	if bytes.IndexByte(text, '<') < 0 {
		return
	}
	var s hs.Scanner
	s.Reset(text)
	for kind := s.Next(); kind != hs.EOF; kind = s.Next() {
		for _, a := range [...]hs.Attr{hs.AttrHref, hs.AttrSrc} {
			if kind == hs.StartTag && s.Has(a) {
				guess(hs.AppendValue(nil, s.Attr(a)), namedURL, relative, found)
			}
		}
	}
}
