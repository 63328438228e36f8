package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Batch is what a crawl has learnt since its last commit. It is saved whole or not at all, so the file
// is always a state that the crawl can go on from.
type Batch struct {
	// URLs are new, and take the next IDs in order.
	URLs    []weburl.URL
	Records []*Record
	Robots  []page.RobotsFile
	Probes  []Probe
	Pace    []PaceSample
	// Sitemaps are new, or replace those with their ID.
	Sitemaps []Sitemap
	Listings []Listing
	// Pages and Duration are the crawl's totals so far.
	Pages    int
	Duration time.Duration

	bytes int
}

// Add appends a record.
func (b *Batch) Add(r *Record) {
	b.Records = append(b.Records, r)
	b.bytes += r.size()
}

// Empty reports whether the batch holds no row.
func (b *Batch) Empty() bool {
	return len(b.URLs)+len(b.Records)+len(b.Robots)+len(b.Probes)+len(b.Pace)+len(b.Sitemaps) == 0
}

// Bytes estimates the memory that the batch's records hold.
func (b *Batch) Bytes() int { return b.bytes }

// Writer saves batches, from one goroutine. After an error it must not be used again.
type Writer struct {
	file    *File
	lastID  page.ID
	phrases *dictionary
	// blob is room for a commit.
	blob []byte
}

// Writer prepares to add to the file.
func (f *File) Writer(ctx context.Context) (*Writer, error) {
	lastID, err := f.lastID(ctx)
	if err != nil {
		return nil, err
	}
	phrases, err := f.phrases(ctx, 0, maxPhrases)
	if err != nil {
		return nil, err
	}
	return &Writer{file: f, lastID: lastID, phrases: newDictionary(phrases)}, nil
}

// Pack turns a record's Links into its Edges and a fraction of their memory, unless that is done. Commit would
// do it, but it is quicker while the links are in the processor's cache. It is safe for concurrent use.
func (w *Writer) Pack(r *Record) {
	if len(r.Links) == 0 {
		return
	}
	r.Edges = make([]page.Edge, len(r.Links))
	for i := range r.Links {
		r.Edges[i] = r.Links[i].Edge()
	}
	buffer := packingBuffers.Get().(*[]byte)
	defer packingBuffers.Put(buffer)
	*buffer = packTexts((*buffer)[:0], r.Links, w.phrases.intern)
	r.Links, r.linkTexts = nil, slices.Clone(*buffer)
}

// Commit saves a batch.
func (w *Writer) Commit(ctx context.Context, b *Batch) error {
	return w.file.transact(ctx, func(tx *transaction) error {
		for _, save := range []func(context.Context, *transaction, *Batch) error{
			w.saveURLs, w.saveRecords, saveRobots, saveProbes, savePace, saveSitemaps, saveListings,
		} {
			if err := save(ctx, tx, b); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, "UPDATE crawl SET pages = ?, seconds = ?", b.Pages, b.Duration.Seconds())
		return err
	})
}

func (w *Writer) saveURLs(ctx context.Context, tx *transaction, b *Batch) error {
	return insert(ctx, tx, "urls", slices.Values(b.URLs), func(u weburl.URL, row *cells) {
		w.lastID++
		row.int(int64(w.lastID)).text(string(u))
	})
}

// saveRecords writes details and links even when they are empty, so that none stay from a record that a
// second request replaces.
func (w *Writer) saveRecords(ctx context.Context, tx *transaction, b *Batch) error {
	// Rows that come by rising ID are appended to their tables and indexes.
	slices.SortStableFunc(b.Records, func(x, y *Record) int { return cmp.Compare(x.ID, y.ID) })
	for _, table := range []struct {
		name string
		fill func(*Record, *cells)
	}{
		{"responses", (*Record).fillResponse},
		{"details", func(r *Record, row *cells) {
			row.int(int64(r.ID)).text(r.Protocol).int(r.CertificateExpires.Unix()).when(!r.CertificateExpires.IsZero())
			row.text(r.header).text(r.facts).text(r.headings).blob(r.ids).blob(r.text).blob(r.source)
		}},
		{"outlinks", func(r *Record, row *cells) {
			w.Pack(r)
			w.blob = packLinks(w.blob[:0], r.Edges, r.linkTexts)
			row.int(int64(r.ID)).blob(w.blob)
		}},
	} {
		if err := replace(ctx, tx, table.name, slices.Values(b.Records), table.fill); err != nil {
			return err
		}
	}
	return w.phrases.save(ctx, tx)
}
