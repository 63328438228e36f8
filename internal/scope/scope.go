// Package scope admits or refuses URLs by an ordered list of small rules, and names the rule that decided.
// It judges URLs alone: robots.txt, nofollow and levels are for its callers.
package scope

import (
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Zone says what a URL's host is to the crawl.
type Zone uint8

// The zones.
const (
	Internal     Zone = iota // its pages are crawled
	ResourceHost             // what pages load from it is checked
	External
)

// Scope holds the rules of one crawl. It is immutable and safe for concurrent use.
type Scope struct {
	setup *setup.Setup
	site  setup.Hosts
	// others holds the hosts that are not External though they are not the site's.
	others map[string]Zone
	maps   map[string]setup.HostMap
	// secureOnly keeps secrets that were given for https off plain http.
	secureOnly bool

	entry weburl.URL
	// entrance holds the URLs by which the crawl enters the site.
	entrance []weburl.URL
	// directory is the entry page's, without its last slash.
	directory string
}

// New returns the scope of a crawl whose entry page, after its redirects, is entry. An entry on another site
// stays External.
func New(s *setup.Setup, entry weburl.URL) *Scope {
	sc := &Scope{
		setup: s, site: s.Hosts(), others: map[string]Zone{}, maps: map[string]setup.HostMap{}, entry: entry,
		secureOnly: s.HasCredentials() && s.Site.Scheme() == "https" && s.Start.Scheme() == "https",
	}
	if !sc.site.Has(entry) {
		sc.entry = s.Start
	}
	for _, m := range s.MapHosts {
		sc.maps[m.From] = m
	}
	for _, host := range s.ResourceHosts {
		sc.others[host] = ResourceHost
	}
	for _, u := range s.List {
		sc.others[u.Host()] = Internal
	}
	if len(s.List) == 0 {
		for _, u := range []weburl.URL{s.Start, sc.entry} {
			sc.entrance = append(sc.entrance, u, sc.Rewrite(u))
		}
	}
	sc.directory = directoryOf(sc.entry)
	return sc
}

// Rewrite applies --map-host and then --strip-param. It is idempotent, and allocates only when it changes the URL.
func (s *Scope) Rewrite(u weburl.URL) weburl.URL {
	return s.MapHost(u).WithoutParams(s.setup.StripParams)
}

// MapHost applies --map-host alone, for the address of a file that is no page.
func (s *Scope) MapHost(u weburl.URL) weburl.URL {
	if len(s.maps) > 0 {
		if m, found := s.maps[u.Host()]; found {
			u = m.Apply(u, s.entry.Scheme())
		}
	}
	return u
}

// Zone returns the zone of a URL's host. A --resource-host stays one under --subdomains.
func (s *Scope) Zone(u weburl.URL) Zone {
	if zone, named := s.others[u.Host()]; named && !sameHost(u, s.entry) {
		return zone
	}
	if s.site.Has(u) {
		return Internal
	}
	return External
}

// Directory returns the path that --under-start keeps to, with its last slash.
func (s *Scope) Directory() string { return s.directory + "/" }

// Own reports whether the crawl's password, headers and cookies may be sent to a URL. The other hosts of a
// list get none, and neither does plain http when there are secrets and the site was given as https.
func (s *Scope) Own(u weburl.URL) bool {
	return s.site.Has(u) && s.Zone(u) == Internal && (!s.secureOnly || u.Scheme() == "https")
}

// sameHost reports whether two URLs are on one host or on www twins.
func sameHost(a, b weburl.URL) bool {
	return strings.TrimPrefix(a.Host(), "www.") == strings.TrimPrefix(b.Host(), "www.")
}
