package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// findingKind is noted with each finding in its check's spool.
type findingKind uint32

const (
	plainFinding  findingKind = iota
	linkedFinding             // where the URL is linked from is yet to be added to its evidence
	noFinding                 // the check could not judge the URL
)

// report records a finding with its evidence.
func (r *run) report(row *urlRow, format string, args ...any) {
	r.record(plainFinding, row, 0, format, args...)
}

// reportURL is report for a URL that may have no row.
func (r *run) reportURL(u weburl.URL, format string, args ...any) {
	r.report(cmp.Or(r.find(u), rowless(u)), format, args...)
}

// reportLinked is report with where the URL is linked from added to the evidence.
func (r *run) reportLinked(row *urlRow, format string, args ...any) {
	r.record(linkedFinding, row, 0, format, args...)
}

// reportDuplicate is report for a page of a set of duplicates, which first names.
func (r *run) reportDuplicate(row, first *urlRow, format string, args ...any) {
	r.record(plainFinding, row, first.ID, format, args...)
}

// unchecked records that the check applies to a URL but cannot judge it, and why.
func (r *run) unchecked(row *urlRow, format string, args ...any) {
	// Only the first reason counts, and a page can give one for each of its links.
	if row != r.lastUnchecked {
		r.lastUnchecked = row
		r.record(noFinding, row, 0, format, args...)
	}
}

// uncheckedURL is unchecked for a URL that may have no row.
func (r *run) uncheckedURL(u weburl.URL, format string, args ...any) {
	r.unchecked(cmp.Or(r.find(u), rowless(u)), format, args...)
}

// record passes over all but an error on a URL that another stands for.
func (r *run) record(kind findingKind, row *urlRow, cluster page.ID, format string, args ...any) {
	if row.repeated && r.check.Severity != Error {
		return
	}
	d := r.findings.start().number(uint32(row.ID)).number(uint32(kind))
	if row.ID == 0 {
		d = d.text(string(row.URL))
	}
	r.findings.add(append(fmt.Appendf(d.number(uint32(cluster)), format, args...), r.postscript...))
	r.recorded++
}

// recorded is a finding that is in its spool.
type recorded struct {
	row  *urlRow
	at   spot
	rank uint32
	kind findingKind
}

// kept returns the check's findings by URL, one for each: the first.
func (r *run) kept() []recorded {
	all := make([]recorded, 0, r.recorded)
	for at, n := range r.findings.all() {
		id, kind := page.ID(n.number()), findingKind(n.number())
		if id == 0 {
			all = append(all, recorded{row: rowless(weburl.URL(n.text())), at: at, kind: kind})
		} else if r.spared == nil || !r.spared[id] {
			all = append(all, recorded{r.rows[id], at, r.rows[id].rank, kind})
		}
	}
	slices.SortFunc(all, func(a, b recorded) int {
		order := cmp.Compare(a.rank, b.rank)
		if a.rank == 0 || b.rank == 0 {
			order = strings.Compare(string(a.row.URL), string(b.row.URL))
		}
		return cmp.Or(order, int(a.kind)-int(b.kind), int(a.at-b.at))
	})
	return slices.CompactFunc(all, func(a, b recorded) bool { return a.row.URL == b.row.URL })
}

func (r *run) finding(f recorded) store.Finding {
	n := r.findings.read(f.at)
	if id, _ := n.number(), n.number(); id == 0 {
		n.text()
	}
	found := store.Finding{Check: r.check.ID, ID: f.row.ID, URL: f.row.URL, Cluster: page.ID(n.number()), Unchecked: f.kind == noFinding}
	if found.Evidence = string(n); f.kind == linkedFinding {
		found.Evidence += r.linkedFrom(f.row)
	}
	return found
}

// save ends one check after another, while another goroutine stores what those before have found.
func (s *site) save(ctx context.Context, runs []*run) error {
	// Some checks take long to end and others to store, so each side needs room to get ahead.
	const parcelsAhead = 64
	ctx, cancel := context.WithCancel(ctx)
	parcels := make(chan []store.Finding, parcelsAhead)
	results := make([]store.CheckResult, len(runs))
	var ender errgroup.Group
	ender.Go(func() error {
		defer close(parcels)
		for i, r := range runs {
			if err := r.end(ctx, parcels); err != nil {
				return err
			}
			results[i], *r = r.result, run{} // Its tables can go.
		}
		return s.scratch.err
	})
	err := s.File.SaveFindings(ctx, func(yield func(store.Finding) bool) {
		for parcel := range parcels {
			for _, f := range parcel {
				if !yield(f) {
					return
				}
			}
		}
	}, func() ([]store.CheckResult, error) { return results, ender.Wait() })
	cancel()
	_ = ender.Wait() // SaveFindings has returned this error, or an earlier one.
	return err
}

// end runs what waited for all pages, and sends the check's findings.
func (r *run) end(ctx context.Context, parcels chan<- []store.Finding) error {
	const parcelFindings = 512
	// An ender may add another.
	for i := 0; i < len(r.enders); i++ {
		if err := r.enders[i](ctx); err != nil {
			return err
		}
	}
	for some := range slices.Chunk(r.kept(), parcelFindings) {
		parcel := make([]store.Finding, len(some))
		for i, f := range some {
			parcel[i] = r.finding(f)
		}
		select {
		case parcels <- parcel:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return ctx.Err()
}
