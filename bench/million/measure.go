package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/bench/peak"
)

// usage is what a process, or a phase of one, cost. cpu is 0 for a phase.
type usage struct {
	wall, cpu time.Duration
	peakBytes int64
}

// command has none of the user's settings.
func (b *bench) command(ctx context.Context, s *size, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, b.binary, append(args, "--data-dir", s.data)...)
	cmd.Dir, cmd.Env = b.scratch, []string{"HOME=" + b.scratch, "TMPDIR=" + b.scratch}
	return cmd
}

// measure runs a command with its output going to out.
func measure(cmd *exec.Cmd, out io.Writer) (usage, error) {
	var complaints bytes.Buffer
	cmd.Stdout, cmd.Stderr = out, &complaints
	began := time.Now()
	return used(cmd, cmd.Run(), began, &complaints)
}

func used(cmd *exec.Cmd, err error, began time.Time, complaints *bytes.Buffer) (usage, error) {
	if err != nil {
		return usage{}, fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, complaints)
	}
	u := usage{wall: time.Since(began), cpu: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}
	u.peakBytes, err = peak.Memory(cmd.ProcessState)
	return u, err
}

// The phases of a crawl.
const (
	fetching = iota
	auditing
	summing
	phaseCount
)

// phaseWatch is a crawl's standard error. It passes the progress on, and tells when a phase ends.
type phaseWatch struct {
	text  bytes.Buffer
	ended chan time.Time
}

func (w *phaseWatch) Write(text []byte) (int, error) {
	for _, line := range []string{"Analysing and auditing", "Audited in"} {
		if bytes.Contains(text, []byte(line)) {
			w.ended <- time.Now()
		}
	}
	_, _ = os.Stderr.Write(text) // It is only progress.
	return w.text.Write(text)
}

// measureCrawl is measure with the phases told apart. Their memory is sampled, so it may miss a short peak.
func measureCrawl(cmd *exec.Cmd, out io.Writer) (whole usage, phases [phaseCount]usage, err error) {
	watch := &phaseWatch{ended: make(chan time.Time)}
	cmd.Stdout, cmd.Stderr = out, watch
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return whole, phases, err
	}
	done, samples := make(chan error), time.NewTicker(20*time.Millisecond)
	defer samples.Stop()
	go func() { done <- cmd.Wait() }()
	for phase, since := fetching, began; ; {
		phases[phase].peakBytes = max(phases[phase].peakBytes, resident(cmd.Process.Pid))
		select {
		case <-samples.C:
		case at := <-watch.ended:
			if phase < summing {
				phases[phase].wall, phase, since = at.Sub(since), phase+1, at
			}
		case err := <-done:
			phases[phase].wall = time.Since(since)
			if err == nil && phase != summing {
				return whole, phases, fmt.Errorf("the crawl did not say when its audit began and ended:\n%s", &watch.text)
			}
			whole, err = used(cmd, err, began, &watch.text)
			return whole, phases, err
		}
	}
}

// resident returns a process's resident bytes, as proc_pid_statm(5) gives them, and 0 once it has ended.
func resident(pid int) int64 {
	var total, pages int64
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(statm), &total, &pages)
	return pages * int64(os.Getpagesize())
}

// lineCounter discards text.
type lineCounter struct{ lines int }

func (c *lineCounter) Write(text []byte) (int, error) {
	c.lines += bytes.Count(text, []byte{'\n'})
	return len(text), nil
}
