package store

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// ScanFindings is EachFinding for a caller that holds the URLs, and so spares it a look-up for each.
func (f *File) ScanFindings(ctx context.Context, urlOf func(page.ID) weburl.URL, visit func(Finding)) error {
	lastID, err := f.lastID(ctx)
	if err != nil {
		return err
	}
	var found Finding
	const query = "SELECT check_id, id, other_url, evidence, cluster, unchecked FROM finding_rows ORDER BY rowid"
	return f.scan(ctx, query, func(c *cursor) error {
		id, cluster := c.int(1), c.int(4)
		if min(id, cluster) < 0 || max(id, cluster) > int64(lastID) {
			return errPacking
		}
		if check := c.bytes(0); string(check) != found.Check {
			found.Check = string(check)
		}
		found.ID, found.Evidence, found.Cluster, found.Unchecked = page.ID(id), c.text(3), page.ID(cluster), c.int(5) != 0
		if found.URL = urlOf(found.ID); id == 0 {
			found.URL = weburl.URL(c.text(2))
		}
		visit(found)
		return nil
	})
}
