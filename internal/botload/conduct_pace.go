package botload

import (
	"math"
	"time"
)

const (
	blockWindows = 64
	// maxBlocks bounds the windows of all bots to some 50 MB: years of one bot that never rests. Requests in further
	// blocks are not held against anyone.
	maxBlocks = 150_000
)

// paceWindows counts a bot's page requests in fixed windows of several delays each. Gaps between lines would
// accuse the innocent: logs round to the second, write a line when its answer ends, and come in any order.
type paceWindows struct {
	delay time.Duration
	line  int
	// allowed requests fit in a window of so many seconds, with one second to spare.
	seconds, allowed int64
	blocks           map[int64]*[blockWindows]uint32
}

func newPaceWindows(delay time.Duration, line int) *paceWindows {
	seconds := max(10, int64(math.Ceil(3*delay.Seconds())))
	return &paceWindows{delay, line, seconds, int64(time.Duration(seconds+1)*time.Second/delay) + 1, map[int64]*[blockWindows]uint32{}}
}

func (w *paceWindows) add(at time.Time, blocks *int) {
	window := max(at.Unix(), 0) / w.seconds
	block := w.blocks[window/blockWindows]
	if block == nil {
		if *blocks >= maxBlocks {
			return
		}
		*blocks++
		block = new([blockWindows]uint32)
		w.blocks[window/blockWindows] = block
	}
	block[window%blockWindows]++
}

// breach has no name or standing yet. stopped says that the bot has slowed down since.
func (w *paceWindows) breach(zone *time.Location) (b DelayBreach, stopped bool) {
	b = DelayBreach{Line: w.line, DelaySeconds: w.delay.Seconds(), WindowSeconds: w.seconds, Allowed: w.allowed}
	var requests byDay
	var peak, last int64
	for number, block := range w.blocks {
		for i, count := range block {
			n, start := int64(count), (number*blockWindows+int64(i))*w.seconds
			if n > 0 {
				requests.add(dayOf(start), n)
			}
			if n > w.allowed {
				b.Excess, last = b.Excess+n-w.allowed, max(last, start)
			}
			if n > b.PeakRequests || n == b.PeakRequests && start < peak {
				b.PeakRequests, peak = n, start
			}
		}
	}
	b.Of, b.PeakAt = requests.all, time.Unix(peak, 0).In(zone)
	return b, requests.stopped(b.Excess, dayOf(last))
}
