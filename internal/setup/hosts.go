package setup

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Hosts is the set of hosts that make up the site, on either scheme. Another port is another host.
type Hosts struct {
	exact map[string]bool
	// parents start with a dot, so that notexample.com is no subdomain of example.com.
	parents []string
}

// Hosts returns the site's host and those of --also-host, with their www twins and any subdomains.
// The other hosts of a list are not among them: they get no credentials.
func (s *Setup) Hosts() Hosts {
	h := Hosts{exact: map[string]bool{}}
	for _, host := range slices.Concat([]string{s.Site.Host()}, s.AlsoHosts) {
		u := weburl.URL("http://" + host + "/")
		h.exact[host] = true
		parent := host
		if twin, ok := u.Twin(); ok {
			h.exact[twin.Host()] = true
			// The subdomains of www.gov.uk are not everything under gov.uk.
			if suffix, _ := publicsuffix.PublicSuffix(twin.Hostname()); suffix != twin.Hostname() {
				parent = strings.TrimPrefix(host, "www.")
			}
		}
		if s.Subdomains {
			h.parents = append(h.parents, "."+parent)
		}
	}
	return h
}

// Has reports whether a URL is on the site.
func (h Hosts) Has(u weburl.URL) bool {
	host := u.Host()
	return h.exact[host] || slices.ContainsFunc(h.parents, func(parent string) bool { return strings.HasSuffix(host, parent) })
}

func parseHost(text string) (string, error) {
	if strings.HasPrefix(text, "*.") {
		return "", errors.New("a host takes no *; name each host, or use --subdomains for those of the site")
	}
	return weburl.ParseHost(text)
}
