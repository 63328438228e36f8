package weburl

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/weburl/wildcard"
)

// ParamPattern matches parameter names without regard to case; "*" stands for any run of characters.
// It is immutable. The zero value matches nothing.
type ParamPattern struct {
	name     string
	compiled wildcard.Pattern
}

// ParseParamPattern reads a name like "utm_*". The punctuation copied along from a URL, as in "?ref=" or
// ";jsessionid=", is ignored.
func ParseParamPattern(s string) (ParamPattern, error) {
	name, value, _ := strings.Cut(strings.TrimLeft(strings.TrimSpace(s), "?&;"), "=")
	name = strings.TrimSpace(name)
	switch {
	case name == "":
		return ParamPattern{}, errors.New("the parameter name is empty; give one like sessionid or utm_*")
	case strings.Contains(name, "?") || strings.HasPrefix(name, "/"):
		return ParamPattern{}, fmt.Errorf("%s is part of a URL; give only the parameter's name, like sessionid", quote(s))
	case strings.ContainsAny(name, ",&;"):
		return ParamPattern{}, fmt.Errorf("%s names several parameters; give each one separately", quote(name))
	case value != "" && value != "*":
		return ParamPattern{}, fmt.Errorf("parameters are matched by name, whatever their value; write just %s", quote(name))
	}
	return ParamPattern{name, wildcard.Whole(string(appendLower(nil, appendUnescaped(nil, name, true))))}, nil
}

// Match reports whether a decoded name, as Params yields it, fits the pattern.
func (p ParamPattern) Match(name string) bool {
	var buf [typicalLength]byte
	return p.compiled.Match(appendLower(buf[:0], []byte(name)))
}

// String returns the name as it was given, without punctuation.
func (p ParamPattern) String() string { return p.name }

func (p param) matchAny(patterns []ParamPattern) (ParamPattern, bool) {
	var decoded, lower [typicalLength]byte
	name := appendLower(lower[:0], appendUnescaped(decoded[:0], p.name, p.inQuery))
	for _, pattern := range patterns {
		if pattern.compiled.Match(name) {
			return pattern, true
		}
	}
	return ParamPattern{}, false
}

// appendLower appends text in lower case. Bytes that are not UTF-8 stay as they are.
func appendLower(dst, text []byte) []byte {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError {
			dst = append(dst, text[:size]...)
		} else {
			dst = utf8.AppendRune(dst, unicode.ToLower(r))
		}
		text = text[size:]
	}
	return dst
}
