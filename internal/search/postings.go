package search

import (
	"encoding/binary"
	"errors"
	"slices"
)

var errPostings = errors.New("a list of pages makes no sense")

// Posting says how much a term speaks for a document. Weight holds all that does not depend on the query:
// BM25 over the fields, and the link score.
type Posting struct {
	Document uint32
	Weight   uint16
}

// looseBytes is the size of a posting while the index is built.
const looseBytes = 6

func (p Posting) appendLoose(list []byte) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint32(list, p.Document), p.Weight)
}

// packPostings turns loose postings into varints: each document's distance from the last, then its weight.
func packPostings(loose []byte) []byte {
	packed, last := make([]byte, 0, len(loose)/2), uint32(0)
	for p := range slices.Chunk(loose, looseBytes) {
		document := binary.LittleEndian.Uint32(p)
		packed = binary.AppendUvarint(packed, uint64(document-last))
		packed, last = binary.AppendUvarint(packed, uint64(binary.LittleEndian.Uint16(p[4:]))), document
	}
	return packed
}

// eachPosting reads packed postings of an index with so many pages.
func eachPosting(packed []byte, pages int, visit func(Posting)) error {
	for document := uint64(0); len(packed) > 0; {
		distance, first := binary.Uvarint(packed)
		weight, second := binary.Uvarint(packed[max(first, 0):])
		if document += distance; first <= 0 || second <= 0 || document >= uint64(pages) {
			return errPostings
		}
		visit(Posting{uint32(document), uint16(weight)})
		packed = packed[first+second:]
	}
	return nil
}
