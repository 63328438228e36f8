// Package fetch makes one bounded, paced HTTP exchange. A redirect is a result, never followed.
//
// Do repeats tries as the retry rules allow. Each try takes a permit from the host's pace, takes or
// opens a connection, and reads and decodes the answer. The package keeps its own connections, because
// http.Transport resends requests by itself, which no permit would cover.
package fetch

import (
	"context"
	"net/http"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Request says what to ask for.
type Request struct {
	URL weburl.URL
	// Own marks the crawled site. Only then are the login and the user's headers and cookies sent.
	Own bool
	// Check wants only the status and headers: a HEAD, confirmed by a GET if it fails.
	Check bool
	// Wants says whether to download a body of this media type. Nil means always.
	Wants func(contentType string) bool
	// Limit bounds the body after decompression. 0 means Setup.MaxBodyBytes.
	Limit int64
	// Streamed leaves a large body compressed, to be read through Result.Stream. Limit then bounds what is
	// held, and what it unpacks to is the reader's to bound.
	Streamed bool
	// Jar holds the cookies of this redirect chain so far, or is nil.
	Jar http.CookieJar
	// ETag and LastModified make the request conditional.
	ETag, LastModified string
	// Once forbids retries. A login, the confirmation of a HEAD, and a resend after the server closed
	// a kept connection are not retries.
	Once bool
	// Probe marks a request made to learn how the host behaves, with the header X-Crawlgauge-Probe.
	Probe bool
	// Defer leaves the retries of a failure to the caller, so that other URLs can go in between: Do then
	// returns with Result.RetryIn set. Retries counts those made so far.
	Defer   bool
	Retries int
	// Excused is a failure that is known to be the URL's own, so that it does not slow the host's pace.
	Excused Answer
	// Waiting, unless nil, stands in for the context of Do until the first permit. It lets a caller take
	// back the requests that have not been sent.
	Waiting context.Context
	// Browser is nil unless a rendered page makes the request.
	Browser *BrowserRequest
}

// Answer is how a request ended, without any detail. The zero value is no ending.
type Answer struct {
	Status  int
	Failure page.Reason
}

// AnswerOf returns how a response ended.
func AnswerOf(r *page.Response) Answer { return Answer{r.Status, r.Failure} }

// Result is the outcome of a request.
type Result struct {
	page.Response
	// Body is decompressed, and nil when it was not wanted. It is valid until Release.
	Body []byte
	// Jar is for the next hop of a redirect chain. It is nil while no cookie was set.
	Jar http.CookieJar
	// SetCookie says that this response set a cookie.
	SetCookie bool
	// cookieLines are its Set-Cookie headers, whole.
	cookieLines []string
	// Tries counts every attempt, logins and confirmations included.
	Tries int
	// RetryIn is the wait before the retry that a deferred request deserves, or 0 for none. Passing says
	// that the failure is of a kind that gets retries, left or not.
	RetryIn time.Duration
	Passing bool

	buffer         *buffer
	packed         coding // what Body is still compressed with
	badCertificate bool
}

// Release gives Body back for reuse. The rest of the result stays valid, and a second call does nothing.
func (r *Result) Release() {
	r.buffer.release()
	r.Body, r.buffer = nil, nil
}

// BadCertificate reports whether TLS failed because of the site's certificate, as against a port that
// speaks no TLS.
func (r *Result) BadCertificate() bool { return r.badCertificate }

func (r *Result) truncate(detail string) {
	r.Flags |= page.Truncated
	r.Detail = detail
}
