package workspace

import (
	"github.com/crawlgauge/crawlgauge/internal/analyze"
)

// makers work out all that is stored with a large crawl, in one pass over its rows.
func makers() []analyze.Maker {
	return []analyze.Maker{}
}
