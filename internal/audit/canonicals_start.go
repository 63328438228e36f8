package audit

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// A fault counts as the whole site's when it is on one page in siteWideShare, or on siteWidePages of any site.
const (
	siteWideShare = 10
	siteWidePages = 100
)

func canonicalToStart(r *run) {
	onRow(func(row *urlRow) bool { return row.Canonical != "" && r.offeredToSearch(row) }, func(*run, *urlRow) {})(r)
	for start, rows := range r.canonicalsToStart {
		r.report(start, "is the canonical of %s with other content, such as %s", termtext.Count(len(rows), "page"), slices.MinFunc(rows, byProminence).URL)
	}
}

// findCanonicalsToStart returns each entry or home page that many unlike pages name as their canonical, with those pages.
func (s *site) findCanonicalsToStart() map[*urlRow][]*urlRow {
	naming, pages := map[*urlRow][]*urlRow{}, 0
	for _, row := range s.rows[1:] {
		if !row.HTML || !s.offeredToSearch(row) {
			continue
		}
		if row.URL.Query() == "" {
			pages++
		}
		if start := s.startNamedBy(row); start != nil && row.URL.Path() != start.URL.Path() && !isLaterPageOf(row.URL, start.URL) && s.clearlyDiffers(row, start) {
			naming[start] = append(naming[start], row)
		}
	}
	least := max(s.threshold("canonical-to-start"), min(float64(pages)/siteWideShare, siteWidePages))
	for start, rows := range naming {
		paths, texts := map[string]bool{}, map[uint64]bool{}
		for i := 0; i < len(rows) && float64(min(len(paths), len(texts))) < least; i++ {
			paths[rows[i].URL.Path()], texts[rows[i].TextHash] = true, true
		}
		if float64(min(len(paths), len(texts))) < least {
			delete(naming, start)
		}
	}
	return naming
}

// startNamedBy returns where a page's canonical leads, if that is the entry page or the home page of any host.
func (s *site) startNamedBy(row *urlRow) *urlRow {
	target := s.canonicalTarget(row)
	if target == nil {
		return nil
	}
	end := s.endOfRedirects(target)
	if end != nil && (s.isEntryPage(end) || end.URL.Target() == "/" || target.URL.Target() == "/") {
		return end
	}
	return nil
}

// clearlyDiffers spares the variants of a landing page, which change a few words under the same title and heading.
func (s *site) clearlyDiffers(a, b *urlRow) bool {
	if a.TextHash == b.TextHash {
		return false
	}
	x, y := s.textsOf(a), s.textsOf(b)
	return x.Title != y.Title || x.H1 != y.H1 || 10*int(max(a.Words-b.Words, b.Words-a.Words)) > int(b.Words)
}
