// Package wildcard matches text against patterns whose only operator is "*". It serves robots.txt rules
// and the user's URL patterns, so that the two cannot disagree.
package wildcard

import (
	"bytes"
	"strings"
)

// Pattern is a compiled pattern. It is immutable. The zero value matches nothing.
type Pattern struct {
	// parts holds the literal text around the stars. Only the first and the last may be empty.
	parts [][]byte
}

// Whole compiles a pattern that must match all of a text, byte for byte.
func Whole(pattern string) Pattern {
	return compile(pattern, func(part string) []byte { return []byte(part) })
}

// Path compiles a pattern in robots.txt syntax (RFC 9309 section 2.2.3): a prefix, unless it ends in "$".
// Match it against the output of AppendTarget.
func Path(pattern string) Pattern {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	if !anchored {
		pattern += "*"
	}
	return compile(pattern, func(part string) []byte { return AppendTarget(nil, part) })
}

func compile(pattern string, literal func(string) []byte) Pattern {
	texts := strings.Split(pattern, "*")
	parts := make([][]byte, 0, len(texts))
	for i, text := range texts {
		if text != "" || i == 0 || i == len(texts)-1 {
			parts = append(parts, literal(text))
		}
	}
	return Pattern{parts}
}

// Prefix returns the text that every match starts with.
func (p Pattern) Prefix() string {
	if len(p.parts) == 0 {
		return ""
	}
	return string(p.parts[0])
}

// Match reports whether text fits the pattern. Taking each literal at its first occurrence leaves the most
// room for the rest, so one pass decides and nothing backtracks.
func (p Pattern) Match(text []byte) bool {
	if len(p.parts) == 0 {
		return false
	}
	text, ok := bytes.CutPrefix(text, p.parts[0])
	last := len(p.parts) - 1
	if !ok || last == 0 {
		return ok && len(text) == 0
	}
	for _, part := range p.parts[1:last] {
		if _, text, ok = bytes.Cut(text, part); !ok {
			return false
		}
	}
	return bytes.HasSuffix(text, p.parts[last])
}
