package weburl

import (
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
)

// WithOrigin returns the same path and query on another origin. host is as ParseHost or Host returns it.
func (u URL) WithOrigin(scheme, host string) URL {
	return URL(scheme + "://" + strings.TrimSuffix(host, ":"+defaultPort(scheme)) + u.Target())
}

// Twin returns the URL with "www." added to or removed from its host. IP addresses and single-label hosts
// have no twin, and so neither has www.localhost: the twin of a twin is always the URL itself.
func (u URL) Twin() (URL, bool) {
	name, hasWWW := strings.CutPrefix(u.Hostname(), "www.")
	if _, isAddr := u.Addr(); isAddr || !strings.Contains(strings.Trim(name, "."), ".") ||
		strings.HasPrefix(name, "www.") {
		return "", false
	}
	if hasWWW {
		return u.WithOrigin(u.Scheme(), u.Host()[len("www."):]), true
	}
	return u.WithOrigin(u.Scheme(), "www."+u.Host()), true
}

// Addr returns the host as an IP address, if it is written as one.
func (u URL) Addr() (netip.Addr, bool) {
	host := u.Hostname()
	if host == "" || isLetter(host[len(host)-1]) {
		return netip.Addr{}, false
	}
	addr, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return addr, err == nil
}

// ParseHost reads a host with an optional port, typed alone or pasted as a URL, and returns it as Host
// does: lower case, in Punycode, an IPv6 address in brackets. Ports 80 and 443 are dropped, as Host drops
// them, unless a URL's scheme makes them unusual.
func ParseHost(s string) (string, error) {
	s = strings.TrimSpace(s)
	if s == "" {
		return "", errors.New("the host is empty; give one like example.com")
	}
	scheme, rest := cutScheme([]byte(s))
	raw, hasScheme := s, scheme != nil && strings.HasPrefix(string(rest), "//")
	if addr, err := netip.ParseAddr(s); err == nil && addr.Is6() {
		raw = "[" + s + "]"
	}
	if !hasScheme {
		if strings.HasPrefix(s, "/") && !strings.HasPrefix(s, "//") {
			return "", fmt.Errorf("%s is a path; give a host like example.com", quote(s))
		}
		raw = "http://" + raw
	}
	u, err := Parse(raw)
	if err != nil {
		return "", fmt.Errorf("cannot read %s as a host: %w", quote(s), err)
	}
	if webScheme([]byte(u.Hostname())) != "" {
		return "", fmt.Errorf("%s has a mistyped scheme; give just the host, like example.com", quote(s))
	}
	if !plausibleHost(u.Hostname()) || !hasScheme && u.isShorthandIPv4(s) {
		return "", fmt.Errorf("%s is not a host name; give one whole host at a time, like cdn.example.com", quote(s))
	}
	if !hasScheme {
		return strings.TrimSuffix(u.Host(), ":443"), nil
	}
	return u.Host(), nil
}

// plausibleHost refuses what the standard allows in a host but DNS does not: "*", commas, empty labels.
func plausibleHost(host string) bool {
	if strings.HasPrefix(host, "[") {
		return true
	}
	return !strings.Contains("."+host, "..") &&
		!strings.ContainsFunc(host, func(r rune) bool { return classes[byte(r)]&hostChar == 0 })
}

// isShorthandIPv4 reports whether the host became an IPv4 address that typed does not spell out. The
// standard reads "2024" and "192.168.1" as addresses, but people mean a directory or have made a slip.
func (u URL) isShorthandIPv4(typed string) bool {
	addr, ok := u.Addr()
	return ok && addr.Is4() && !strings.Contains(typed, u.Hostname())
}

// quote cites the user's input in an error, without any credentials and cut to fit a line.
func quote(s string) string {
	const maxQuoted = 100
	if at := strings.LastIndexByte(s, '@'); at >= 0 {
		s = "…" + s[at:]
	}
	if len(s) > maxQuoted {
		s = strings.ToValidUTF8(s[:maxQuoted], "") + "…"
	}
	return strconv.Quote(s)
}
