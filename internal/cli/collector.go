package cli

import "runtime/debug"

const (
	growthPercent = 30
	ballastBytes  = 180 << 20
)

// paceCollector lets the heap grow by 54 MiB plus 30% between collections. A small crawl makes much garbage
// and keeps little, so Go's default would collect all the time, and it would double a large crawl's memory.
// The fixed part comes from a ballast, which the caller must keep alive. It is never touched, so it takes
// no memory. Whoever sets GOGC or GOMEMLIMIT gets just that.
func paceCollector(getenv func(string) string) (ballast []byte) {
	if getenv("GOGC") != "" || getenv("GOMEMLIMIT") != "" {
		return nil
	}
	ballast = make([]byte, ballastBytes)
	debug.SetGCPercent(growthPercent)
	return ballast
}
