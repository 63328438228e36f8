package bots

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/textfile"
)

// MaxRangeBytes is the largest range file that is read. Google's largest is under 100 KB.
const MaxRangeBytes = 4 << 20

// Ranges are the addresses that an operator publishes for some of its crawlers.
type Ranges struct {
	Operator string

	// list is the published file this is, and bot the crawler whose addresses it holds in full. With neither, it
	// holds some of the operator's.
	list, bot string
	// prefixes are sorted, and none lies within another.
	prefixes []netip.Prefix
}

// ParseRanges reads an operator's JSON range file, or a list of one address or CIDR range a line. The owner is a
// crawler or an operator; if it is empty, the file's name must tell.
func ParseRanges(name, owner string, data []byte) (*Ranges, error) {
	fail := func(line int, format string, args ...any) (*Ranges, error) {
		return nil, &textfile.Error{File: name, Line: line, Message: fmt.Sprintf(format, args...)}
	}
	if len(data) > MaxRangeBytes {
		return fail(0, "is over %d MiB, too large for a range file; check that it is the right file", MaxRangeBytes>>20)
	}
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	r := &Ranges{}
	switch found := r.assign(name, owner); {
	case !found && owner == "":
		return fail(0, "the name does not say whose addresses these are; put the crawler first, as in Googlebot=%s", name)
	case !found:
		return fail(0, "no known crawler or operator is called %q; use a name such as Googlebot or OpenAI", owner)
	}
	var entries []textfile.Line
	if trimmed := textfile.Trim(text); strings.HasPrefix(trimmed, "{") {
		if entries, err = jsonPrefixes(trimmed); err != nil {
			return fail(0, "is not a range file in JSON (%v); download it again", err)
		}
	} else if entries, err = textfile.Values(name, text, "ip", "address", "ip address", "range", "cidr", "prefix"); err != nil {
		return nil, err
	}
	for _, entry := range entries {
		value, _, _ := strings.Cut(entry.Text, "#")
		if value = textfile.Trim(value); value == "" {
			continue
		}
		prefix, ok := parsePrefix(value)
		if !ok {
			return fail(entry.Number, "%.60q is not an address or a range such as 192.0.2.0/24; correct or remove it", value)
		}
		r.prefixes = append(r.prefixes, prefix)
	}
	if len(r.prefixes) == 0 {
		return fail(0, "holds no address ranges; download it again")
	}
	slices.SortFunc(r.prefixes, netip.Prefix.Compare)
	r.prefixes = outermost(r.prefixes)
	return r, nil
}

func jsonPrefixes(text string) ([]textfile.Line, error) {
	var file struct {
		Prefixes []struct {
			V4 string `json:"ipv4Prefix"`
			V6 string `json:"ipv6Prefix"`
		} `json:"prefixes"`
	}
	if err := json.Unmarshal([]byte(text), &file); err != nil {
		return nil, err
	}
	var entries []textfile.Line
	for _, p := range file.Prefixes {
		entries = append(entries, textfile.Line{Text: p.V4}, textfile.Line{Text: p.V6})
	}
	return entries, nil
}

func parsePrefix(text string) (netip.Prefix, bool) {
	if address, ok := parseAddress(text); ok {
		return netip.PrefixFrom(address, address.BitLen()), true
	}
	prefix, err := netip.ParsePrefix(text)
	return prefix.Masked(), err == nil
}

// outermost drops from sorted prefixes those that lie within another.
func outermost(sorted []netip.Prefix) []netip.Prefix {
	kept := sorted[:1]
	for _, p := range sorted[1:] {
		if !kept[len(kept)-1].Contains(p.Addr()) {
			kept = append(kept, p)
		}
	}
	return kept
}

func (r *Ranges) contains(address netip.Addr) bool {
	i, exact := slices.BinarySearchFunc(r.prefixes, address, func(p netip.Prefix, a netip.Addr) int { return p.Addr().Compare(a) })
	return exact || i > 0 && r.prefixes[i-1].Contains(address)
}

// hasFamilyOf reports whether any range is of an address's version: lists often come as one for IPv4 and one for IPv6.
func (r *Ranges) hasFamilyOf(address netip.Addr) bool {
	return r.prefixes[0].Addr().Is4() == address.Is4() || r.prefixes[len(r.prefixes)-1].Addr().Is4() == address.Is4()
}
