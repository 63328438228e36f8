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

func packLinks(blob []byte, links []page.Link, intern func(string) int) []byte {
	blob = binary.AppendUvarint(blob, uint64(len(links)))
	for i := range links {
		l := &links[i]
		blob = binary.AppendUvarint(blob, uint64(l.Target))
		blob = binary.AppendUvarint(blob, uint64(l.Type)|uint64(l.Position)<<positionShift)
		blob = binary.AppendUvarint(blob, uint64(l.Marks))
	}
	for i := range links {
		for _, text := range [...]string{links[i].Anchor, links[i].Rel, links[i].Fragment} {
			if text == "" {
				blob = append(blob, 0)
			} else if phrase := intern(text); phrase > 0 {
				blob = binary.AppendUvarint(blob, uint64(2*phrase))
			} else {
				blob = append(binary.AppendUvarint(blob, uint64(2*len(text)+1)), text...)
			}
		}
	}
	return blob
}

// unpacker reads a blob. After a fault it gives zeros, so callers check once, at the end.
type unpacker struct {
	blob   []byte
	at     int
	broken bool
}

func (u *unpacker) number() uint64 {
	if u.at < len(u.blob) && u.blob[u.at] < 0x80 {
		u.at++
		return uint64(u.blob[u.at-1])
	}
	return u.longNumber()
}

func (u *unpacker) longNumber() uint64 {
	value, size := binary.Uvarint(u.blob[u.at:])
	if size <= 0 {
		u.broken = true
		return 0
	}
	u.at += size
	return value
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
	target := u.longNumber()
	if target == 0 || target > uint64(lastID) {
		u.broken = true
	}
	kind := u.number()
	edge := page.Edge{Target: page.ID(target), Type: page.LinkType(kind & (1<<positionShift - 1)), Marks: page.Marks(u.number())}
	return edge, page.Position(kind >> positionShift)
}

// text reads one text. The whole blob is given as a string too, so that texts need no copy each.
func (u *unpacker) text(whole string, phrases []string) string {
	if u.at < len(u.blob) && u.blob[u.at] == 0 {
		u.at++
		return ""
	}
	code := u.longNumber()
	switch n := code / 2; {
	case code%2 == 0 && n < uint64(len(phrases)):
		return phrases[n]
	case code%2 == 1 && n <= uint64(len(whole)-u.at):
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
	return nil
}

func unpackEdges(edges []page.Edge, blob []byte, lastID page.ID) ([]page.Edge, error) {
	u := unpacker{blob: blob}
	for range u.count() {
		edge, _ := u.edge(lastID)
		edges = append(edges, edge)
	}
	return edges, u.err()
}

func unpackLinks(links []page.Link, blob []byte, lastID page.ID, phrases []string) ([]page.Link, error) {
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

func unpackIDs(blob []byte) ([]page.ID, error) {
	u := unpacker{blob: blob}
	var ids []page.ID
	var last page.ID
	for u.at < len(blob) && !u.broken {
		last += page.ID(u.number())
		ids = append(ids, last)
	}
	return ids, u.err()
}
