package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// hosts names the class of each host that is taken for another. Within a class, scheme and www do not count.
type hosts map[string]string

func bare(host string) string { return strings.TrimPrefix(host, "www.") }

func newHosts(older, newer *analyze.Crawl, maps []setup.HostMap) hosts {
	h, entries := hosts{}, []weburl.URL{older.Info.Entry, newer.Info.Entry}
	if entries[0].Origin() != entries[1].Origin() {
		// A crawl of staging that read production's links as its own has said already which two are one.
		maps = slices.Concat(maps, older.Setup.MapHosts, newer.Setup.MapHosts)
		if host := bare(entries[0].Host()); host == bare(entries[1].Host()) {
			h.join(host, host)
		}
	}
	for _, m := range maps {
		from, to := withPort(bare(m.From), entries), withPort(bare(m.To), entries)
		h.join(from, to)
	}
	return h
}

// withPort lets a host without a port name the crawl that ran on one.
func withPort(host string, entries []weburl.URL) string {
	if slices.ContainsFunc(entries, func(u weburl.URL) bool { return bare(u.Host()) == host }) {
		return host
	}
	if at := slices.IndexFunc(entries, func(u weburl.URL) bool { return bare(u.Hostname()) == host }); at >= 0 {
		return bare(entries[at].Host())
	}
	return host
}

func (h hosts) join(a, b string) {
	from, to := cmp.Or(h[a], a), cmp.Or(h[b], b)
	for host, class := range h {
		if class == from {
			h[host] = to
		}
	}
	h[a], h[b] = to, to
}

// class returns "" for a URL on a host that stands for itself.
func (h hosts) class(u weburl.URL) string {
	if len(h) == 0 {
		return ""
	}
	return h[bare(u.Host())]
}

// fold returns the same for URLs that are taken for one. A folded URL has no scheme, so it equals no other.
func (h hosts) fold(u weburl.URL) string {
	if class := h.class(u); class != "" {
		return "//" + class + u.Target()
	}
	return string(u)
}
