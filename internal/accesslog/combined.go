package accesslog

import (
	"strings"
	"time"
)

// combined reads the common and combined formats, with whatever stands before and after them.
func (p *parser) combined(line string) bool {
	head, rest, ok := p.cutTime(line)
	if !ok {
		return false
	}
	// Some put the host or the duration between the time and the request.
	between, rest, _ := strings.Cut(rest, `"`)
	end := indexUnescaped(rest, `" `)
	if end < 0 || quotedTwice(rest[:end]) {
		return false
	}
	request := rest[:end]
	status, rest, _ := word(rest[end+1:])
	size, rest, _ := word(rest)
	if !p.setStatus(status) || !p.setBytes(size) {
		return false
	}
	p.traits = isCommon
	if strings.HasPrefix(rest, ` "`) {
		if rest, ok = p.refererAndAgent(rest); !ok {
			return false
		}
	}
	p.head(head)
	if !p.extras(between) || !p.extras(rest) {
		return false
	}
	if p.Host != "" {
		p.traits |= withHost
	}
	p.setRequest(p.unescape(request))
	return true
}

// cutTime finds the time in brackets, past any others such as syslog's "nginx[12]:".
func (p *parser) cutTime(line string) (head, rest string, ok bool) {
	const longest = len("2006-01-02T15:04:05.999999999 -07:00]")
	for at := 0; ; {
		i := strings.IndexByte(line[at:], '[')
		if i < 0 {
			return "", "", false
		}
		at += i + 1
		if end := strings.IndexByte(line[at:min(at+longest, len(line))], ']'); end > 0 {
			if p.Time, p.hasTime = p.clock.any(line[at : at+end]); p.hasTime {
				return line[:at-1], line[at+end+1:], true
			}
		}
	}
}

func (p *parser) refererAndAgent(s string) (rest string, ok bool) {
	if _, rest, ok = quoted(s[2:]); !ok || !strings.HasPrefix(rest, ` "`) {
		return rest, ok
	}
	agent, rest := rest[2:], ""
	// Under nginx's escape=none a user agent may hold bare quotes.
	if end := indexUnescaped(agent, `" `); end >= 0 {
		agent, rest = agent[:end], agent[end+1:]
	} else if agent, ok = strings.CutSuffix(agent, `"`); !ok {
		return "", false
	}
	p.UserAgent, p.traits = present(p.unescape(agent)), isCombined
	return rest, true
}

// head reads what precedes the time: [prefix] [virtual host] [forwarded addresses] client identity user.
func (p *parser) head(s string) {
	if client, ok := strings.CutSuffix(s, " - - "); ok && strings.IndexByte(client, ' ') < 0 {
		p.Client = client
		return
	}
	s = p.withoutPrefix(strings.TrimRight(s, " "))
	// The identity is nearly always a dash, and the user's name may hold spaces.
	if i := strings.LastIndex(s, " - "); i >= 0 {
		s = s[:i]
	} else {
		s, _ = cutLastWord(s)
		var identity string
		if s, identity = cutLastWord(s); isHostName(identity) {
			p.setHost(identity) // lighttpd
		}
	}
	s = strings.TrimRight(s, " -")
	first, rest, several := strings.Cut(s, " ")
	if addr, bare := address(first); several && !strings.HasSuffix(first, ",") && (!addr.IsValid() || bare != first && !addr.Is6()) {
		p.setHost(first)
		s = rest
	}
	before, last := cutLastWord(s)
	if addr, _ := address(before); addr.IsValid() && isHostName(last) && p.Host == "" {
		p.setHost(last) // "%h %v"
		before, last = "", before
	} else if inner, ok := strings.CutSuffix(s, ")"); ok {
		last, before, _ = strings.Cut(inner, " (") // "%h (%{X-Forwarded-For}i)"
	}
	p.forwardedFor, p.Client = before, last
}

// withoutPrefix removes what syslog ("nginx[12]: "), Compose ("web-1  | ") and Kubernetes ("stdout F ") add.
func (p *parser) withoutPrefix(s string) string {
	for _, end := range [...]string{": ", "| ", " stdout F "} {
		// An IPv6 address whose last part is masked ends in "::".
		if i := strings.Index(s, end); i > 0 && s[i-1] != ':' {
			s = s[i+len(end):]
			p.traits |= withPrefix
		}
	}
	// docker logs --timestamps
	if first, rest, ok := strings.Cut(s, " "); ok && len(first) > 19 && first[10] == 'T' && first[13] == ':' {
		p.traits |= withPrefix
		return rest
	}
	return s
}

func cutLastWord(s string) (before, last string) {
	i := strings.LastIndexByte(s, ' ')
	return s[:max(i, 0)], s[i+1:]
}

// extras reads the values that sites add to the format, by their looks. It fails on a quote that is not closed.
func (p *parser) extras(s string) bool {
	for s != "" && s != " " {
		value, rest, ok := word(s)
		if !ok {
			return false
		}
		p.extra(value)
		s = rest
	}
	return true
}

func (p *parser) extra(s string) {
	if n, ok := number(s); ok {
		p.numbers.add(n)
		return
	}
	switch {
	case len(s) < 2:
	case isSeconds(s), isDigit(s[0]) && strings.HasSuffix(s, "ms"):
		// $request_time comes before the times of the upstream in every published format.
		if !p.Timed {
			p.setDuration(s, time.Second)
		}
	case strings.IndexByte(s, '=') > 0:
		name, value, _ := strings.Cut(s, "=")
		p.labelled(name, strings.Trim(value, `"`))
	case isAddressList(s):
		if p.forwardedFor == "" {
			p.forwardedFor = s
		}
	case isHostName(s):
		if p.Host == "" {
			p.setHost(s)
		}
	default:
		// Apache's "%T/%D".
		whole, micros, _ := strings.Cut(strings.Trim(s, "*"), "/")
		if n, ok := number(micros); ok && int64(digits(whole)) == n/1e6 {
			p.setDuration(micros, time.Microsecond)
		}
	}
}

// isSeconds knows nginx's times by their three decimals.
func isSeconds(s string) bool {
	point := len(s) - 4
	return point > 0 && s[point] == '.' && digits(s[:point]) >= 0 && digits(s[point+1:]) >= 0
}

// labelled reads a value such as rt=0.120.
func (p *parser) labelled(name, value string) {
	switch f := fieldNamed(name); f {
	case fieldSeconds, fieldMillis, fieldMicros, fieldDuration, fieldForwarded, fieldHost, fieldServer:
		p.set(f, value)
	}
}
