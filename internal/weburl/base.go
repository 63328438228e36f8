package weburl

import (
	"errors"
	"strings"

	"golang.org/x/text/encoding"
)

// ErrScheme reports a valid URL that is not http or https, such as a mailto: link. Any other error of
// this package means that the input is malformed.
var ErrScheme = errors.New("not an http or https URL; start it with http:// or https://")

// No error quotes the URL: in a malformed one, any part may be a password.
var (
	errRelative = errors.New("the URL has no scheme; start it with http:// or https://")
	errNoHost   = errors.New("the URL has no host; write it like https://example.com/")
	errHost     = errors.New("the host is not a valid name or IP address; look for spaces and stray characters")
	errPort     = errors.New("the port is not a number up to 65535; correct or remove what follows the colon")
	errLongHost = errors.New("the host is longer than 2,048 bytes; look for a missing slash")
)

// Parse reads an absolute http or https URL by the WHATWG standard and drops its credentials and fragment.
func Parse(raw string) (URL, error) {
	b := Base{relativeErr: errRelative, fragmentErr: errRelative}
	u, _, err := b.Resolve(raw)
	return u, err
}

// Base resolves the links of one document. It is for one goroutine at a time.
type Base struct {
	// Each of these is a prefix of the next. All are empty when the base is not http or https.
	scheme, origin, directory, path, whole string

	// What relative and fragment-only references give when the base is not http or https.
	relativeErr, fragmentErr error

	query    queryEncoder
	lastHost knownHost
}

// NewBase returns the base for a document at u. Browsers percent-encode queries in the document's
// encoding, which is enc; nil stands for UTF-8.
func NewBase(u URL, enc encoding.Encoding) *Base {
	b := &Base{query: queryEncoder{encoding: enc}}
	if u == "" {
		b.relativeErr, b.fragmentErr = errRelative, errRelative
		return b
	}
	b.scheme, b.origin, b.whole = u.Scheme(), u.Origin(), string(u)
	b.path, _, _ = strings.Cut(b.whole, "?")
	b.directory = b.path[:strings.LastIndexByte(b.path, '/')+1]
	return b
}

// Rebase returns the base that <base href> sets, by HTML's "set the frozen base URL". A malformed, data:
// or javascript: href changes nothing. After any other scheme, relative links are no longer http.
func (b *Base) Rebase(href string) *Base {
	u, _, err := b.Resolve(href)
	if err == nil {
		return NewBase(u, b.query.encoding)
	}
	scheme, rest := cutScheme(stripBreaks(trim([]byte(href))))
	if !errors.Is(err, ErrScheme) || scheme == nil || isScheme(scheme, "data") || isScheme(scheme, "javascript") {
		return b
	}
	next := &Base{relativeErr: ErrScheme, fragmentErr: ErrScheme, query: b.query}
	if !isSpecial(scheme) && (len(rest) == 0 || rest[0] != '/') {
		next.relativeErr = errRelative // about:blank and the like have no path to resolve against
	}
	return next
}

// Resolve returns the URL that a link leads to, and its percent-encoded fragment without the "#".
func (b *Base) Resolve(ref string) (u URL, fragment string, err error) {
	var buf [typicalLength]byte
	resolved, rawFragment, err := b.Append(buf[:0], []byte(ref))
	return URL(resolved), string(rawFragment), err
}

// typicalLength sizes buffers on the stack. Longer URLs work too, at the cost of an allocation.
const typicalLength = 256
