package termtext

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
)

// Number writes a count with thousands separators.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count writes a number and its noun, which takes an s unless the number is 1.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}

// Bytes writes a size in decimal units.
func Bytes(n int64) string { return humanize.Bytes(uint64(max(n, 0))) }

// Duration writes a time to the precision that people care about.
func Duration(d time.Duration) string {
	switch {
	case d < 10*time.Millisecond:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case d < time.Hour:
		return fmt.Sprintf("%d min %d s", d/time.Minute, d%time.Minute/time.Second)
	default:
		return fmt.Sprintf("%d h %d min", d/time.Hour, d%time.Hour/time.Minute)
	}
}

// Millis is Duration for a number of milliseconds.
func Millis(ms float64) string { return Duration(time.Duration(ms * float64(time.Millisecond))) }
