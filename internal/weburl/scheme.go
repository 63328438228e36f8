package weburl

import (
	"bytes"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// cutScheme splits ref at the colon after its scheme. Without a scheme it returns nil and ref.
func cutScheme(ref []byte) (scheme, rest []byte) {
	if len(ref) == 0 || !isLetter(ref[0]) {
		return nil, ref
	}
	for i, c := range ref {
		if classes[c]&schemeChar == 0 {
			if c == ':' {
				return ref[:i], ref[i+1:]
			}
			break
		}
	}
	return nil, ref
}

func isScheme(name []byte, scheme string) bool {
	return len(name) == len(scheme) && bytes.EqualFold(name, []byte(scheme))
}

// webScheme returns "http" or "https" for those names in any case, and "" for others.
func webScheme(name []byte) string {
	switch {
	case isScheme(name, "https"):
		return "https"
	case isScheme(name, "http"):
		return "http"
	}
	return ""
}

// isSpecial reports the standard's other "special" schemes, which have a host even without "//".
func isSpecial(name []byte) bool {
	return isScheme(name, "file") || isScheme(name, "ftp") || isScheme(name, "ws") || isScheme(name, "wss")
}

// foreignError tells a valid URL of another scheme from a malformed one. Only a host can be malformed, so
// mailto:, javascript: and data: URLs are refused unread, however long they are.
func foreignError(scheme, rest []byte) error {
	if !isSpecial(scheme) && (len(rest) == 0 || rest[0] != '/' && classes[rest[0]]&lineBreak == 0) {
		return ErrScheme
	}
	if len(rest) > maxAuthority {
		return ErrScheme
	}
	if _, err := whatwg.Parse(string(scheme) + ":" + string(rest)); err != nil {
		return errHost
	}
	return ErrScheme
}
