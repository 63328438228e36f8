package graph

import (
	"encoding/binary"
	"slices"
)

// chunkBytes is the size of the pieces in which Links grows.
const chunkBytes = 256 << 10

// Links lists each node's targets, in their order, at about three bytes a link. Unlike a Graph it can be filled
// in any order, and never needs room for a second copy of itself.
type Links struct {
	nodes int
	// places is indexed by node, and nil until one has targets.
	places []place
	// chunks holds each list as varints: its length, then its targets.
	chunks [][]byte
}

// place is where a list begins. Its chunk is counted from 1.
type place struct{ chunk, offset uint32 }

// NewLinks returns the links of so many nodes, none of which has any.
func NewLinks(nodes int) *Links { return &Links{nodes: nodes} }

// Set gives a node its targets.
func (l *Links) Set(node uint32, targets []uint32) {
	if len(targets) == 0 {
		return
	}
	if l.places == nil {
		l.places = make([]place, l.nodes)
	}
	room := (1 + len(targets)) * binary.MaxVarintLen32
	if last := len(l.chunks) - 1; last < 0 || len(l.chunks[last])+room > cap(l.chunks[last]) {
		l.chunks = append(l.chunks, make([]byte, 0, max(room, chunkBytes)))
	}
	chunk := &l.chunks[len(l.chunks)-1]
	l.places[node] = place{uint32(len(l.chunks)), uint32(len(*chunk))}
	*chunk = binary.AppendUvarint(*chunk, uint64(len(targets)))
	for _, target := range targets {
		*chunk = binary.AppendUvarint(*chunk, uint64(target))
	}
}

// Of returns a node's targets, in buffer if that has room.
func (l *Links) Of(node uint32, buffer []uint32) []uint32 {
	if l.places == nil || l.places[node].chunk == 0 {
		return buffer[:0]
	}
	at := l.places[node]
	packed := l.chunks[at.chunk-1][at.offset:]
	count, size := binary.Uvarint(packed)
	targets := slices.Grow(buffer[:0], int(count))[:count]
	for i := range targets {
		var target uint64
		packed = packed[size:]
		target, size = binary.Uvarint(packed)
		targets[i] = uint32(target)
	}
	return targets
}
