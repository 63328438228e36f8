// Package search makes a search index of a stored crawl, and answers queries from it.
//
// The index is one SQLite file. It holds the pages' texts, each word's positions in an FTS5 table, and each word's
// weight in each page as a whole number. Ranking only multiplies and adds those, so an engine elsewhere that is
// given the same numbers ranks alike.
package search

import (
	"context"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/search/query"
)

const (
	// applicationID spells "CRGS" in the file's header.
	applicationID = 0x43524753
	// version rises with every change to the schema, the weights or what package words makes of a text.
	version = 4
	// maxConnections bounds the queries that run at once, and with them the memory that they take.
	maxConnections = 8
)

var (
	// ErrClosed is the answer of an index that has been closed.
	ErrClosed = errors.New("the search index has been closed")
	// ErrDamaged is wrapped by every error in reading an index. Building it again is the cure.
	ErrDamaged = errors.New("cannot be read")
)

// Index is an open index. It is safe for concurrent use, does not need the crawl, and goes on reading the file that
// it opened when a new one replaces it.
type Index struct {
	path string
	info Info
	// idle holds the connections that no query is using. It is closed after them.
	idle        chan *database
	connections int
	closing     sync.Once
	// speller is nil until a word is first misspelt.
	speller atomic.Pointer[query.Speller]
}

// Info describes an index.
type Info struct {
	Stamp string
	// Entry is the crawl's entry page.
	Entry string
	// Pages counts the documents. They are numbered from 0, by group and then by URL.
	Pages int
	// Languages are those whose stemmers were used, the commonest first.
	Languages []string
	// Groups are by name. There are none when the crawl has no URL groups.
	Groups []Group
}

// Group is a URL group, whose documents have the numbers from First to First+Count-1.
type Group struct {
	Name         string
	First, Count int
}

// Stamp identifies all that an index of a crawl depends on: the crawl, its lens and the index's version.
func Stamp(c *analyze.Crawl) string {
	hash, info, lens := xxh3.New(), c.Info, c.Lens
	fmt.Fprintf(hash, "%d %q %q %d %d %d %q %q %d %d %q", version, info.Name, info.Entry, info.Started.UnixMilli(), info.Duration, info.Pages,
		info.Ending, info.Analysis, lens.Waived, lens.Only, lens.GroupNames)
	_ = binary.Write(hash, binary.LittleEndian, lens.Hidden) // Neither these types nor a hash can fail.
	_ = binary.Write(hash, binary.LittleEndian, lens.Groups)
	return fmt.Sprintf("%016x", hash.Sum64())
}

// Ensure opens the index at path, after building it if it is missing, unreadable or has another Stamp.
func Ensure(ctx context.Context, c *analyze.Crawl, path string, progress Progress) (*Index, error) {
	if x, err := Open(ctx, path); err == nil {
		if x.info.Stamp == Stamp(c) {
			return x, nil
		}
		_ = x.Close()
	}
	if err := Build(ctx, c, path, progress); err != nil {
		return nil, err
	}
	x, err := Open(ctx, path)
	if err == nil && x.info.Stamp != Stamp(c) {
		// It might show what this output filter hides.
		_ = x.Close()
		return nil, fmt.Errorf("another search replaced the index %s with one for other filters or groups; try again", path)
	}
	return x, err
}

// Open opens an index for searching.
func Open(ctx context.Context, path string) (*Index, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	x := &Index{path: path, idle: make(chan *database, maxConnections)}
	for range min(max(2, runtime.GOMAXPROCS(0)), maxConnections) {
		db := connect(path, "mode=ro&immutable=1")
		info, err := readInfo(ctx, db)
		if err != nil {
			_, _ = db.close(), x.Close()
			return nil, x.explain(err)
		}
		if x.connections > 0 && info.Stamp != x.info.Stamp {
			_ = db.close() // The file was replaced just now.
			break
		}
		x.info, x.connections = info, x.connections+1
		x.idle <- db
	}
	return x, nil
}

func readInfo(ctx context.Context, db *database) (info Info, err error) {
	var text []byte
	const query = "SELECT json FROM info, pragma_application_id, pragma_user_version WHERE application_id = ? AND user_version = ?"
	if err := db.each(ctx, query, func(rows *sql.Rows) error { return rows.Scan(&text) }, applicationID, version); err != nil {
		return info, err
	} else if text == nil {
		return info, errors.New("another version of crawlgauge wrote it")
	}
	return info, json.Unmarshal(text, &info)
}

// Info describes the index. The lists must not be changed.
func (x *Index) Info() Info { return x.info }

// Close waits for the running queries and closes the file.
func (x *Index) Close() (err error) {
	x.closing.Do(func() {
		for range x.connections {
			err = errors.Join(err, (<-x.idle).close())
		}
		close(x.idle)
	})
	return err
}

// with lends a connection.
func (x *Index) with(ctx context.Context, use func(*database) error) error {
	select {
	case db, open := <-x.idle:
		if !open {
			return ErrClosed
		}
		defer func() { x.idle <- db }()
		return use(db)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// explain says what to do about an error in reading.
func (x *Index) explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, ErrClosed) {
		return err
	}
	return fmt.Errorf("the search index %s %w: %w; delete it, and it is made again from the crawl", x.path, ErrDamaged, err)
}
