package audit

import (
	"cmp"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// urlRow is what stays in memory of a store.Row, whose fields' meanings it shares. It takes 112 bytes and its URL.
type urlRow struct {
	*traits
	URL, Canonical                                  weburl.URL
	TextHash                                        uint64
	Bytes                                           int64
	FirstByte                                       time.Duration
	ID, Parent, Redirect, Final                     page.ID
	Level, Inlinks, UniqueInlinks, Referrers, Words int32
	// rank is its place in the order of all URLs.
	rank  uint32
	texts spot
}

// traits are what a URL has in common with many others. Each combination is kept once.
type traits struct {
	Kind                      page.Kind
	State                     page.State
	Reason                    page.Reason
	Detail, ContentType, Lang string
	Status, Hops              int
	Flags                     page.Flags
	Via                       page.LinkType
	HTML, Indexable           bool
	// These are the answers of the functions with their names.
	broken, unverified, injected, onlyListed bool
	// repeated says that another URL of its return family stands for it. If its content would count but for that,
	// displaced is set in place of content.
	content, repeated, displaced bool
}

// texts are those of a row that only a few checks read.
type texts struct{ Title, Description, H1 string }

// rowless stands in for a URL that has no row.
func rowless(u weburl.URL) *urlRow { return &urlRow{traits: &traits{}, URL: u} }

func isContent(row *urlRow) bool { return row.content }

func compact(r *store.Row, t *traits) urlRow {
	return urlRow{
		traits: t, URL: r.URL, Canonical: r.Canonical, TextHash: r.TextHash, Bytes: r.Bytes, FirstByte: r.FirstByte,
		ID: r.ID, Parent: r.Parent, Redirect: r.Redirect, Final: r.Final, Level: int32(r.Level), Inlinks: int32(r.Inlinks),
		UniqueInlinks: int32(r.UniqueInlinks), Referrers: int32(r.Referrers), Words: int32(r.Words),
	}
}

func traitsOf(c *analyze.Crawl, r *store.Row) traits {
	return traits{
		Kind: r.Kind, State: r.State, Reason: r.Reason, Detail: r.Detail, ContentType: r.ContentType, Lang: r.Lang, Status: r.Status,
		Hops: r.Hops, Flags: r.Flags, Via: r.Via, HTML: r.HTML, Indexable: r.Indexable, content: c.IsContent(r),
		broken: analyze.Broken(r), unverified: analyze.Unverified(r), injected: analyze.Injected(r), onlyListed: OnlyListed(r),
	}
}

// slotOf returns the slot that holds a URL's ID, or else the empty one for it.
func (s *site) slotOf(u weburl.URL) *page.ID {
	for at := xxh3.HashString(string(u)); ; at++ {
		if slot := &s.slots[at&uint64(len(s.slots)-1)]; *slot == 0 || s.rows[*slot].URL == u {
			return slot
		}
	}
}

// find returns the row of a URL, or nil.
func (s *site) find(u weburl.URL) *urlRow { return s.rows[*s.slotOf(u)] }

// textsOf is quickest by rising ID.
func (s *site) textsOf(row *urlRow) texts {
	n := s.texts.read(row.texts)
	return texts{Title: n.text(), Description: n.text(), H1: n.text()}
}

// textField is the place of a text among texts.
type textField int

const (
	rowTitle textField = iota
	rowDescription
	rowH1
)

// textOf is textsOf for one of them.
func (s *site) textOf(row *urlRow, field textField) string {
	n := s.texts.read(row.texts)
	for range field {
		n.bytes()
	}
	return n.text()
}

// byProminence puts the page nearest the entry page first. Unlike IDs, this order is the same in every crawl.
func byProminence(a, b *urlRow) int {
	if a.Level != b.Level {
		return cmp.Compare(uint32(a.Level), uint32(b.Level))
	}
	return cmp.Or(cmp.Compare(len(a.URL), len(b.URL)), cmp.Compare(a.rank, b.rank))
}

// keyOf stands for a text where a table of the texts would be too large. That of an empty one is 0.
func keyOf(text string) uint64 {
	if text == "" {
		return 0
	}
	return xxh3.HashString(text)
}
