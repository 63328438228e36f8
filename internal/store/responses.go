package store

import (
	"context"
	"database/sql"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// Outcome is the part of a response that decides how a crawl goes on. It is zero for a URL that was not
// requested.
type Outcome struct {
	Use      page.Use
	Cookies  bool
	HTML     bool
	Status   int16
	Flags    page.Flags
	Redirect page.ID
	Failure  page.Reason
}

// Outcomes returns the outcome of every URL, indexed by ID.
func (f *File) Outcomes(ctx context.Context) ([]Outcome, error) {
	lastID, err := f.lastID(ctx)
	if err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, lastID+1)
	const query = `SELECT id, use, cookies, words IS NOT NULL, coalesce(status, 0), flags, coalesce(redirect, 0), coalesce(failure, '')
		FROM responses`
	err = f.each(ctx, query, func(rows *sql.Rows) error {
		var id, use, status, flags, redirect int64
		var o Outcome
		var failure string
		if err := rows.Scan(&id, &use, &o.Cookies, &o.HTML, &status, &flags, &redirect, &failure); err != nil {
			return err
		}
		if min(id, redirect) < 0 || max(id, redirect) > int64(lastID) {
			return errPacking
		}
		o.Use, o.Status, o.Flags, o.Redirect, o.Failure = page.Use(use), int16(status), page.Flags(flags), page.ID(redirect), page.Reason(failure)
		outcomes[id] = o
		return nil
	})
	return outcomes, err
}

const insertResponse = "INSERT OR REPLACE INTO responses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"

func (r *Record) responseRow() []any {
	answered := r.Status != 0
	timed := answered && !r.Flags.Has(page.NotModified)
	return []any{
		int64(r.ID), int64(r.Use), orNull(int64(r.Status)), orNull(string(r.Failure)), orNull(r.Detail), int64(r.Flags),
		orNull(r.ContentType), orNull(int64(r.Redirect)), r.Cookies,
		nullUnless(answered && r.Bytes >= 0, r.Bytes), nullUnless(answered, r.Transferred),
		nullUnless(timed, r.FirstByte.Microseconds()), nullUnless(timed, r.Load.Microseconds()), r.At.UnixMilli(),
		r.title, r.description, r.h1, orNull(r.lang), orNull(string(r.canonical)),
		nullUnless(r.html, int64(r.words)), orNull(int64(r.TextHash)),
	}
}
