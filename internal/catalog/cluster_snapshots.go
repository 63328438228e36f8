package catalog

import "context"

// Snapshot is the last saved state of a crawl in a cluster.
type Snapshot struct {
	Crawl    string
	Revision int64
	Pages    int
	Logs     string
	// Running says that a worker is writing a later one.
	Running bool
	File    File
}

const selectSnapshots = `SELECT s.crawl, s.revision, s.pages, s.logs, s.crawl IN (SELECT crawl FROM runs WHERE state = 'running'),
	f.key, f.name, f.bytes, f.digest FROM snapshots s JOIN files f ON f.crawl = s.crawl AND f.name = '` + CrawlFile + `' `

func (s *Snapshot) fields() []any {
	return append([]any{&s.Crawl, &s.Revision, &s.Pages, &s.Logs, &s.Running}, s.File.fields()...)
}

// Snapshot returns that of a crawl.
func (q Queries) Snapshot(ctx context.Context, crawl string) (Snapshot, error) {
	return one(ctx, q, (*Snapshot).fields, selectSnapshots+"WHERE s.crawl = $1", crawl)
}

// Snapshots returns those of all crawls by their ids.
func (q Queries) Snapshots(ctx context.Context) (map[string]Snapshot, error) {
	rows, err := all(ctx, q, (*Snapshot).fields, selectSnapshots)
	byID := make(map[string]Snapshot, len(rows))
	for _, s := range rows {
		byID[s.Crawl] = s
	}
	return byID, err
}

// PutSnapshot makes an uploaded file, which holds these settings and pages, the state of a crawl.
func (tx *Tx) PutSnapshot(ctx context.Context, crawl string, f File, settings []byte, pages int) error {
	if err := tx.AttachFile(ctx, crawl, f); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO snapshots VALUES ($1, 1, $2, $3, '')
		ON CONFLICT (crawl) DO UPDATE SET revision = snapshots.revision + 1, settings = $2, pages = $3`, crawl, string(settings), pages)
}

// SnapshotSettings returns the settings of a crawl, which can be long.
func (q Queries) SnapshotSettings(ctx context.Context, crawl string) ([]byte, error) {
	return value[[]byte](ctx, q, "SELECT settings FROM snapshots WHERE crawl = $1", crawl)
}

// PutSnapshotSettings replaces the settings of a crawl.
func (tx *Tx) PutSnapshotSettings(ctx context.Context, crawl string, settings []byte) error {
	return tx.exec(ctx, "UPDATE snapshots SET revision = revision + 1, settings = $2 WHERE crawl = $1", crawl, string(settings))
}

// PutLogs replaces the list of a crawl's logs.
func (tx *Tx) PutLogs(ctx context.Context, crawl, logs string) error {
	return tx.exec(ctx, "UPDATE snapshots SET logs = $2 WHERE crawl = $1", crawl, logs)
}
