package weburl

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// forbiddenInHost holds the standard's forbidden host code points.
const forbiddenInHost = "\x00\t\n\r #/:<>?@[\\]^|"

// browserIDNA is UTS 46 with the options of the standard's "domain to ASCII". It is immutable.
var browserIDNA = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.Transitional(false),
	idna.StrictDomainName(false), idna.CheckHyphens(false))

// parseUnusualHost is the standard's host parser: international names, escapes and IP addresses in all
// their spellings.
func parseUnusualHost(host string) (string, error) {
	if strings.HasPrefix(host, "[") {
		return parseIPv6(host)
	}
	decoded := appendUnescaped(nil, host, false)
	var err error
	switch {
	case isASCII(decoded): // passes even with an "xn--" label that is not Punycode
		host = strings.ToLower(string(decoded))
	case utf8.Valid(decoded):
		// Unicode 15.1 maps the capital sharp s to "ß", as browsers do; older tables have "ss".
		host, err = browserIDNA.ToASCII(strings.ReplaceAll(string(decoded), "ẞ", "ß"))
	default:
		return "", errHost
	}
	if err != nil || host == "" || strings.ContainsFunc(host, forbiddenInDomain) {
		return "", errHost
	}
	if len(host) > maxHost {
		return "", errLongHost
	}
	labels := strings.Split(strings.TrimSuffix(host, "."), ".")
	last := labels[len(labels)-1]
	if _, isNumber := ipv4Number(last); isNumber || last != "" && strings.Trim(last, "0123456789") == "" {
		return parseIPv4(labels)
	}
	return host, nil
}

func forbiddenInDomain(r rune) bool {
	return r < ' ' || r > '~' || r == '%' || strings.ContainsRune(forbiddenInHost, r)
}

// parseIPv4 reads up to four numbers, of which the last fills all the bytes that remain: 127.1 is 127.0.0.1.
func parseIPv4(labels []string) (string, error) {
	var addr [4]byte
	if len(labels) > len(addr) {
		return "", errHost
	}
	last := len(labels) - 1
	n, ok := ipv4Number(labels[last])
	if !ok || n>>(8*(len(addr)-last)) != 0 {
		return "", errHost
	}
	binary.BigEndian.PutUint32(addr[:], uint32(n))
	for i, label := range labels[:last] {
		if n, ok = ipv4Number(label); !ok || n > 255 {
			return "", errHost
		}
		addr[i] = byte(n)
	}
	return netip.AddrFrom4(addr).String(), nil
}

// ipv4Number reads a lower-case number in C notation. One too large for an address is still a number.
func ipv4Number(label string) (n uint64, ok bool) {
	base, digits := 10, label
	if rest, isHex := strings.CutPrefix(label, "0x"); isHex {
		base, digits = 16, "0"+rest
	} else if strings.HasPrefix(label, "0") {
		base = 8
	}
	if digits == "" || strings.Trim(digits, "0123456789abcdef"[:base]) != "" {
		return 0, false
	}
	n, _ = strconv.ParseUint(digits, base, 64) // the largest value on overflow, the only error left
	return n, true
}

// parseIPv6 reads an address in brackets. URLs have no zones, and write an embedded IPv4 address in hex.
func parseIPv6(host string) (string, error) {
	text, closed := strings.CutSuffix(host[1:], "]")
	addr, err := netip.ParseAddr(text)
	if !closed || err != nil || !addr.Is6() || addr.Zone() != "" {
		return "", errHost
	}
	if addr.Is4In6() {
		b := addr.As4()
		return fmt.Sprintf("[::ffff:%x:%x]", binary.BigEndian.Uint16(b[:2]), binary.BigEndian.Uint16(b[2:])), nil
	}
	return "[" + addr.String() + "]", nil
}
