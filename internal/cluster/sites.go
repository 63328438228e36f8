package cluster

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// below begins a site that stands for all subdomains of a host.
const below = "*."

// siteOf returns the name under which a host is kept to one crawl at a time. As for the pace, another port is another site.
func siteOf(host string) string { return strings.TrimPrefix(host, "www.") }

// sitesOf returns the sites whose pages a crawl requests.
func sitesOf(s *setup.Setup) []string {
	sites := map[string]bool{}
	for _, u := range slices.Concat([]weburl.URL{s.Site, s.Start}, s.List) {
		sites[siteOf(u.Host())] = true
	}
	for _, host := range s.AlsoHosts {
		sites[siteOf(host)] = true
	}
	if s.Subdomains {
		for _, site := range slices.Collect(maps.Keys(sites)) {
			sites[below+site] = true
		}
	}
	return slices.Sorted(maps.Keys(sites))
}

// covers reports whether any of others is one of sites, or lies below one that stands for its subdomains.
func covers(sites, others []string) bool {
	has := make(map[string]bool, len(sites))
	for _, site := range sites {
		has[site] = true
	}
	return slices.ContainsFunc(others, func(site string) bool {
		for parent, more := site, true; more; {
			if _, parent, more = strings.Cut(parent, "."); has[below+parent] {
				return true
			}
		}
		return has[site]
	})
}

func overlap(one, other []string) bool { return covers(one, other) || covers(other, one) }

// rival returns a running run that has a site in common with a placement, or 0.
func rival(ctx context.Context, q catalog.Queries, p catalog.Placement) (run int64, err error) {
	running, err := q.RunningPlacements(ctx)
	for _, other := range running {
		if other.Run != p.Run && overlap(p.Sites, other.Sites) {
			return other.Run, nil
		}
	}
	return 0, err
}
