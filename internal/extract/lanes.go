package extract

import "encoding/binary"

// Text is most of a page, so it is read eight bytes at a time, each in its own lane of a word. A test gives the
// top bit of each lane that passes it. The tests hold for ASCII lanes up to the first that is not.
const (
	lanes    = 8
	eachLane = 0x0101010101010101
	laneTops = 0x80 * eachLane
)

func loadLanes(s []byte) uint64 { return binary.LittleEndian.Uint64(s) }

func lanesFrom(word, low uint64) uint64 { return (word + (0x80-low)*eachLane) & laneTops }

func lanesBelow(word, limit uint64) uint64 { return lanesFrom(word, limit) ^ laneTops }

func lanesBetween(word, low, high uint64) uint64 {
	return lanesFrom(word, low) &^ lanesFrom(word, high+1)
}
