package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

const (
	maxMemory = 1 << 30
	// maxWait is for summary, explain and each screen.
	maxWait = 300 * time.Millisecond
	// crawlGrowth bounds a crawl's time per page at the largest size, as a multiple of that at the smallest.
	crawlGrowth = 1.3
	// linearGrowth does so for the other commands. It leaves room for sorting and for caches that no longer hold
	// everything, while what is quadratic grows tenfold.
	linearGrowth = 2
)

// limits are those beside the memory. Zero is none.
type limits struct {
	wall   time.Duration
	growth float64
}

func (b *bench) printHeader() {
	header := "| |"
	for _, s := range b.sizes {
		header += " " + termtext.Number(s.pages) + " pages: wall | CPU | MiB | µs a page |"
	}
	fmt.Printf("%s Growth | Missed |\n|---|%s---|\n", header, strings.Repeat("--:|", 4*len(b.sizes)+1))
}

// printRow prints what something cost at each size, and notes the limits that it missed.
func (b *bench) printRow(name string, l limits, costs []usage) {
	row := "| " + name + " |"
	var perPage []float64
	var missed []string
	for i, u := range costs {
		pages, cpu := b.sizes[i].pages, ""
		if u.cpu > 0 {
			cpu = seconds(u.cpu)
		}
		perPage = append(perPage, u.wall.Seconds()*1e6/float64(pages))
		row += fmt.Sprintf(" %s | %s | %d | %.1f |", seconds(u.wall), cpu, u.peakBytes>>20, perPage[i])
		if u.peakBytes >= maxMemory {
			missed = append(missed, fmt.Sprintf("%d MiB at %d pages", maxMemory>>20, pages))
		}
		if l.wall > 0 && u.wall >= l.wall {
			missed = append(missed, fmt.Sprintf("%v at %d pages", l.wall, pages))
		}
	}
	growth := perPage[len(perPage)-1] / perPage[0]
	// What takes less than a second is mostly noise.
	if l.growth > 0 && growth > l.growth && costs[len(costs)-1].wall > time.Second {
		missed = append(missed, fmt.Sprintf("%gx the time per page", l.growth))
	}
	fmt.Printf("%s %.2fx | %s |\n", row, growth, strings.Join(missed, ", "))
	for _, miss := range missed {
		b.misses = append(b.misses, name+": "+miss)
	}
}

func seconds(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}
