package accesslog

import (
	"net/http"
	"strings"
)

// setRequest reads a request line. Whatever a client sent, the server spent a request on it.
func (p *parser) setRequest(line string) {
	p.hasRequest = true
	method, target, _ := strings.Cut(line, " ")
	if !isMethod(method) {
		return
	}
	if i := strings.LastIndexByte(target, ' '); i >= 0 && strings.HasPrefix(target[i+1:], "HTTP/") {
		target = target[:i]
	}
	p.Method = method
	if p.setTarget(target); p.Target == "" {
		p.Method = ""
	}
}

// quotedTwice tells a request line, still escaped, from a log that became a cell of a CSV file. That doubles
// each quote, so the request would pass for junk and the user agent would be lost.
func quotedTwice(request string) bool {
	return len(request) > 2 && request[0] == '"' && request[len(request)-1] == '"'
}

func isMethod(s string) bool {
	for i := range len(s) {
		if (s[i] < 'A' || s[i] > 'Z') && s[i] != '-' && s[i] != '_' {
			return false
		}
	}
	return len(s) > 1 && len(s) <= 20
}

// setTarget splits the absolute form (RFC 9112 §3.2.2) into host and target.
func (p *parser) setTarget(s string) {
	p.hasRequest = true
	if s != "" && s[0] == '/' || s == "*" || p.Method == http.MethodConnect {
		p.Target = s
		return
	}
	scheme, rest, ok := strings.Cut(s, "://")
	if !ok || len(scheme) > len("https") {
		return
	}
	end := strings.IndexAny(rest, "/?")
	if end < 0 {
		end = len(rest)
	}
	// A logged host says which site answered. This one is only what the client claims.
	if p.Host == "" {
		p.setHost(rest[strings.LastIndexByte(rest[:end], '@')+1 : end])
	}
	if p.Target = rest[end:]; !strings.HasPrefix(p.Target, "/") {
		p.Target = p.join("/", p.Target, "")
	}
}

// setStatus takes "-" and 000, which stand for a connection that was lost, as 0.
func (p *parser) setStatus(s string) bool {
	n, ok := number(s)
	if ok && n <= 999 {
		p.Status = int(n)
		return true
	}
	return s == "-"
}

func (p *parser) setBytes(s string) (ok bool) {
	p.Bytes, ok = number(s)
	p.hasBytes = ok || s == "-"
	return p.hasBytes
}
