package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// plainGap is the time between progress lines in a log. It doubles up to maxPlainGap.
const plainGap, maxPlainGap = time.Second, 30 * time.Second

// display shows a running crawl: in two lines that are redrawn on a terminal, as plain lines elsewhere.
// It is safe for concurrent use.
type display struct {
	mu   sync.Mutex
	out  io.Writer
	live bool
	// drawn counts the lines to erase before the next output.
	drawn int
	last  time.Time
	gap   time.Duration
}

func (a *App) display() *display {
	if a.quiet {
		return &display{out: io.Discard}
	}
	return &display{out: a.Stderr, live: terminalWidth(a.Stderr) > 0 && a.Getenv("TERM") != "dumb", last: time.Now(), gap: plainGap}
}

// draw replaces the live lines. The caller holds the mutex.
func (d *display) draw(lines ...string) {
	var text string
	if d.drawn > 0 {
		text = fmt.Sprintf("\r\x1b[%dA\x1b[J", d.drawn)
	}
	for _, line := range lines {
		text += termtext.Fit(line, terminalWidth(d.out)-1) + "\n"
	}
	d.drawn = len(lines)
	fmt.Fprint(d.out, text)
}

func (d *display) notice(text string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.draw()
	fmt.Fprintln(d.out, termtext.Clean(text))
}

// status shows lines on a terminal until the next output; with none it clears the display.
func (d *display) status(lines ...string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.live {
		d.draw(lines...)
	}
}

// analysing shows the start or the end of the analysis.
func (d *display) analysing(done bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.live:
		d.draw("Analysing and auditing…")
	case done:
		fmt.Fprintln(d.out, "Audited in", termtext.Duration(time.Since(d.last)))
	default:
		d.last = time.Now()
		fmt.Fprintln(d.out, "Analysing and auditing")
	}
}

func (d *display) progress(p crawl.Progress) {
	d.mu.Lock()
	defer d.mu.Unlock()
	work, speed := describeProgress(p)
	switch {
	case d.live:
		const cells, room = 16, 80
		if terminalWidth(d.out) < room {
			d.draw(work, speed)
			return
		}
		done := p.Pages + p.Checked
		filled := cells * done / max(done+p.Waiting, 1)
		d.draw(strings.Repeat("█", filled)+strings.Repeat("░", cells-filled)+" "+work, fmt.Sprintf("%-*s %s", cells, clock(p.Elapsed), speed))
	case time.Since(d.last) >= d.gap:
		d.last, d.gap = time.Now(), min(2*d.gap, maxPlainGap)
		fmt.Fprintf(d.out, "%s %s; %s\n", clock(p.Elapsed), work, speed)
	}
}

func describeProgress(p crawl.Progress) (work, speed string) {
	work = fmt.Sprintf("%s done, %s waiting, ", termtext.Count(p.Pages, "page"), termtext.Number(p.Waiting))
	if p.Level >= 0 {
		work += fmt.Sprintf("level %d", p.Level)
	} else {
		work += termtext.Number(p.Checked) + " other URLs checked"
	}
	if p.Errors > 0 {
		work += ", " + termtext.Count(p.Errors, "error")
	}
	speed = fmt.Sprintf("%.1f/s, %d parallel", p.Rate, p.Pace.Parallel)
	if p.Pace.ResponseTime > 0 {
		speed += ", response " + termtext.Duration(p.Pace.ResponseTime)
	}
	if wait := time.Until(p.Pace.PausedUntil); wait > 0 {
		return work, fmt.Sprintf("%s (the site asks to wait %s more)", speed, clock(wait+time.Second-1))
	}
	return work, fmt.Sprintf("%s (%s)", speed, p.Pace.State)
}

func clock(d time.Duration) string {
	if d >= time.Hour {
		return fmt.Sprintf("%d:%02d:%02d", d/time.Hour, d%time.Hour/time.Minute, d%time.Minute/time.Second)
	}
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}
