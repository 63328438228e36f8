package weburl

import (
	"bytes"
	"strconv"
)

// maxHost bounds a host as written, because Punycode takes quadratic time. DNS allows 253
// bytes, and eight times that leaves room for any spelling of them.
const maxHost = 2048

// knownHost remembers the last host that needed the full parser: a page tends to name the same one again.
type knownHost struct{ written, parsed string }

// cutAuthority skips the leading slashes of ref and splits it at the next one.
func cutAuthority(ref []byte) (authority, path []byte) {
	for len(ref) > 0 && isSlash(ref[0]) {
		ref = ref[1:]
	}
	if end := plainLength(ref, slash); end < len(ref) {
		return ref[:end], ref[end+1:]
	}
	return ref, nil
}

// splitAuthority returns the host and port as written, and drops any credentials.
func splitAuthority(authority []byte) (host, port []byte) {
	host = authority[bytes.LastIndexByte(authority, '@')+1:]
	if colon := bytes.LastIndexByte(host, ':'); colon > bytes.LastIndexByte(host, ']') {
		return host[:colon], host[colon+1:]
	}
	return host, nil
}

// appendOrigin appends the scheme, the host and any port but the default.
func (b *Base) appendOrigin(dst []byte, scheme string, authority []byte) ([]byte, error) {
	if scheme == b.scheme && string(authority) == b.origin[min(len(scheme)+len("://"), len(b.origin)):] {
		return append(dst, b.origin...), nil
	}
	host, port := splitAuthority(authority)
	dst, err := b.appendHost(append(append(dst, scheme...), "://"...), host)
	if err != nil {
		return nil, err
	}
	return appendPort(dst, scheme, port)
}

func (b *Base) appendHost(dst, host []byte) ([]byte, error) {
	if len(host) == 0 {
		return nil, errNoHost
	}
	if len(host) > maxHost {
		return nil, errLongHost
	}
	if plain, ok := appendPlainHost(dst, host); ok {
		return plain, nil
	}
	if string(host) != b.lastHost.written {
		parsed, err := parseUnusualHost(string(host))
		if err != nil {
			return nil, err
		}
		b.lastHost = knownHost{string(host), parsed}
	}
	return append(dst, b.lastHost.parsed...), nil
}

// appendPlainHost appends an ASCII name in lower case. It declines a last label that does not start with a
// letter, which may make the host an IPv4 address.
func appendPlainHost(dst, host []byte) ([]byte, bool) {
	last := host[bytes.LastIndexByte(host, '.')+1:]
	if len(last) == 0 || !isLetter(last[0]) {
		return nil, false
	}
	for _, c := range host {
		if classes[c]&hostChar == 0 {
			return nil, false
		}
		if isLetter(c) {
			c |= 0x20
		}
		dst = append(dst, c)
	}
	return dst, true
}

func appendPort(dst []byte, scheme string, digits []byte) ([]byte, error) {
	if len(digits) == 0 {
		return dst, nil
	}
	port := 0
	for _, c := range digits {
		if port = port*10 + int(c-'0'); c < '0' || c > '9' || port > 65535 {
			return nil, errPort
		}
	}
	start := len(dst)
	dst = strconv.AppendInt(append(dst, ':'), int64(port), 10)
	if string(dst[start+1:]) == defaultPort(scheme) {
		return dst[:start], nil
	}
	return dst, nil
}

func defaultPort(scheme string) string {
	if scheme == "https" {
		return "443"
	}
	return "80"
}
