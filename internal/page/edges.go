package page

import "encoding/binary"

// Edges are a page's edges packed for memory, in about three bytes each. An edge is a varint of twice its
// target, plus one if its type and marks follow, which they do unless it is a plain <a>.
type Edges string

// PackEdges packs edges in their order.
func PackEdges(edges []Edge) Edges {
	packed := make([]byte, 0, 2048)
	for _, e := range edges {
		if e.Type == LinkA && e.Marks == 0 {
			packed = binary.AppendUvarint(packed, 2*uint64(e.Target))
		} else {
			packed = append(binary.AppendUvarint(packed, 2*uint64(e.Target)+1), byte(e.Type))
			packed = binary.LittleEndian.AppendUint16(packed, uint16(e.Marks))
		}
	}
	return Edges(packed)
}

// Unpack returns the edges, in the memory of buffer if they fit.
func (p Edges) Unpack(buffer []Edge) []Edge {
	edges := buffer[:0]
	for at := 0; at < len(p); {
		var code uint64
		for shift, more := 0, true; more; shift, at = shift+7, at+1 {
			code, more = code|uint64(p[at]&0x7f)<<(shift&63), p[at] >= 0x80
		}
		e := Edge{Target: ID(code / 2)}
		if code%2 == 1 {
			e.Type, e.Marks = LinkType(p[at]), Marks(p[at+1])|Marks(p[at+2])<<8
			at += 3
		}
		edges = append(edges, e)
	}
	return edges
}
