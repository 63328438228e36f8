// Command logs reads made-up access logs with crawlgauge and with GoAccess in turn, and measures the time and the
// peak memory. It runs on Linux, from the repository, and should have the machine to itself:
//
//	apt-get install goaccess
//	go run ./bench/logs [-lines N] [-binary FILE]
//
// It exits with 1 when crawlgauge is less than 5 times as fast or takes over 500 MiB, or when either miscounts.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/crawlgauge/crawlgauge/bench/program"
)

const (
	minSpeedUp = 5
	maxMemory  = 500 << 20
)

func main() {
	binary := flag.String("binary", "", "the crawlgauge `file` to run (default: build ./cmd/crawlgauge)")
	lines := flag.Int("lines", 5_000_000, "how many lines each log has")
	keep := flag.String("write", "", "only write the logs into this `folder`, for profiling")
	flag.Parse()
	if *lines < 1 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "bench/logs takes only flags, and -lines must be at least 1.")
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	if *keep == "" {
		err = run(ctx, *binary, *lines)
	} else {
		for kind := range kinds {
			_, failure := writeLog(ctx, filepath.Join(*keep, kind.String()+".log"), kind, *lines)
			err = errors.Join(err, failure)
		}
	}
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench/logs:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, binary string, lines int) (failures error) {
	version, err := goAccessVersion(ctx)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "crawlgauge-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if binary, err = program.Crawlgauge(ctx, binary, scratch); err != nil {
		return err
	}
	fmt.Printf("%d lines, at least %d times as fast as %s and within %d MiB\n%-14s %20s %20s %9s\n",
		lines, minSpeedUp, version, maxMemory>>20, "log", "crawlgauge", "GoAccess", "speed-up")
	for kind := range kinds {
		failures = errors.Join(failures, race(ctx, binary, scratch, kind, lines))
	}
	return failures
}

// race prints one row. GoAccess sits out the log in which everything is distinct, which is only a test of memory.
func race(ctx context.Context, binary, scratch string, kind kind, lines int) (failures error) {
	log := filepath.Join(scratch, "access.log")
	written, err := writeLog(ctx, log, kind, lines)
	if err != nil {
		return err
	}
	ours, err := runCrawlgauge(ctx, binary, log)
	if err != nil {
		return err
	}
	if ours.counted != written {
		failures = fmt.Errorf("%s: crawlgauge counted %+v of %+v", kind, ours.counted, written)
	}
	if ours.memory > maxMemory {
		failures = errors.Join(failures, fmt.Errorf("%s: crawlgauge took too much memory", kind))
	}
	if kind == allDistinct {
		fmt.Printf("%-14s %20s\n", kind, ours)
		return failures
	}
	theirs, err := runGoAccess(ctx, log)
	if err != nil {
		return errors.Join(failures, err)
	}
	speedUp := theirs.took.Seconds() / ours.took.Seconds()
	fmt.Printf("%-14s %20s %20s %8.1fx\n", kind, ours, theirs, speedUp)
	if theirs.counted != written {
		failures = errors.Join(failures, fmt.Errorf("%s: GoAccess counted %+v of %+v", kind, theirs.counted, written))
	}
	if speedUp < minSpeedUp {
		failures = errors.Join(failures, fmt.Errorf("%s: crawlgauge was too slow", kind))
	}
	return failures
}
