package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Listing is one entry of a sitemap. A URL that is listed twice has two.
type Listing struct {
	// Sitemap is the file's ID.
	Sitemap, Line int
	// ID is 0 for a URL of another site, which is no part of the crawl.
	ID page.ID
	// Written is the URL as listed, if ID is 0 or --map-host or --strip-param made it another; else "".
	Written weburl.URL
	// Lastmod is as written.
	Lastmod    string
	Alternates []Alternate
}

// Alternate is an hreflang annotation in a sitemap. Its URL has been through --map-host and --strip-param.
type Alternate struct {
	Lang string     `json:"lang"`
	URL  weburl.URL `json:"url"`
}

// AddListing appends a listing.
func (b *Batch) AddListing(l Listing) {
	const overhead = 100
	b.Listings = append(b.Listings, l)
	b.bytes += overhead * (1 + len(l.Alternates))
}

func saveListings(ctx context.Context, tx *transaction, b *Batch) error {
	return insert(ctx, tx, "listings", slices.Values(b.Listings), func(l Listing, row *cells) {
		var alternates []byte
		if len(l.Alternates) > 0 {
			alternates, _ = json.Marshal(l.Alternates) // Strings cannot fail.
		}
		row.int(int64(l.Sitemap)).int(int64(l.Line)).int(int64(l.ID)).someText(string(l.Written)).someText(l.Lastmod).someText(string(alternates))
	})
}

// EachListing calls visit with every entry of every sitemap, file by file and in the file's order.
func (f *File) EachListing(ctx context.Context, visit func(Listing)) error {
	return f.eachListing(ctx, "", visit)
}

// Listings returns the entries for one URL. It is quick in an analysed crawl.
func (f *File) Listings(ctx context.Context, id page.ID) ([]Listing, error) {
	var listings []Listing
	err := f.eachListing(ctx, "WHERE id = ?", func(l Listing) { listings = append(listings, l) }, int64(id))
	return listings, err
}

func (f *File) eachListing(ctx context.Context, where string, visit func(Listing), args ...any) error {
	lastID, err := f.lastID(ctx)
	if err != nil {
		return err
	}
	query := `SELECT sitemap, line, id, coalesce(written, ''), coalesce(lastmod, ''), alternates,
		sitemap BETWEEN 1 AND (SELECT count(*) FROM sitemap_files) FROM listings ` + where + " ORDER BY rowid"
	return f.each(ctx, query, func(rows *sql.Rows) error {
		var l Listing
		var alternates sql.RawBytes
		var filed bool
		if err := rows.Scan(&l.Sitemap, &l.Line, &l.ID, &l.Written, &l.Lastmod, &alternates, &filed); err != nil {
			return err
		}
		if !filed || l.ID > lastID || len(alternates) > 0 && json.Unmarshal(alternates, &l.Alternates) != nil {
			return errPacking
		}
		visit(l)
		return nil
	}, args...)
}

// EachListed calls visit with the ID of each entry that is on the site, repeats included.
func (f *File) EachListed(ctx context.Context, visit func(page.ID)) error {
	lastID, err := f.lastID(ctx)
	if err != nil {
		return err
	}
	return f.each(ctx, "SELECT id FROM listings WHERE id <> 0", func(rows *sql.Rows) error {
		var id int64
		if err := rows.Scan(&id); err != nil {
			return err
		}
		if id < 0 || id > int64(lastID) {
			return errPacking
		}
		visit(page.ID(id))
		return nil
	})
}
