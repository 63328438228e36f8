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

func lanesBetween(word, low, high uint64) uint64 {
	return lanesFrom(word, low) &^ lanesFrom(word, high+1)
}

// spaceLanes tests for spaces and control characters, and holds beyond ASCII.
func spaceLanes(word uint64) uint64 {
	return ^((word&^laneTops + (0x80-'!')*eachLane) | word) & laneTops
}

// firstLane tests for a byte, and holds beyond ASCII up to the first lane that passes. It leaves noise below
// the top bits.
func firstLane(word, c uint64) uint64 {
	word ^= c * eachLane
	return (word - eachLane) &^ word
}

// lanesBefore counts the lanes before the first that has passed a test. Multiplying adds them up, which is quicker than
// the instruction that counts zeros on every x86-64.
func lanesBefore(passed uint64) int { return int((passed&-passed>>7 - 1) & eachLane * eachLane >> 56) }
