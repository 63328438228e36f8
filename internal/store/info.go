package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Ending says why a crawl stopped.
type Ending string

// The endings.
const (
	Unended     Ending = "" // it is running, or was killed
	Complete    Ending = "complete"
	MaxPages    Ending = "max-pages"
	MaxLevel    Ending = "max-level"
	MaxTime     Ending = "max-time"
	Interrupted Ending = "interrupted"
	Blocked     Ending = "blocked"
	Unreachable Ending = "unreachable"
)

// Info describes a crawl as a whole.
type Info struct {
	Name string
	// Start is the first URL requested, and Entry is where its redirects led.
	Start, Entry weburl.URL
	// Settings are in the form of setup.Values.Stored.
	Settings []byte
	Started  time.Time
	// Duration is the time spent crawling, over all runs.
	Duration time.Duration
	// Pages counts the pages requested.
	Pages  int
	Ending Ending
	// Note says more about an ending that the user did not ask for.
	Note string
	// Analysis identifies the analysis that the file holds. It is empty when there is none that is current.
	Analysis string
}

func (f *File) insertInfo(ctx context.Context, info Info) error {
	_, err := f.db.ExecContext(ctx, "INSERT INTO crawl (name, start, entry, settings, started) VALUES (?, ?, ?, ?, ?)",
		info.Name, info.Start, info.Entry, string(info.Settings), info.Started.UnixMilli())
	return err
}

// Info reads the description of the crawl.
func (f *File) Info(ctx context.Context) (Info, error) {
	var info Info
	var started int64
	var seconds float64
	// Readers set memory aside by the count of pages, so it must be possible.
	err := f.db.QueryRowContext(ctx, `SELECT name, start, entry, settings, started, seconds, pages, ending, note, analysis FROM crawl
		WHERE pages BETWEEN 0 AND (SELECT coalesce(max(id), 0) FROM urls)`).
		Scan(&info.Name, &info.Start, &info.Entry, &info.Settings, &started, &seconds, &info.Pages, &info.Ending, &info.Note, &info.Analysis)
	if errors.Is(err, sql.ErrNoRows) {
		err = errPacking
	}
	info.Started = time.UnixMilli(started)
	info.Duration = time.Duration(seconds * float64(time.Second))
	return info, f.explain(err)
}

// Reopen marks a crawl as running again, under a name and settings that may have changed.
func (f *File) Reopen(ctx context.Context, name string, settings []byte) error {
	_, err := f.db.ExecContext(ctx, "UPDATE crawl SET name = ?, settings = ?, ending = '', note = '', analysis = ''", name, string(settings))
	return f.explain(err)
}

// SaveSettings replaces the settings, for a change that leaves what was requested as it is.
func (f *File) SaveSettings(ctx context.Context, settings []byte) error {
	_, err := f.db.ExecContext(ctx, "UPDATE crawl SET settings = ?", string(settings))
	return f.explain(err)
}

// End records why the crawl stopped.
func (f *File) End(ctx context.Context, ending Ending, note string) error {
	_, err := f.db.ExecContext(ctx, "UPDATE crawl SET ending = ?, note = ?", ending, note)
	return f.explain(err)
}

// Size returns the bytes that the file has once its log is folded in.
func (f *File) Size(ctx context.Context) (size int64, err error) {
	err = f.row(ctx, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").Scan(&size)
	return size, f.explain(err)
}
