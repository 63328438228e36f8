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
	// Unlike the last ID, a count cannot be made huge by damage.
	var lastID int64
	if err := f.db.QueryRowContext(ctx, "SELECT count(*) FROM urls").Scan(&lastID); err != nil {
		return nil, f.explain(err)
	}
	outcomes := make([]Outcome, lastID+1)
	const query = `SELECT id, use, cookies, words IS NOT NULL, coalesce(status, 0), flags, coalesce(redirect, 0), coalesce(failure, '')
		FROM responses`
	var id, use, cookies, html, status, flags, redirect int64
	var failure string
	err := f.each(ctx, query, func(rows *sql.Rows) error {
		if err := rows.Scan(&id, &use, &cookies, &html, &status, &flags, &redirect, &failure); err != nil {
			return err
		}
		if min(id-1, redirect, use) < 0 || max(id, redirect) > lastID || use > int64(page.AsPage) {
			return errPacking
		}
		outcomes[id] = Outcome{
			Use: page.Use(use), Cookies: cookies != 0, HTML: html != 0, Status: int16(status), Flags: page.Flags(flags),
			Redirect: page.ID(redirect), Failure: page.Reason(failure),
		}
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
		textOrNull(r.title), textOrNull(r.description), textOrNull(r.h1), orNull(r.lang), orNull(string(r.canonical)),
		nullUnless(r.html, int64(r.words)), orNull(int64(r.TextHash)),
	}
}

func textOrNull(text *string) any {
	if text == nil {
		return nil
	}
	return *text
}
