package search

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"strings"
)

const (
	// sorterBytes is what a sorter may hold in memory. The largest of the Java docs needs 20 MB.
	sorterBytes = 32 << 20
	// keyOverhead is roughly what a map spends on an entry.
	keyOverhead = 80
)

// sorter gathers bytes under keys, and gives them back by key. What does not fit in memory waits in a temporary
// database.
type sorter struct {
	held        map[string]*[]byte
	size, limit int
	// spilled is nil while all fits.
	spilled *database
}

func newSorter(limit int) *sorter { return &sorter{held: map[string]*[]byte{}, limit: limit} }

// add appends to what a key has.
func (s *sorter) add(key string, data []byte) {
	list := s.held[key]
	if list == nil {
		list = new([]byte)
		s.held[strings.Clone(key)] = list
		s.size += len(key) + keyOverhead
	}
	*list = append(*list, data...)
	s.size += len(data)
}

// relieve frees the memory if the limit is passed.
func (s *sorter) relieve(ctx context.Context) error {
	if s.size < s.limit {
		return nil
	}
	return s.spill(ctx)
}

func (s *sorter) spill(ctx context.Context) error {
	if s.spilled == nil {
		s.spilled = connect("", "")
		if err := s.spilled.exec(ctx, "PRAGMA journal_mode(OFF); BEGIN; CREATE TABLE runs (key TEXT, data BLOB)"); err != nil {
			return err
		}
	}
	runs := inserter{db: s.spilled, table: "runs"}
	for _, key := range slices.Sorted(maps.Keys(s.held)) {
		if err := runs.add(ctx, key, *s.held[key]); err != nil {
			return err
		}
	}
	s.held, s.size = map[string]*[]byte{}, 0
	return runs.flush(ctx)
}

// drain calls visit with each key, in byte order, and all that was added to it, in the order of adding. The data
// is valid during the call.
func (s *sorter) drain(ctx context.Context, visit func(key string, data []byte) error) error {
	if s.spilled == nil {
		for _, key := range slices.Sorted(maps.Keys(s.held)) {
			if err := visit(key, *s.held[key]); err != nil {
				return err
			}
			delete(s.held, key)
		}
		return nil
	}
	if err := s.spill(ctx); err != nil {
		return err
	}
	// With the index, only the keys are sorted and not the data.
	if err := s.spilled.exec(ctx, "CREATE INDEX runs_by_key ON runs (key)"); err != nil {
		return err
	}
	var current string
	var all []byte
	err := s.spilled.each(ctx, "SELECT key, data FROM runs ORDER BY key, rowid", func(rows *sql.Rows) error {
		var key string
		var data sql.RawBytes
		err := rows.Scan(&key, &data)
		if err == nil && key != current && len(all) > 0 {
			err, all = visit(current, all), all[:0]
		}
		current, all = key, append(all, data...)
		return err
	})
	if err != nil || len(all) == 0 {
		return err
	}
	return visit(current, all)
}

func (s *sorter) close() {
	if s.spilled != nil {
		_ = s.spilled.close() // Nothing in it is to be kept.
	}
}
