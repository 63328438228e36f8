package setup

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// HostMap reads URLs on one host as if they were on another.
type HostMap struct {
	// From is a host, with its port unless that is the default.
	From string
	// To is a host in the same form, and Scheme the scheme to use there: empty for the project URL's.
	To, Scheme string
}

// Apply moves a URL to the host To. siteScheme applies unless the map names a scheme; without either
// the URL keeps its own.
func (m HostMap) Apply(u weburl.URL, siteScheme string) weburl.URL {
	return u.WithOrigin(cmp.Or(m.Scheme, siteScheme, u.Scheme()), m.To)
}

// ParseHostMaps reads values of --map-host for a command that does not crawl.
func ParseHostMaps(texts []string) ([]HostMap, error) {
	maps := make([]HostMap, len(texts))
	for i, text := range texts {
		text, _ = cutLogin(text, false)
		var err error
		if maps[i], err = parseHostMap(text); err != nil {
			return nil, &Problem{Setting: "map-host", Message: err.Error()}
		}
	}
	return maps, nil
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
