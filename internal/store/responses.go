package store

import (
	"context"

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
	const query = "SELECT id, use, redirect, cookies, words IS NOT NULL, status, flags, failure FROM responses"
	var failures vocabulary
	err := f.scan(ctx, query, func(c *cursor) error {
		id, use, redirect := c.int(0), c.int(1), c.int(2)
		if min(id-1, redirect, use) < 0 || max(id, redirect) > lastID || use > int64(page.AsPage) {
			return errPacking
		}
		outcomes[id] = Outcome{
			Use: page.Use(use), Redirect: page.ID(redirect), Cookies: c.int(3) != 0, HTML: c.int(4) != 0,
			Status: int16(c.int(5)), Flags: page.Flags(c.int(6)), Failure: page.Reason(failures.of(c.bytes(7))),
		}
		return nil
	})
	return outcomes, err
}

func (r *Record) fillResponse(row *cells) {
	answered := r.Status != 0
	timed := answered && !r.Flags.Has(page.NotModified)
	row.int(int64(r.ID)).int(int64(r.Use)).someInt(int64(r.Status)).someText(string(r.Failure)).someText(r.Detail).int(int64(r.Flags))
	row.someText(r.ContentType).someInt(int64(r.Redirect)).bool(r.Cookies)
	row.int(r.Bytes).when(answered && r.Bytes >= 0).int(r.Transferred).when(answered)
	row.int(r.FirstByte.Microseconds()).when(timed).int(r.Load.Microseconds()).when(timed).int(r.At.UnixMilli())
	for _, text := range [...]*string{r.title, r.description, r.h1} {
		if text == nil {
			row.someText("")
		} else {
			row.text(*text)
		}
	}
	row.someText(r.lang).someText(string(r.canonical)).int(int64(r.words)).when(r.html).someInt(int64(r.TextHash))
}
