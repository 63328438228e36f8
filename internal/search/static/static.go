// Package static writes a search index as files that need no server, with the JavaScript engine that answers the
// search box from them.
package static

import (
	"context"
	"errors"

	"github.com/crawlgauge/crawlgauge/internal/search"
)

// Options say where results lead. Without Base, they lead to the URLs that were crawled.
type Options struct {
	// Base replaces the folder of the crawl's first URL in the results' addresses. It is an http or https URL, a
	// path from the root of the host that serves the export, or a path from the export's folder, such as "../".
	Base string
	// Offline is for a copy of the site on a disk: an address that ends in a slash leads to its index.html.
	// Base is "../" unless it is set.
	Offline bool
	// Progress may be nil.
	Progress search.Progress
}

// Summary says what was written.
type Summary struct {
	Folder string `json:"folder"`
	// Script is the file for the site's script tag, and Page a ready search page. Both are in Folder. Page is empty
	// when the folder has an index.html of the user's own, which is kept.
	Script string `json:"script"`
	Page   string `json:"page"`
	Pages  int    `json:"pages"`
	Files  int    `json:"files"`
	Bytes  int64  `json:"bytes"`
	// Removed counts the files of an earlier export that are no longer needed.
	Removed int `json:"removed"`
}

// Export writes an index into a folder, which it makes if need be. It replaces an earlier export there, and
// touches no other file.
func Export(_ context.Context, _ *search.Index, _ string, _ Options) (Summary, error) {
	return Summary{}, errors.New("static: not written yet")
}
