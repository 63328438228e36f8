package fetch

import (
	"net/netip"
	"slices"
	"strings"
	"sync"
)

// reserved holds the IPv4 blocks of IANA's special-purpose registry that netip has no test for. The
// documentation blocks are left out: nothing answers there, and they are how public hosts are written
// in examples.
var reserved = sync.OnceValue(func() []netip.Prefix {
	return []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),        // this network
		netip.MustParsePrefix("100.64.0.0/10"),    // carrier NAT, VPNs and some clouds
		netip.MustParsePrefix("168.63.129.16/32"), // not IANA's: each Azure machine's own host
		netip.MustParsePrefix("192.0.0.0/24"),     // protocol assignments
		netip.MustParsePrefix("198.18.0.0/15"),    // benchmarking
		netip.MustParsePrefix("240.0.0.0/4"),      // future use
	}
})

// isPublic reports whether an address belongs to the open Internet. An IPv6 address that carries an
// IPv4 address is judged by that.
func isPublic(addr netip.Addr) bool {
	addr = addr.Unmap()
	if addr.Is4() {
		return addr.IsGlobalUnicast() && !addr.IsPrivate() &&
			!slices.ContainsFunc(reserved(), func(p netip.Prefix) bool { return p.Contains(addr) })
	}
	switch b := addr.As16(); {
	case [12]byte(b[:12]) == [12]byte{0x00, 0x64, 0xff, 0x9b}: // NAT64, 64:ff9b::/96
		return isPublic(netip.AddrFrom4([4]byte(b[12:])))
	case b[0] == 0x20 && b[1] == 0x02: // 6to4, 2002::/16
		return isPublic(netip.AddrFrom4([4]byte(b[2:6])))
	case b[0] == 0x20 && b[1] == 0x01 && b[2] < 0x02: // Teredo and other protocol assignments, 2001::/23
		return false
	default: // Only 2000::/3 is allotted to the Internet.
		return b[0]&0xe0 == 0x20
	}
}

func isLocalhost(name string) bool {
	name = strings.TrimSuffix(name, ".")
	return name == "localhost" || strings.HasSuffix(name, ".localhost")
}

func loopback() netip.Addr { return netip.AddrFrom4([4]byte{127, 0, 0, 1}) }
