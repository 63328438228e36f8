package static

import (
	"fmt"
	"net/url"
	"strings"
)

// Check refuses options that Export would, so that a command can do so before it builds an index.
func (o Options) Check() error {
	u, err := url.Parse(o.Base)
	if err != nil || strings.ContainsAny(o.Base, `?#\`) || u.User != nil ||
		u.Scheme != "" && (u.Scheme != "http" && u.Scheme != "https" || u.Host == "") {
		return fmt.Errorf("the base %q is no address of a folder: give a URL such as https://example.com/docs/, or a path such as /docs/ or ../", o.Base)
	}
	if first, _, _ := strings.Cut(o.Base, "/"); u.Scheme == "" && strings.Contains(strings.Trim(first, "."), ".") {
		return fmt.Errorf("the base %q could be a host or a folder: start it with https:// or with ./", o.Base)
	}
	return nil
}

// address returns where a result leads, and whether that is a path from the export's folder. A page outside the folder
// of the crawl's first URL keeps its address.
func (e *exporter) address(page string) (string, bool) {
	base := e.options.Base
	if base == "" && e.options.Offline {
		base = "../"
	}
	rest, inside := strings.CutPrefix(withoutScheme(page), e.root)
	if base == "" || !inside {
		return page, false
	}
	if path, _, _ := strings.Cut(rest, "?"); e.options.Offline && (path == "" || strings.HasSuffix(path, "/")) {
		rest = path + pageName + rest[len(path):]
	}
	// A further slash would make a host of what follows the base "/".
	address := strings.TrimSuffix(base, "/") + "/" + strings.TrimLeft(rest, "/")
	return address, !strings.Contains(base, "://")
}

// site returns the host that results lead to, which heads the search page. A crawl's name is not for visitors.
func (e *exporter) site() string {
	if base, err := url.Parse(e.options.Base); err == nil && base.Host != "" {
		return strings.TrimPrefix(base.Host, "www.")
	}
	host, _, _ := strings.Cut(e.root, "/")
	return host
}

// rootFolder returns the folder of a crawl's first URL, in the form of withoutScheme.
func rootFolder(entry string) string {
	path, _, _ := strings.Cut(withoutScheme(entry), "?")
	return path[:strings.LastIndex(path, "/")+1]
}

// withoutScheme also leaves out "www.", as a crawl's first URL often redirects to such a twin.
func withoutScheme(address string) string {
	_, rest, _ := strings.Cut(address, "://")
	return strings.TrimPrefix(rest, "www.")
}
