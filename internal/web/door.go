package web

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

const cookieName = "crawlgauge_session"

// door lets in those who have logged in or bring the token.
type door struct {
	password, token digest
	proxied         bool
	now             func() time.Time
	sessions        sessions
	attempts        attempts
}

func newDoor(a Access, now func() time.Time) *door {
	return &door{
		password: digestOf(cmp.Or(a.Password, a.Token)), token: digestOf(cmp.Or(a.Token, a.Password)), proxied: len(a.Hosts) > 0, now: now,
		sessions: sessions{ends: map[digest]time.Time{}}, attempts: attempts{misses: map[netip.Prefix]misses{}},
	}
}

// admit reports whether a request may go on, and otherwise answers it.
func (d *door) admit(w http.ResponseWriter, r *http.Request) bool {
	switch {
	case r.URL.Path == "/login" || strings.HasPrefix(r.URL.EscapedPath(), "/assets/") || d.loggedIn(r):
		return true
	case isAPI(r) || r.URL.Path == MetricsPath:
		return d.admitToken(w, r)
	case r.Header.Get("Sec-Fetch-Dest") == "empty":
		// A script would follow a redirect, and put the login form into its page.
		refuse(w, r, http.StatusUnauthorized, "you are logged out; reload the page to log in")
	case r.Method == http.MethodGet && r.URL.RequestURI() != "/":
		http.Redirect(w, r, "/login?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
	default:
		http.Redirect(w, r, "/login", http.StatusSeeOther)
	}
	return false
}

func (d *door) loggedIn(r *http.Request) bool {
	cookie, err := r.Cookie(cookieName)
	return err == nil && d.sessions.valid(cookie.Value, d.now())
}

func (d *door) admitToken(w http.ResponseWriter, r *http.Request) bool {
	status, problem := http.StatusUnauthorized, "the API needs the server's token; send it as Authorization: Bearer TOKEN"
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		if status, problem = d.try(w, r, "token", token, d.token); problem == "" {
			return true
		}
	}
	w.Header().Set("WWW-Authenticate", `Bearer realm="crawlgauge"`)
	refuse(w, r, status, problem)
	return false
}

// try judges a guess. The problem is empty if it is right.
func (d *door) try(w http.ResponseWriter, r *http.Request, noun, guess string, secret digest) (status int, problem string) {
	switch right, wait := d.attempts.try(clientOf(r, d.proxied), strings.TrimSpace(guess), secret, d.now()); {
	case right:
		return http.StatusOK, ""
	case wait > 0:
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
		return http.StatusTooManyRequests, "too many wrong tries; wait " + termtext.Count(int(math.Ceil(wait.Minutes())), "minute")
	default:
		return http.StatusUnauthorized, fmt.Sprintf("that is not the %s; ask whoever runs this server", noun)
	}
}
