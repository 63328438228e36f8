package store

import (
	"encoding/binary"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// A page's links are packed into one blob of unsigned varints: their number, then for each link its
// target, its type and position (type + 32 * position) and its marks, and then for each link its anchor,
// rel and fragment. The texts come last so that walking the site need not read them. A text is 0 when
// empty, 2n for phrase n, or 2n+1 followed by its n bytes.

const positionShift = 5

// packTexts appends each link's position, a byte each, and then the texts of the links.
func packTexts(blob []byte, links []page.Link, intern func(string) int) []byte {
	for i := range links {
		blob = append(blob, byte(links[i].Position))
	}
	for i := range links {
		blob = packText(blob, links[i].Anchor, intern)
		blob = packText(blob, links[i].Rel, intern)
		blob = packText(blob, links[i].Fragment, intern)
	}
	return blob
}

func packText(blob []byte, text string, intern func(string) int) []byte {
	if text == "" {
		return append(blob, 0)
	}
	if phrase := intern(text); phrase > 0 {
		return binary.AppendUvarint(blob, uint64(2*phrase))
	}
	return append(binary.AppendUvarint(blob, uint64(2*len(text)+1)), text...)
}

// packLinks joins edges with what packTexts made of their links.
func packLinks(blob []byte, edges []page.Edge, texts []byte) []byte {
	blob = binary.AppendUvarint(blob, uint64(len(edges)))
	for i, e := range edges {
		blob = binary.AppendUvarint(blob, uint64(e.Target))
		blob = binary.AppendUvarint(blob, uint64(e.Type)|uint64(texts[i])<<positionShift)
		blob = binary.AppendUvarint(blob, uint64(e.Marks))
	}
	return append(blob, texts[len(edges):]...)
}

// unpacker reads a blob. After a fault it gives zeros, so callers check once, at the end.
type unpacker struct {
	blob   []byte
	at     int
	broken bool
	// unread is why a phrase could not be had.
	unread error
}

func (u *unpacker) number() uint64 {
	// Nearly all numbers have one or two bytes, which are read without a branch between them.
	if u.at+1 < len(u.blob) {
		if low, high := uint64(u.blob[u.at]), uint64(u.blob[u.at+1]); low&high < 0x80 {
			more := low >> 7
			u.at += 1 + int(more)
			return low&0x7f | high<<7&-more
		}
	}
	value, size := binary.Uvarint(u.blob[u.at:])
	if size <= 0 {
		u.broken = true
		return 0
	}
	u.at += size
	return value
}

// skipZero passes over the next number if it is 0, as most marks and texts are. It costs no call.
func (u *unpacker) skipZero() bool {
	zero := u.at < len(u.blob) && u.blob[u.at] == 0
	if zero {
		u.at++
	}
	return zero
}

// count reads a number of things that each take at least one of the remaining bytes.
func (u *unpacker) count() int {
	n := u.number()
	if n > uint64(len(u.blob)-u.at) {
		u.broken = true
		return 0
	}
	return int(n)
}

func (u *unpacker) edge(lastID page.ID) (page.Edge, page.Position) {
	target := u.number()
	if target == 0 || target > uint64(lastID) {
		u.broken = true
	}
	kind, marks := u.number(), uint64(0)
	if !u.skipZero() {
		marks = u.number()
	}
	edge := page.Edge{Target: page.ID(target), Type: page.LinkType(kind & (1<<positionShift - 1)), Marks: page.Marks(marks)}
	return edge, page.Position(kind >> positionShift)
}

// text reads one text. The whole blob is given as a string too, so that texts need no copy each.
func (u *unpacker) text(whole string, phrases *phraseBook) string {
	if u.skipZero() {
		return ""
	}
	code := u.number()
	switch n := code / 2; {
	case u.unread != nil:
		return ""
	case code%2 == 0:
		var text string
		text, u.unread = phrases.text(n)
		return text
	case n <= uint64(len(whole)-u.at):
		u.at += int(n)
		return whole[u.at-int(n) : u.at]
	default:
		u.broken = true
		return ""
	}
}

func (u *unpacker) err() error {
	if u.broken {
		return errPacking
	}
	return u.unread
}

func unpackEdges(edges []page.Edge, blob []byte, lastID page.ID) ([]page.Edge, error) {
	u := unpacker{blob: blob}
	for range u.count() {
		edge, _ := u.edge(lastID)
		edges = append(edges, edge)
	}
	return edges, u.err()
}

func unpackLinks(links []page.Link, blob []byte, lastID page.ID, phrases *phraseBook) ([]page.Link, error) {
	u := unpacker{blob: blob}
	first, count := len(links), u.count()
	links = slices.Grow(links, count)[:first+count]
	added := links[first:]
	for i := range added {
		l := &added[i]
		edge, position := u.edge(lastID)
		l.Target, l.Type, l.Marks, l.Position = edge.Target, edge.Type, edge.Marks, position
	}
	u.blob, u.at = blob[u.at:], 0
	whole := string(u.blob)
	for i := range added {
		l := &added[i]
		l.Anchor = u.text(whole, phrases)
		l.Rel = u.text(whole, phrases)
		l.Fragment = u.text(whole, phrases)
	}
	return links, u.err()
}

// packIDs writes rising IDs as their differences.
func packIDs(blob []byte, ids []page.ID) []byte {
	var last page.ID
	for _, id := range ids {
		blob = binary.AppendUvarint(blob, uint64(id-last))
		last = id
	}
	return blob
}

func unpackIDs(blob []byte) ([]page.ID, error) { return unpackFirstIDs(blob, len(blob)) }

func unpackFirstIDs(blob []byte, limit int) ([]page.ID, error) {
	u := unpacker{blob: blob}
	var ids []page.ID
	var last page.ID
	for u.at < len(blob) && !u.broken && len(ids) < limit {
		last += page.ID(u.number())
		ids = append(ids, last)
	}
	return ids, u.err()
}
