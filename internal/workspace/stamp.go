package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// IDs returns the ids of the stored crawls without opening any.
func (w *Workspace) IDs() ([]string, error) {
	entries, err := os.ReadDir(w.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the data folder (%w); name another with --data-dir", err)
	}
	var ids []string
	for _, entry := range entries {
		if id, isCrawl := strings.CutSuffix(entry.Name(), Extension); isCrawl {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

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
