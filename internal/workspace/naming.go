package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

var (
	unsafeInName = regexp.MustCompile(`[^a-z0-9.]+`)
	// Windows takes such a name for a device, whatever follows the dot.
	deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com[0-9]|lpt[0-9])\.`)
)

// FileStem turns a host into the start of a file name that is valid on every system.
func FileStem(host string) string {
	const maxBytes = 100
	host = strings.Trim(unsafeInName.ReplaceAllString(host, "-"), "-.")
	host = deviceName.ReplaceAllString(host, "$1-")
	return cmp.Or(host[:min(len(host), maxBytes)], "site")
}

// create makes a crawl file with a new id: the host and the time, and a number if that is taken.
func (w *Workspace) create(ctx context.Context, info store.Info, claim func(id string) error) (*store.File, error) {
	base := FileStem(info.Entry.Hostname()) + info.Started.Format("-20060102-150405")
	for id, n := base, 2; ; id, n = fmt.Sprintf("%s-%d", base, n), n+1 {
		if _, err := os.Lstat(w.path(id)); err == nil {
			continue
		}
		if claim != nil {
			if err := claim(id); errors.Is(err, store.ErrExists) {
				continue
			} else if err != nil {
				return nil, err
			}
		}
		file, err := store.Create(ctx, w.path(id), info)
		if !errors.Is(err, store.ErrExists) && !errors.Is(err, store.ErrBusy) {
			return file, err
		}
	}
}
