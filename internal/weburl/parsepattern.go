package weburl

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/crawlgauge/crawlgauge/internal/weburl/wildcard"
)

// fileEnding matches .pdf and .tar.gz, but not .well-known.
var fileEnding = regexp.MustCompile(`^(?:\.[[:alnum:]]{1,5}){1,2}$`)

// ParsePattern reads one of these forms:
//
//	/cart, /*?sort=, *.pdf$    path and query on any host, in robots.txt syntax
//	blog.example.com           that host, on any scheme and port unless a port is given
//	*.example.com              its subdomains, www included, but not example.com itself
//	example.com/blog           either of those, then a path in robots.txt syntax
//	https://example.com/blog   the same on exactly that scheme and port
//	re:\.php\?id=\d+           a regular expression, found anywhere in the whole URL
//
// Spaces and non-ASCII characters match their escapes.
func ParsePattern(s string) (Pattern, error) {
	s = strings.TrimSpace(s)
	switch {
	case s == "" || s == "re:":
		return Pattern{}, errors.New("the pattern is empty; give a path like /cart, a host or re:EXPRESSION")
	case strings.HasPrefix(s, "re:"):
		return parseRegexp(s)
	case strings.Contains(s, "#"):
		return Pattern{}, fmt.Errorf("pattern %s has a fragment, which is never part of a crawled URL; remove it from the # on", quote(s))
	case s[0] == '?' || s[0] == '&':
		return Pattern{}, fmt.Errorf("pattern %s has no path; write %s to match it on every page", quote(s), quote("/*"+s))
	case s[0] == '^':
		return Pattern{}, fmt.Errorf("pattern %s looks like a regular expression; start it with re: to match the whole URL", quote(s))
	case s[0] == '/':
		return Pattern{text: s, target: wildcard.Path(s)}, nil
	case s[0] == '*':
		return parseStar(s), nil
	}
	return parsePrefix(s)
}

func parseRegexp(s string) (Pattern, error) {
	source := s[len("re:"):]
	re, err := regexp.Compile(source)
	if err != nil {
		cause := "it cannot be read"
		if fault, ok := errors.AsType[*syntax.Error](err); ok {
			cause = fault.Code.String()
		}
		return Pattern{}, fmt.Errorf("pattern %s is not a regular expression: %s; use RE2 syntax, which has no lookaround or backreferences", quote(s), cause)
	}
	return Pattern{text: s, regexp: re, decoded: strings.Contains(source, " ") || !isASCII([]byte(source))}, nil
}

// parseStar tells "*.example.com" from "*.min.js" by whether it ends in a top-level domain.
func parseStar(s string) Pattern {
	path := Pattern{text: s, target: wildcard.Path(s)}
	if !strings.HasPrefix(s, "*.") {
		return path
	}
	p, err := parsePrefix(s)
	if err != nil {
		return path
	}
	switch p.host[strings.LastIndexByte(p.host, '.')+1:] {
	case "map", "md", "mov", "pl", "py", "rs", "sh", "zip": // file extensions as well
		p.orTarget = path.target
	}
	return p
}

// parsePrefix reads [scheme://][*.]host[:port][/path].
func parsePrefix(s string) (Pattern, error) {
	p, rest := Pattern{text: s}, s
	if name, after := cutScheme([]byte(s)); name != nil && strings.HasPrefix(string(after), "//") {
		if p.scheme, rest = webScheme(name), string(after[2:]); p.scheme == "" {
			return Pattern{}, fmt.Errorf("pattern %s: %w", quote(s), ErrScheme)
		}
	}
	authority, target := rest, ""
	if end := strings.IndexAny(rest, "/?$"); end >= 0 {
		authority, target = rest[:end], strings.TrimPrefix(rest[end:], "/")
	}
	if strings.Contains(authority, "@") {
		return Pattern{}, fmt.Errorf("pattern %s has credentials, which are never part of a crawled URL; remove them", quote(s))
	}
	p.target = wildcard.Path("/" + target)
	if err := p.setAuthority(authority); err != nil {
		if p.scheme != "" {
			return Pattern{}, fmt.Errorf("pattern %s: %w", quote(s), err)
		}
		if ending := strings.TrimSuffix(s, "$"); fileEnding.MatchString(ending) {
			return Pattern{}, fmt.Errorf("pattern %s looks like a file ending; write %s for URLs that end so, or %s for those that contain it",
				quote(s), quote("*"+ending+"$"), quote("*"+ending))
		}
		return Pattern{}, fmt.Errorf("pattern %s is neither a path nor a known kind of host; write %s for paths that start so, "+
			"%s for paths that contain it, or put http:// or https:// before a host", quote(s), quote("/"+s), quote("*"+s))
	}
	return p, nil
}

func (p *Pattern) setAuthority(authority string) error {
	if strings.Contains(authority, `\`) {
		return errors.New("the host has a backslash; write paths with /, and a regular expression as re:EXPRESSION")
	}
	authority, subdomains := strings.CutPrefix(authority, "*.")
	// After a whole host, as in "example.com*", a star says nothing more.
	authority, starred := strings.CutSuffix(authority, "*")
	scheme := p.scheme
	if scheme == "" {
		scheme = "http"
	}
	u, err := Parse(scheme + "://" + authority + "/")
	if err != nil {
		return err
	}
	p.host = u.Hostname()
	_, isAddr := u.Addr()
	hasPort := strings.LastIndexByte(authority, ':') > strings.LastIndexByte(authority, ']') && !strings.HasSuffix(authority, ":")
	whole := !isAddr && knownDomain(p.host) || isAddr && !u.isShorthandIPv4(authority)
	switch {
	case strings.Contains(p.host, "*") || starred && !whole && !hasPort:
		return errors.New("a host may only have a * as its first label; write it like *.example.com, or use re:EXPRESSION")
	case !plausibleHost(p.host):
		return errHost
	case p.scheme != "" || hasPort:
		p.port = u.effectivePort()
	case !whole:
		return errHost
	}
	if subdomains {
		p.host = "." + p.host
	}
	return nil
}

// knownDomain reports whether host is localhost or lies under a public or customary top-level domain.
func knownDomain(host string) bool {
	dot := strings.LastIndexByte(host, '.')
	if dot < 0 {
		return host == "localhost"
	}
	switch host[dot+1:] {
	case "test", "example", "invalid", "localhost", "local", "localdomain", "internal", "intranet", "lan", "home", "corp":
		return true
	}
	suffix, icann := publicsuffix.PublicSuffix(host)
	return icann || strings.Contains(suffix, ".")
}
