package servertest

import (
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"testing"
)

// Proxy is a running proxy. It connects wherever it is asked to, so give it only loopback targets.
type Proxy struct {
	// URL holds the login, if there is one.
	URL *url.URL

	process *process
	request *regexp.Regexp // its first group is a request in the program's output
}

func newProxy(p *process, scheme string, login Login, request string) *Proxy {
	u := &url.URL{Scheme: scheme, Host: p.addr()}
	if login != (Login{}) {
		u.User = url.UserPassword(login.User, login.Password)
	}
	return &Proxy{URL: u, process: p, request: regexp.MustCompile(request)}
}

// Tinyproxy starts an HTTP proxy. Its configuration allows only letters, digits, "-", "." and "_" in a
// login. Its Requests read "GET http://127.0.0.1:8080/page" or "CONNECT 127.0.0.1:8443", refused ones too.
func Tinyproxy(t testing.TB, login Login) *Proxy {
	t.Helper()
	p := launch(t, find(t, "tinyproxy-bin", "tinyproxy"), func(p *process) []string {
		config := fmt.Sprintf("Listen 127.0.0.1\nPort %d\nMaxClients 100\nTimeout 60\nLogLevel Connect\n", p.port)
		if login != (Login{}) {
			config += fmt.Sprintf("BasicAuth %s %s\n", login.User, login.Password)
		}
		return []string{"-d", "-c", p.write("tinyproxy.conf", config)}
	})
	return newProxy(p, "http", login, `Request \(file descriptor \d+\): (\S+ \S+)`)
}

// Microsocks starts a SOCKS5 proxy. Its Requests are the connections it made, as in "127.0.0.1:8080".
func Microsocks(t testing.TB, login Login) *Proxy {
	t.Helper()
	p := launch(t, find(t, "microsocks", "microsocks"), func(p *process) []string {
		args := []string{"-i", "127.0.0.1", "-p", strconv.Itoa(p.port)}
		if login != (Login{}) {
			args = append(args, "-u", login.User, "-P", login.Password)
		}
		return args
	})
	return newProxy(p, "socks5", login, `connected to (\S+)`)
}

// Requests returns what the proxy was asked for so far, in order. Both programs log before they answer.
func (p *Proxy) Requests() []string {
	var requests []string
	for _, line := range p.process.lines("output") {
		if match := p.request.FindStringSubmatch(line); match != nil {
			requests = append(requests, match[1])
		}
	}
	return requests
}
