package robots

import "net/http"

// MaxRedirects is how many redirects to follow for a robots.txt, also to other hosts (RFC 9309
// section 2.3.1.2).
const MaxRedirects = 5

// Access is what the answer to a request for robots.txt means for its site.
type Access uint8

// The three outcomes of RFC 9309 section 2.3.1.
const (
	Obey        Access = iota // the body holds the rules, whatever its content type
	AllowAll                  // there is no file
	DisallowAll               // there may be one, but it cannot be had
)

// AccessFor judges the last status after at most MaxRedirects redirects; 0 stands for no answer. Like
// Google it takes 429 for a server error, and a redirect that still stands for a missing file.
func AccessFor(status int) Access {
	switch {
	case status >= 200 && status < 300:
		return Obey
	case status >= 300 && status < 500 && status != http.StatusTooManyRequests:
		return AllowAll
	}
	return DisallowAll
}
