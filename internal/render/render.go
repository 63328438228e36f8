// Package render runs a page's scripts in Chromium and returns the document that results.
//
// The browser has no network of its own. It is handed the page's HTML, and each further request is
// answered by a function of the caller's, so the caller's rules hold for all of them. The package speaks the
// DevTools protocol itself: chromedp, which the tests of screens use, decodes every event and follows every
// document that a tab shows.
package render

import (
	"context"
	"net/http"
	"time"
)

// Page is a document to render.
type Page struct {
	// URL is an http or https address, and Response what it answered.
	URL      string
	Response Response
	Fetch    Fetch
}

// Fetch answers one request of a page, without following a redirect: the browser asks for each hop. It is
// called from many goroutines, and must return soon after ctx ends. An error of type Refusal marks the
// resource as blocked, and any other as failed.
type Fetch func(ctx context.Context, r Request) (*Response, error)

// Request is what a page asks for.
type Request struct {
	URL    string
	Method string
	// Header is what the browser would send, with the cookies set during this page.
	Header http.Header
	Body   []byte
	Kind   Kind
	// Sent is for Fetch to call when the request leaves. Until then, or until Fetch returns, the request
	// counts as waiting for its turn, which does not use up the page's time-out.
	Sent func()
}

// Response is an answer. Body is free of any content coding. The browser may keep a response, so it must not
// change afterwards. That of the page itself is not kept beyond Render.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// Refusal is the reason why a request was not made. Fetch may return its own as an error.
type Refusal string

// The refusals that this package knows.
const (
	// Unneeded is for a Fetch that finds a resource of no use to the page.
	Unneeded Refusal = "unneeded"
	// Tracker is a known analytics or advertising address, or a beacon.
	Tracker Refusal = "tracker"
	// TooMany is a request past the limit for one page.
	TooMany Refusal = "too-many"
)

func (r Refusal) Error() string { return "refused: " + string(r) }

// Kind is what a resource is for.
type Kind string

// The kinds of resource that are requested.
const (
	Script Kind = "script"
	Style  Kind = "style"
	// Data is a call of fetch or XMLHttpRequest, or its CORS preflight.
	Data  Kind = "data"
	Frame Kind = "frame"
)

// Resource is something that a page asked for.
type Resource struct {
	URL  string
	Kind Kind
	// Status is 0 when there was no answer. Then Refused or Failure says why, or neither if the page was
	// finished first.
	Status  int
	Refused Refusal
	Failure string
}

// ScriptError is an exception that no script caught.
type ScriptError struct {
	Message string
	// URL and Line, from 1, are where it was thrown, as far as is known.
	URL  string
	Line int
}

// Failure is why a page could not be rendered.
type Failure string

// The ways in which rendering fails.
const (
	// Hung means that the page did not answer at the end of its time, as in an endless loop.
	Hung Failure = "hung"
	// Crashed means that the tab or the browser died.
	Crashed Failure = "crashed"
	// NoDocument means that the browser did not show the response as a page.
	NoDocument Failure = "no-document"
)

// Result is what became of a page.
type Result struct {
	// HTML is the document in UTF-8, whatever its meta elements say, with open shadow roots flattened and
	// without the content of noscript. It is nil after a Failure or a Redirect. Truncated says that it was
	// cut at Options.MaxHTML.
	HTML      []byte
	Truncated bool
	// Redirect is where a script sent the browser. A refresh by header or meta element is no such redirect.
	Redirect string
	Failure  Failure
	// Settled is false when the page was still loading or changing at the time-out. HTML is then what
	// there was.
	Settled bool
	// Errors holds the first distinct errors.
	Errors []ScriptError
	// Resources holds each URL once, sorted. A hop of a redirect is a URL of its own. Images, fonts, media,
	// prefetches and frames of other origins are never requested, and not listed.
	Resources []Resource
	// Took leaves out the waits for a free tab and for the turn of a request.
	Took time.Duration
}
