package audit

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func (s *site) loadRows(ctx context.Context) error {
	// Rows and URLs are allocated many at a time, which spares the collector and leaves no gaps between them.
	const rowsAtOnce, urlBytesAtOnce = 512, 32 << 10
	var free []urlRow
	var urls strings.Builder
	keep := func(u weburl.URL) weburl.URL {
		if urls.Cap()-urls.Len() < len(u) {
			urls.Reset()
			urls.Grow(max(len(u), urlBytesAtOnce))
		}
		urls.WriteString(string(u))
		return weburl.URL(urls.String()[urls.Len()-len(u):])
	}
	s.rows, s.traits = []*urlRow{nil}, map[traits]*traits{}
	err := s.ScanRows(ctx, func(r *store.Row) {
		if len(free) == 0 {
			free = make([]urlRow, rowsAtOnce)
		}
		row := &free[0]
		*row = compact(r, s.shared(traitsOf(s.Crawl, r)))
		row.URL = keep(r.URL)
		if row.Canonical == row.URL {
			row.Canonical = row.URL // The copy can go.
		}
		if r.Title != "" || r.Description != "" || r.H1 != "" {
			row.texts = s.texts.add(s.texts.start().text(r.Title).text(r.Description).text(r.H1))
		}
		s.rows, free = append(s.rows, row), free[1:]
	})
	if err != nil {
		return err
	}
	if len(s.rows)-1 != int(s.Links.LastID()) {
		return s.damaged()
	}
	for id, row := range s.rows[1:] {
		if int(row.ID) != id+1 || !s.knows(row.Parent, row.Redirect, row.Final) {
			return s.damaged()
		}
	}
	if slices.ContainsFunc(s.rows[1:], s.missesItsEnd) {
		return s.damaged()
	}
	s.indexRows()
	return nil
}

// knows reports whether each ID is 0 or has a row. SQLite does not notice a flipped bit.
func (s *site) knows(ids ...page.ID) bool { return int(slices.Max(ids)) < len(s.rows) }

func (s *site) damaged() error { return fmt.Errorf("%s %w", s.File.Path(), store.ErrDamaged) }

// missesItsEnd reports whether a URL's redirects do not lead where its row says.
func (s *site) missesItsEnd(row *urlRow) bool {
	end := s.endOfRedirects(row)
	for hops := 0; end != nil && row != nil && row != end && hops < walk.MaxHops; hops++ {
		row = s.rows[row.Redirect]
	}
	return end != nil && row != end
}

func (s *site) shared(t traits) *traits {
	kept := s.traits[t]
	if kept == nil {
		kept = new(t)
		s.traits[t] = kept
	}
	return kept
}

func (s *site) indexRows() {
	sorted := slices.Clone(s.rows[1:])
	slices.SortFunc(sorted, func(a, b *urlRow) int { return strings.Compare(string(a.URL), string(b.URL)) })
	s.slots = make([]page.ID, 1<<bits.Len(uint(len(s.rows)*3/2)))
	for rank, row := range sorted {
		row.rank, *s.slotOf(row.URL) = uint32(rank), row.ID
	}
	for _, row := range s.rows[1:] {
		if row.Canonical == "" || row.Canonical == row.URL {
			continue
		}
		if target := s.find(row.Canonical); target != nil {
			row.Canonical = target.URL // The copy can go.
		}
	}
}
