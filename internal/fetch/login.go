package fetch

import (
	"crypto/md5"
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/icholy/digest"
)

// maxLogins is how many challenges one request answers: the first, and one for a nonce gone stale.
const maxLogins = 2

// logins answers Basic and Digest challenges. Nothing is sent to a host until it asks; from then on its
// requests carry the login unasked.
type logins struct {
	user, password string

	mu     sync.Mutex
	byHost map[string]*login
}

// login is what one host asked for.
type login struct {
	// wantsDigest is for good: Basic would give away a password that the host takes care to protect.
	wantsDigest bool
	challenge   *digest.Challenge // nil for Basic, and for a Digest that cannot be answered
	uses        int
}

func newLogins(user, password string) *logins {
	return &logins{user: user, password: password, byHost: map[string]*login{}}
}

// recall returns the Authorization for req by the host's last challenge, or "".
func (l *logins) recall(req *http.Request) string {
	if l.user == "" {
		return ""
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.authorize(l.byHost[req.Host], req)
}

// answer returns the Authorization with which to repeat a request that got a 401, or "" if that would
// not help. answered says that req was itself the answer to a challenge.
func (l *logins) answer(req *http.Request, h http.Header, answered bool) string {
	asked, ok := readChallenges(h["Www-Authenticate"])
	if l.user == "" || !ok {
		return ""
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if known := l.byHost[req.Host]; known != nil && known.wantsDigest && !asked.wantsDigest {
		return ""
	}
	l.byHost[req.Host] = asked
	sent := req.Header.Get("Authorization")
	if answered && digest.IsDigest(sent) && (asked.challenge == nil || !asked.challenge.Stale) {
		return "" // The password is wrong.
	}
	if value := l.authorize(asked, req); value != sent {
		return value
	}
	return ""
}

func (l *logins) authorize(host *login, req *http.Request) string {
	switch {
	case host == nil, host.wantsDigest && host.challenge == nil:
		return ""
	case !host.wantsDigest:
		return basic(l.user, l.password)
	}
	host.uses++
	c := *host.challenge
	options := digest.Options{Method: req.Method, URI: req.URL.RequestURI(), Count: host.uses, Username: l.user, Password: l.password}
	if isSession(&c) { // IIS asks for it (RFC 7616 §3.4.2), and the library has only the plain form.
		c.Algorithm, options.Cnonce = "MD5", rand.Text()
		options.A1 = md5Hex(md5Hex(l.user, c.Realm, l.password), c.Nonce, options.Cnonce)
	}
	credentials, err := digest.Digest(&c, options)
	if err != nil {
		return ""
	}
	credentials.Algorithm = host.challenge.Algorithm
	return credentials.String()
}

func isSession(c *digest.Challenge) bool { return strings.EqualFold(c.Algorithm, "MD5-sess") }

func md5Hex(parts ...string) string {
	return fmt.Sprintf("%x", md5.Sum([]byte(strings.Join(parts, ":"))))
}

// readChallenges picks the first usable Digest, or else Basic. It reports false if neither is offered.
func readChallenges(values []string) (*login, bool) {
	asked, offered := &login{}, false
	for _, text := range splitChallenges(values) {
		scheme, _, _ := strings.Cut(text, " ")
		offered = offered || strings.EqualFold(scheme, "Basic")
		if !strings.EqualFold(scheme, "Digest") {
			continue
		}
		asked.wantsDigest, offered = true, true
		c, err := digest.ParseChallenge(text)
		if err != nil {
			continue
		}
		for i, qop := range c.QOP {
			c.QOP[i] = trimBlanks(qop)
		}
		if digest.CanDigest(c) || isSession(c) {
			asked.challenge = c
			break
		}
	}
	return asked, offered
}

// splitChallenges separates challenges that share a header line: commas part both them and their
// parameters (RFC 9110 §11.6.1).
func splitChallenges(values []string) []string {
	var challenges []string
	var items []string
	flush := func() {
		if len(items) > 0 {
			challenges, items = append(challenges, strings.Join(items, ", ")), nil
		}
	}
	for _, value := range values {
		for _, item := range splitList(value) {
			name, _, isParameter := strings.Cut(item, "=")
			if item == "" {
				continue
			}
			if !isParameter || strings.Contains(trimBlanks(name), " ") {
				flush()
			}
			items = append(items, item)
		}
		flush()
	}
	return challenges
}
