package workspace

import (
	"fmt"
	"os"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// Stamp returns a text that changes whenever the results of a crawl may have: with its file, the defaults
// or this program's analysis.
func (w *Workspace) Stamp(path string) string {
	stamp := w.ResultStamp()
	for _, name := range []string{path, path + "-wal"} {
		if stat, err := os.Stat(name); err == nil && stat.Size() > 0 {
			stamp += fmt.Sprint(" ", stat.Size(), stat.ModTime().UnixNano())
		}
	}
	return stamp
}

// ResultStamp is the part of Stamp that does not depend on the file.
func (w *Workspace) ResultStamp() string {
	return fingerprint(&setup.Setup{}) + string(w.Defaults.Stored())
}
