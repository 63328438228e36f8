package page

import (
	"net/http"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Response is the outcome of requesting one URL, without its body.
type Response struct {
	// Status is 0 when no answer came.
	Status int
	// Failure is set when the exchange gave nothing usable. A body that was cut short after its first byte
	// is not a failure: it has the Truncated flag, and what arrived is read.
	Failure Reason
	// Detail explains Failure or Truncated in a few words. It holds no credentials.
	Detail string
	Flags  Flags
	// Protocol is "HTTP/1.1" or "HTTP/2.0".
	Protocol string
	// Header is as received, except that each Set-Cookie keeps only the cookie's name.
	Header http.Header
	// ContentType is the media type in lower case, without parameters; sniffed when the header is absent.
	ContentType string
	// Location is where a redirect leads; empty when the header is absent or no http or https URL.
	Location weburl.URL
	// Bytes is the size of the body after decompression, and Transferred its size on the wire. For a body
	// that was not downloaded, Bytes is the declared length, or -1 without one.
	Bytes, Transferred int64
	// FirstByte runs from the request being sent to the first byte of the answer, and Load to the last.
	// Neither includes waiting for the pace or setting up the connection.
	FirstByte, Load time.Duration
	// At is when the request was sent.
	At time.Time
	// CertificateExpires is zero without TLS.
	CertificateExpires time.Time
}

// Redirects reports whether the status is one that browsers follow.
func (r *Response) Redirects() bool {
	return IsRedirect(r.Status)
}

// HTML reports whether a browser would show the body as a web page.
func (r *Response) HTML() bool {
	return IsHTML(r.ContentType)
}

// IsRedirect reports whether browsers follow the Location of a response with this status.
func IsRedirect(status int) bool {
	switch status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther,
		http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return true
	default:
		return false
	}
}

// IsHTML reports whether a media type is a web page.
func IsHTML(contentType string) bool {
	return contentType == "text/html" || contentType == "application/xhtml+xml"
}
