// Package weburl resolves and normalises URLs as browsers do, and matches them against patterns.
package weburl

import "strings"

// URL is an absolute http or https URL as the WHATWG standard serialises it, without credentials or
// fragment. Two URLs name the same thing exactly when they are equal strings. Values come from Parse or
// Base.Resolve; the methods rely on that form and only slice the string.
type URL string

// Scheme returns "http" or "https".
func (u URL) Scheme() string {
	return string(u[:max(strings.IndexByte(string(u), ':'), 0)])
}

// Origin returns the scheme, host and any port: "https://shop.test:8443".
func (u URL) Origin() string {
	s := string(u)
	// The scheme's slashes are before this, and no host is over by then.
	const start = len("https://")
	if len(s) < start {
		return s
	}
	if end := strings.IndexByte(s[start:], '/'); end >= 0 {
		return s[:start+end]
	}
	return s
}

// Host returns the host with its port, unless that is the scheme's default.
func (u URL) Host() string {
	origin := u.Origin()
	return origin[min(len(origin), len(u.Scheme())+len("://")):]
}

// Hostname returns the host without its port. An IPv6 address keeps its brackets.
func (u URL) Hostname() string {
	host := u.Host()
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		return host[:colon]
	}
	return host
}

// Port returns the port, or "" when it is the scheme's default.
func (u URL) Port() string {
	return strings.TrimPrefix(u.Host()[len(u.Hostname()):], ":")
}

// Target returns the path and query, as sent in a request line and matched by robots.txt.
func (u URL) Target() string {
	return string(u)[len(u.Origin()):]
}

// Path returns the path, which starts with a slash.
func (u URL) Path() string {
	path, _, _ := strings.Cut(u.Target(), "?")
	return path
}

// Query returns what follows the first question mark.
func (u URL) Query() string {
	_, query, _ := strings.Cut(string(u), "?")
	return query
}

// Directories counts the directories in the path: /a has none, /a/ and /a/b have one.
func (u URL) Directories() int {
	return max(strings.Count(u.Path(), "/")-1, 0)
}
