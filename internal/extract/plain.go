package extract

import "encoding/binary"

// copyPlainWords copies text with its white space collapsed, a word at a time, to a dst that is at least as long. It
// stops at the first byte that needs more care: a "<", an "&", what may end a no-break space, or one of the last few.
func copyPlainWords(dst, src []byte, afterSpace bool) (read, written int) {
	spaceBefore := uint64(bit(afterSpace)) << 7
	for read+lanes <= len(src) {
		word := loadLanes(src[read : read+lanes])
		spaces := spaceLanes(word)
		blanks := spaces >> 7 * 0xFF
		binary.LittleEndian.PutUint64(dst[written:written+lanes], word&^blanks|' '*eachLane&blanks)
		stops := (firstLane(word, '<') | firstLane(word, '&') | firstLane(word, 0xA0)) & laneTops
		stops |= spaces & (spaces<<8 | spaceBefore)
		if stops == 0 {
			read, written, spaceBefore = read+lanes, written+lanes, spaces>>56
			continue
		}
		n := lanesBefore(stops)
		read, written = read+n, written+n
		if stops&-stops&spaces == 0 {
			break
		}
		// A second space is dropped, with those that follow it in this word.
		read += lanesBefore(^(blanks >> (8 * n & 63)) & laneTops)
		spaceBefore = 0x80
	}
	return read, written
}
