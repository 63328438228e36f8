package cli

import "runtime/debug"

const (
	growthPercent = 20
	ballastBytes  = 240 << 20
	// Go clears all of an allocation if any part of it was used before, so the ballast comes in pieces.
	pieceBytes = 4 << 20
)

// paceCollector lets the heap grow by 48 MiB plus 20% between collections. A small crawl makes much garbage
// and keeps little, so Go's default would collect all the time, and it would double a large crawl's memory.
// The fixed part comes from a ballast, which the caller must keep alive. It is never touched, so it takes
// no memory. Whoever sets GOGC or GOMEMLIMIT gets just that.
func paceCollector(getenv func(string) string) (ballast [][]byte) {
	if getenv("GOGC") != "" || getenv("GOMEMLIMIT") != "" {
		return nil
	}
	debug.SetGCPercent(-1)
	for range ballastBytes / pieceBytes {
		ballast = append(ballast, make([]byte, pieceBytes))
	}
	debug.SetGCPercent(growthPercent)
	return ballast
}
