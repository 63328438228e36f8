package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"
)

const (
	mebibyte = 1 << 20

	// The project's targets: storing everything may take this many times as long as wget2's bare link extraction.
	maxWallRatio = 1.5
	maxPeakBytes = 200 * mebibyte
	maxAuditCPU  = 1500 * time.Millisecond
)

// lap is the figures of one timed crawl.
type lap struct {
	usage
	pages     int
	fileBytes int64
	// auditCPU is the part of cpu that analysis and audit take.
	auditCPU time.Duration
}

// race runs the two crawlers in turn, so that whatever else slows the machine slows both.
func (b bench) race(ctx context.Context, s site, runs int) error {
	peer, err := wget2()
	if err != nil {
		return err
	}
	var laps [2][]lap
	for run := 1; run <= runs; run++ {
		for i, c := range []crawler{peer, b.crawlgauge()} {
			l, err := b.lap(ctx, c, s)
			if err != nil {
				return err
			}
			fmt.Fprintf(b.progress, "run %d of %d: %s, %d pages in %.2f s\n", run, runs, c.name, l.pages, l.wall.Seconds())
			laps[i] = append(laps[i], l)
		}
	}
	fmt.Fprintf(b.out, "%s on %d cores, median of %d:\n\n", s.name, runtime.NumCPU(), runs)
	printRace(b.out, laps[1], laps[0])
	if s.secure() { // It has no targets.
		return checkFair(laps[1], laps[0])
	}
	return errors.Join(checkFair(laps[1], laps[0]), checkLimits(laps[1], laps[0]))
}

func (b bench) lap(ctx context.Context, c crawler, s site) (lap, error) {
	o, err := b.crawl(ctx, c, s)
	if err != nil {
		return lap{}, err
	}
	defer remove(o.dir)
	l := lap{usage: o.usage, pages: len(foundInLog(o.requests).pages), auditCPU: o.auditCPU}
	// SQLite may leave part of the data in a log beside the file.
	for _, name := range []string{crawlFile, crawlFile + "-wal"} {
		if info, err := os.Stat(filepath.Join(o.dir, name)); err == nil {
			l.fileBytes += info.Size()
		}
	}
	return l, nil
}

func printRace(out io.Writer, ourLaps, theirLaps []lap) {
	ours, theirs := medians(ourLaps), medians(theirLaps)
	line := func(name string, l lap, file string) {
		fmt.Fprintf(out, "| %s | %d | %.2f s | %.2f s | %d MiB | %s |\n",
			name, l.pages, l.wall.Seconds(), l.cpu.Seconds(), l.peakBytes/mebibyte, file)
	}
	ratio := ours.wall.Seconds() / theirs.wall.Seconds()
	fmt.Fprint(out, "| Crawler | Pages | Wall | CPU | Peak memory | Crawl file |\n|---|--:|--:|--:|--:|--:|\n")
	line("crawlgauge", ours, fmt.Sprintf("%.1f MiB", float64(ours.fileBytes)/mebibyte))
	line("wget2", theirs, "none")
	fmt.Fprintf(out, "| Ratio | | %.2fx | %.2fx | %.2fx | |\n",
		ratio, ours.cpu.Seconds()/theirs.cpu.Seconds(), float64(ours.peakBytes)/float64(theirs.peakBytes))

	fmt.Fprintf(out, "\nAnalysis and audit take %.2f s of that CPU time.\n", ours.auditCPU.Seconds())
}

// checkLimits returns the limits that were passed.
func checkLimits(ourLaps, theirLaps []lap) error {
	ours := medians(ourLaps)
	var misses []error
	if ours.auditCPU > maxAuditCPU {
		misses = append(misses, fmt.Errorf("analysis and audit take %.2f s of CPU; the limit is %s", ours.auditCPU.Seconds(), maxAuditCPU))
	}
	if ratio := ours.wall.Seconds() / medians(theirLaps).wall.Seconds(); ratio > maxWallRatio {
		misses = append(misses, fmt.Errorf("wall time is %.2fx wget2's; the limit is %.1fx", ratio, maxWallRatio))
	}
	for i, l := range ourLaps {
		if l.peakBytes > maxPeakBytes {
			misses = append(misses, fmt.Errorf("run %d used %d MiB; the limit is %d", i+1, l.peakBytes/mebibyte, maxPeakBytes/mebibyte))
		}
	}
	return errors.Join(misses...)
}

// checkFair makes sure that the work compares. The crawlers follow slightly different links, hence the one per cent.
func checkFair(ourLaps, theirLaps []lap) error {
	var misses []error
	for i, l := range ourLaps {
		if peer := theirLaps[i].pages; min(l.pages, peer)*100 <= max(l.pages, peer)*99 {
			misses = append(misses, fmt.Errorf("run %d is no fair race: %d pages against wget2's %d; try -verify", i+1, l.pages, peer))
		}
	}
	return errors.Join(misses...)
}

func medians(laps []lap) lap {
	return lap{
		usage: usage{
			wall:      median(laps, func(l lap) time.Duration { return l.wall }),
			cpu:       median(laps, func(l lap) time.Duration { return l.cpu }),
			peakBytes: median(laps, func(l lap) int64 { return l.peakBytes }),
		},
		pages:     median(laps, func(l lap) int { return l.pages }),
		fileBytes: median(laps, func(l lap) int64 { return l.fileBytes }),
		auditCPU:  median(laps, func(l lap) time.Duration { return l.auditCPU }),
	}
}

func median[T ~int | ~int64](laps []lap, figure func(lap) T) T {
	values := make([]T, len(laps))
	for i, l := range laps {
		values[i] = figure(l)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
