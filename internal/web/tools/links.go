package tools

import (
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// urlWidth keeps a trap's URL from filling the screen.
const urlWidth = 160

// site makes the addresses of a crawl's screens, and links to its URLs.
type site struct {
	ui.Paths
	// Origin is left out of the URLs shown.
	Origin string
}

// Short writes a URL for a list.
func (s site) Short(u weburl.URL) string { return ui.ShortURL(u, s.Origin, urlWidth) }

// Link leads to a URL's page.
func (s site) Link(u weburl.URL) ui.Link { return ui.Link{Text: s.Short(u), Href: s.ToURL(u)} }
