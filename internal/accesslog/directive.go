package accesslog

import (
	"regexp"
	"strings"
)

var (
	// directive matches what precedes the format in a server's configuration.
	directive = regexp.MustCompile(`^(?:log_format\s+\S+(?:\s+escape=\w+)?|(?i:LogFormat|CustomLog\s+(?:"[^"]*"|\S+)))\s+`)
	// piece matches one quoted string, with the comments and continued lines that follow it.
	piece = regexp.MustCompile(`^(?s:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)")(?:\s|\\\r?\n|#.*)*`)
	// ending matches nginx's semicolon or Apache's nickname.
	ending = regexp.MustCompile(`^(?:;\s*(?:#.*)?|[\w-]*)$`)
)

// unwrap returns the format within a directive or quotes. nginx joins several strings.
func unwrap(text string) string {
	bare := directive.ReplaceAllString(text, "")
	wrapped := len(bare) < len(text)
	bare = strings.NewReplacer("\\\r\n", "", "\\\n", "").Replace(bare)
	var joined strings.Builder
	rest, pieces := bare, 0
	for m := piece.FindStringSubmatch(rest); m != nil; m = piece.FindStringSubmatch(rest) {
		joined.WriteString(m[1] + m[2])
		rest, pieces = rest[len(m[0]):], pieces+1
	}
	// "$time_local" "$request" is a format whose values are all quoted, not two strings.
	if pieces == 0 || !ending.MatchString(rest) || pieces > 1 && !wrapped && bare[0] == '"' {
		return bare
	}
	return joined.String()
}
