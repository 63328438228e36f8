package projects

import (
	"context"
	"encoding/json"
	"os"
	"path"
	"path/filepath"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
)

// fetchFiles puts a crawl's files of one kind into a folder, but for those that are there. On one machine all are.
func (m *Manager) fetchFiles(ctx context.Context, crawl, kind, dir string) error {
	if m.cluster == nil {
		return nil
	}
	files, err := m.Catalog.Files(ctx, crawl, kind)
	if err == nil && len(files) > 0 {
		err = os.MkdirAll(dir, 0o700)
	}
	for _, f := range files {
		target := filepath.Join(dir, path.Base(f.Name))
		if _, missing := os.Stat(target); missing != nil && err == nil {
			err = m.cluster.Download(ctx, f, target)
		}
	}
	return err
}

// uploadFiles uploads files of one kind from a folder. The caller releases what it returns, also after an error.
func (m *Manager) uploadFiles(ctx context.Context, crawl, kind, dir string, names []string) (files []catalog.File, err error) {
	for _, name := range names {
		f, err := m.cluster.Upload(ctx, crawl, kind+name, filepath.Join(dir, name))
		if err != nil {
			return files, err
		}
		files = append(files, f)
	}
	return files, nil
}

// shareFiles gives a crawl files from a folder: all or none. also, unless nil, is part of the transaction.
func (m *Manager) shareFiles(ctx context.Context, crawl, kind, dir string, names []string, also func(*catalog.Tx) error) error {
	files, err := m.uploadFiles(ctx, crawl, kind, dir, names)
	defer m.cluster.Release(ctx, files...)
	if err != nil {
		return err
	}
	return m.Catalog.Tx(ctx, func(tx *catalog.Tx) error {
		if _, err := findSnapshot(ctx, tx.Queries, crawl); err != nil {
			return err
		}
		if err := attach(ctx, tx, crawl, files); err != nil || also == nil {
			return err
		}
		return also(tx)
	})
}

func attach(ctx context.Context, tx *catalog.Tx, crawl string, files []catalog.File) error {
	for _, f := range files {
		if err := tx.AttachFile(ctx, crawl, f); err != nil {
			return err
		}
	}
	return nil
}

func logIDs(logs []StoredLog) (ids []string) {
	for _, f := range logs {
		ids = append(ids, f.ID)
	}
	return ids
}

// shareLogs is saveLogs in a cluster.
func (m *Manager) shareLogs(ctx context.Context, crawl string, l *Logs, added []StoredLog) error {
	list, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return m.shareFiles(ctx, crawl, catalog.LogFiles, l.dir, logIDs(added), func(tx *catalog.Tx) error {
		if s, err := tx.Snapshot(ctx, crawl); err != nil {
			return err
		} else if s.Logs != l.read {
			return failure(ErrConflict, "the crawl's logs have just been changed on another server; try again")
		}
		files, err := tx.Files(ctx, crawl, catalog.LogFiles)
		for _, f := range files {
			if err == nil && l.find(path.Base(f.Name)) < 0 {
				err = tx.DetachFile(ctx, crawl, f.Name)
			}
		}
		if err != nil {
			return err
		}
		return tx.PutLogs(ctx, crawl, string(list))
	})
}
