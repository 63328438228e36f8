package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// policy lets a page use the app's own files and nothing else, so crawled text could not run even if it
// got into the markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// guard stands before every route.
type guard struct {
	app     *ui.App
	access  Access
	origins *http.CrossOriginProtection
	// door is nil when nobody needs to log in.
	door *door
	// patience is how long a client may stall.
	patience time.Duration
	// health, unless nil, answers under any name and without a login, as load balancers need.
	health, next http.Handler
}

func (g *guard) ServeHTTP(plain http.ResponseWriter, r *http.Request) {
	w, r := watchStalls(plain, r, g.patience)
	defer g.survive(w, r)
	setHeaders(w.Header())
	switch {
	case g.health != nil && r.URL.Path == HealthPath && (r.Method == http.MethodGet || r.Method == http.MethodHead):
		g.health.ServeHTTP(w, r)
	case !g.access.answersTo(r.Host):
		refuse(w, r, http.StatusMisdirectedRequest, fmt.Sprintf("the app does not go by the name %q; if it should, start it with --host", hostname(r.Host)))
	case g.origins.Check(r) != nil || embedded(r):
		refuse(w, r, http.StatusForbidden, "the request came from another site; open the app itself and try again")
	case g.door == nil || g.door.admit(w, r):
		g.next.ServeHTTP(w, r)
	}
}

func setHeaders(h http.Header) {
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("X-Frame-Options", "DENY")
	h.Set("X-Robots-Tag", "noindex")
	// With no-referrer a browser would send its own forms with the origin "null".
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
}

// embedded reports whether another site's page loads the address by itself, as a picture, frame or script
// would. Following a link to the app is fine.
func embedded(r *http.Request) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && r.Header.Get("Sec-Fetch-Dest") != "document"
}

func isAPI(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/api/") }

// refuse answers without the layout, whose files the same guard might refuse.
func refuse(w http.ResponseWriter, r *http.Request, status int, message string) {
	if !isAPI(r) {
		http.Error(w, "crawlgauge: "+message, status)
		return
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(struct { // It fails only when the client has gone.
		Title  string `json:"title"`
		Status int    `json:"status"`
		Detail string `json:"detail"`
	}{http.StatusText(status), status, message})
}

// survive turns a panic into an answer. One that has begun is broken off, so that it is not taken for whole.
func (g *guard) survive(w *watchedWriter, r *http.Request) {
	const message = "crawlgauge ran into a fault of its own; the server's log has the details"
	cause := recover()
	if cause == nil {
		return
	}
	if cause != any(http.ErrAbortHandler) {
		g.app.Log(fmt.Errorf("%s %s: panic: %v\n%s", r.Method, r.URL.Path, cause, debug.Stack()))
	}
	if w.begun || cause == any(http.ErrAbortHandler) {
		panic(http.ErrAbortHandler)
	}
	clear(w.Header())
	setHeaders(w.Header())
	if isAPI(r) {
		refuse(w, r, http.StatusInternalServerError, message)
	} else {
		g.app.Fail(w, r, ui.Refuse(http.StatusInternalServerError, message))
	}
}
