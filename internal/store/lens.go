package store

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Lens is a way of looking at a crawl. It changes what tables and reports show, never the file. The zero
// value shows everything.
type Lens struct {
	// Hidden marks, by ID, the URLs that the output filter leaves out. It is nil when there is none.
	Hidden []bool
	// Groups holds each page's index into GroupNames, by ID. It is nil without groups, and GroupNames[0]
	// is empty, for URLs that are no pages.
	Groups     []uint32
	GroupNames []string
	// Only limits everything to the group with this index, unless it is 0.
	Only uint32
	// InOnly marks, by ID, the pages of that group and the resources and external URLs they refer to.
	InOnly []bool
	// Linked marks, by ID, the other pages that it links to, and where their redirects lead.
	Linked []bool
	// Spreads says, by check, whose concern a finding is beside its URL's.
	Spreads map[string]Spread
	// Mutes reports whether a check's finding on a URL is left out. It is nil when none is.
	Mutes func(check string, u weburl.URL) bool
	// Waived are the flags that, being ignored by the crawl, do not keep a page's content from counting.
	Waived page.Flags
	// Extracted names the custom columns.
	Extracted []string
}

// Spread says which groups a finding on a URL outside them concerns.
type Spread uint8

// The spreads.
const (
	ToNone    Spread = iota
	ToSources        // those that link to the URL
	ToAll
)

// Hides reports whether the output filter leaves a URL out.
func (l *Lens) Hides(id page.ID) bool { return int(id) < len(l.Hidden) && l.Hidden[id] }

// Shows reports whether a URL has a row.
func (l *Lens) Shows(id page.ID) bool {
	return !l.Hides(id) && (l.Only == 0 || int(id) < len(l.InOnly) && l.InOnly[id])
}

// Group returns the name of a page's group, or "".
func (l *Lens) Group(id page.ID) string {
	if int(id) >= len(l.Groups) {
		return ""
	}
	return l.GroupNames[l.Groups[id]]
}

// Reports reports whether a finding is shown.
func (l *Lens) Reports(f Finding) bool {
	concerns := l.Shows(f.ID)
	if !concerns && !l.Hides(f.ID) {
		spread := l.Spreads[f.Check]
		concerns = spread == ToAll || spread == ToSources && (f.ID == 0 || int(f.ID) < len(l.Linked) && l.Linked[f.ID])
	}
	return !f.Unchecked && concerns && (l.Mutes == nil || !l.Mutes(f.Check, f.URL))
}

func (l *Lens) filters() bool { return l.Hidden != nil || l.Only != 0 || l.Mutes != nil }

// Label is what a lens judges a URL by.
type Label struct {
	ID     page.ID
	URL    weburl.URL
	Kind   page.Kind
	Reason page.Reason
	Flags  page.Flags
}

// EachLabel calls visit with every URL of an analysed crawl, by rising ID.
func (f *File) EachLabel(ctx context.Context, visit func(Label)) error {
	const query = "SELECT id, url, kind, reason, flags FROM nodes JOIN urls USING (id) ORDER BY id"
	var kinds, reasons vocabulary
	var id page.ID
	return f.scan(ctx, query, func(c *cursor) error {
		if id++; c.int(0) != int64(id) {
			return errPacking
		}
		visit(Label{id, weburl.URL(c.text(1)), page.Kind(kinds.of(c.bytes(2))), page.Reason(reasons.of(c.bytes(3))), page.Flags(c.int(4))})
		return nil
	})
}
