package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"

	"github.com/klauspost/compress/s2"
)

// Model is something that takes a pass over a large crawl to work out, such as its summary.
type Model struct {
	// Key stands for all that it was made from.
	Name, Key string
	Data      []byte
}

// DropModels removes all models, as is due before the crawl is analysed again.
func (f *File) DropModels(ctx context.Context) error {
	_, err := f.db.ExecContext(ctx, "UPDATE crawl SET analysis = ''; DROP TABLE IF EXISTS models")
	return f.explain(err)
}

// SaveModels stores models in place of those whose names match a GLOB pattern.
func (f *File) SaveModels(ctx context.Context, replaced string, models []Model) error {
	return f.transact(ctx, func(tx *transaction) error {
		const table = "CREATE TABLE IF NOT EXISTS models (name TEXT PRIMARY KEY, key TEXT NOT NULL, data BLOB NOT NULL)"
		if _, err := tx.ExecContext(ctx, table+"; DELETE FROM models WHERE name GLOB ?", replaced); err != nil {
			return err
		}
		return replace(ctx, tx, "models", slices.Values(models), func(m Model, row *cells) {
			block := s2.Encode(nil, m.Data)
			row.text(m.Name).text(m.Key).blob(binary.BigEndian.AppendUint32(block, crc32.ChecksumIEEE(block)))
		})
	})
}

// Model returns the data of a model, and whether there is one with that name and key. A damaged one is
// missing, since it can be worked out again.
func (f *File) Model(ctx context.Context, name, key string) (data []byte, found bool, err error) {
	err = f.row(ctx, "SELECT 1 FROM sqlite_schema WHERE name = 'models'").Scan(&found)
	if err == nil {
		err = f.row(ctx, "SELECT data FROM models WHERE name = ? AND key = ?", name, key).Scan(&data)
	}
	if errors.Is(err, sql.ErrNoRows) {
		return nil, false, nil
	} else if err != nil {
		return nil, false, f.explain(err)
	}
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return nil, false, nil
	}
	if data, err = s2.Decode(nil, data[:end]); err != nil {
		return nil, false, f.explain(errPacking)
	}
	return data, true, nil
}
