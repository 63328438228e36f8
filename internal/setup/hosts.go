package setup

import (
	"cmp"
	"errors"
	"fmt"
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

// Apply moves a URL to the host To. siteScheme applies unless the map names a scheme; without either
// the URL keeps its own.
func (m HostMap) Apply(u weburl.URL, siteScheme string) weburl.URL {
	return u.WithOrigin(cmp.Or(m.Scheme, siteScheme, u.Scheme()), m.To)
}

func parseHost(text string) (string, error) {
	if strings.HasPrefix(text, "*.") {
		return "", errors.New("a host takes no *; name each host, or use --subdomains for those of the site")
	}
	return weburl.ParseHost(text)
}

func parseHostMap(text string) (HostMap, error) {
	from, to, ok := strings.Cut(text, "=")
	if !ok {
		return HostMap{}, fmt.Errorf("%s is not A=B; write it as in www.example.com=staging.example.com", quote(text))
	}
	var m HostMap
	var fromErr, toErr error
	m.From, fromErr = parseWholeHost(from)
	m.To, toErr = parseWholeHost(to)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return HostMap{}, err
	}
	if u, err := weburl.Parse(to); err == nil {
		m.Scheme = u.Scheme()
	}
	if m.From == m.To {
		return HostMap{}, fmt.Errorf("%s maps a host to itself; name the host in the links first and the host to crawl second", quote(text))
	}
	return m, nil
}

// parseWholeHost refuses a path, which would otherwise be dropped unseen.
func parseWholeHost(text string) (string, error) {
	text = strings.TrimSpace(text)
	if _, path, _ := strings.Cut(text[len(schemeLike.FindString(text)):], "/"); path != "" {
		return "", fmt.Errorf("%s has a path, but only hosts are mapped; remove it", quote(text))
	}
	return parseHost(text)
}
