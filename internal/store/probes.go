package store

import (
	"context"
	"database/sql"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// ProbeKind says what a probe finds out.
type ProbeKind string

// The kinds of probe.
const (
	ProbeMissing     ProbeKind = "missing"     // what a URL that cannot exist answers
	ProbeTwin        ProbeKind = "twin"        // what the entry page's www or http twin answers
	ProbeConditional ProbeKind = "conditional" // whether an unchanged page answers 304
)

// Probe is a request made to learn about the server, not because a link led there.
type Probe struct {
	Kind     ProbeKind
	URL      weburl.URL
	Status   int
	Failure  page.Reason
	Location weburl.URL
	Title    string
	TextHash uint64
	Flags    page.Flags
}

func saveProbes(ctx context.Context, tx *transaction, b *Batch) error {
	return replace(ctx, tx, "probes", slices.Values(b.Probes), func(p Probe, row *cells) {
		row.text(string(p.Kind)).text(string(p.URL)).int(int64(p.Status)).text(string(p.Failure)).text(string(p.Location))
		row.text(p.Title).int(int64(p.TextHash)).int(int64(p.Flags))
	})
}

// Probes returns the probes that were made.
func (f *File) Probes(ctx context.Context) ([]Probe, error) {
	var probes []Probe
	err := f.each(ctx, "SELECT kind, url, status, failure, location, title, text_hash, flags FROM probes ORDER BY kind, url", func(rows *sql.Rows) error {
		var p Probe
		var hash int64
		err := rows.Scan(&p.Kind, &p.URL, &p.Status, &p.Failure, &p.Location, &p.Title, &hash, &p.Flags)
		p.TextHash = uint64(hash)
		probes = append(probes, p)
		return err
	})
	return probes, err
}
