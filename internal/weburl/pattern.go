package weburl

import (
	"regexp"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl/wildcard"
)

// Pattern selects URLs; ParsePattern describes its forms. It is immutable, and matching takes time linear
// in the URL. The zero value matches nothing.
type Pattern struct {
	text string

	// Scheme, host and port are not compared when empty. A host with a leading dot means its subdomains.
	scheme, host, port string
	target             wildcard.Pattern
	// orTarget matches on any host. It is set when the text reads as both a domain and a file name.
	orTarget wildcard.Pattern

	regexp *regexp.Regexp
	// decoded is set when the regexp names characters that a URL only holds escaped.
	decoded bool
}

// String returns the pattern as it was given.
func (p Pattern) String() string { return p.text }

// Match reports whether the pattern selects u.
func (p Pattern) Match(u URL) bool {
	var buf [typicalLength]byte
	return p.match(u, wildcard.AppendTarget(buf[:0], u.Target()))
}

// MatchAny returns the first of the patterns that selects u.
func MatchAny(patterns []Pattern, u URL) (Pattern, bool) {
	if len(patterns) == 0 {
		return Pattern{}, false
	}
	var buf [typicalLength]byte
	target := wildcard.AppendTarget(buf[:0], u.Target())
	for i := range patterns {
		if patterns[i].match(u, target) {
			return patterns[i], true
		}
	}
	return Pattern{}, false
}

func (p Pattern) match(u URL, target []byte) bool {
	if p.regexp != nil {
		return p.regexp.MatchString(string(u)) || p.decoded && p.regexp.MatchString(unescape(u.readableHost(), false))
	}
	return p.target.Match(target) && p.matchOrigin(u) || p.orTarget.Match(target)
}

func (p Pattern) matchOrigin(u URL) bool {
	if p.host == "" {
		return true
	}
	host := u.Hostname()
	return (host == p.host || p.host[0] == '.' && strings.HasSuffix(host, p.host)) &&
		(p.scheme == "" || p.scheme == u.Scheme()) && (p.port == "" || p.port == u.effectivePort())
}

func (u URL) effectivePort() string {
	if port := u.Port(); port != "" {
		return port
	}
	return defaultPort(u.Scheme())
}
