package weburl

import "bytes"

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

// foreignError tells a valid URL of another scheme from a malformed one. Only an authority can be
// malformed, so mailto:, javascript: and data: URLs are refused unread, however long they are.
func foreignError(scheme, rest []byte) error {
	special := isSpecial(scheme)
	if !special && (len(rest) == 0 || rest[0] != '/' && classes[rest[0]]&lineBreak == 0) {
		return ErrScheme
	}
	if end := bytes.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	var err error
	switch rest = stripBreaks(rest); {
	case isScheme(scheme, "file"):
		err = checkFileHost(rest)
	case special:
		authority, _ := cutAuthority(rest)
		_, err = new(Base).appendOrigin(nil, "http", authority)
	case bytes.HasPrefix(rest, []byte("//")):
		authority, _, _ := bytes.Cut(rest[2:], []byte("/"))
		err = checkOpaqueAuthority(authority)
	}
	if err != nil {
		return err
	}
	return ErrScheme
}

// checkFileHost allows a file: URL no host, a drive letter in its place, or a host without a port.
func checkFileHost(rest []byte) error {
	if len(rest) < 2 || !isSlash(rest[0]) || !isSlash(rest[1]) {
		return nil
	}
	host := rest[2 : 2+plainLength(rest[2:], slash)]
	if len(host) == 0 || len(host) == 2 && isLetter(host[0]) && (host[1] == ':' || host[1] == '|') {
		return nil
	}
	_, err := new(Base).appendHost(nil, host)
	return err
}

// checkOpaqueAuthority judges the authority of a scheme like git:, whose host need not be a domain.
func checkOpaqueAuthority(authority []byte) error {
	host, port := splitAuthority(authority)
	switch {
	case len(host) == 0 && len(authority) > 0:
		return errNoHost
	case len(host) > 0 && host[0] == '[':
		if _, err := parseIPv6(string(host)); err != nil {
			return err
		}
	case bytes.ContainsAny(host, forbiddenInHost):
		return errHost
	}
	_, err := appendPort(nil, "", port)
	return err
}
