// Command cluster checks that more workers finish a queue of crawls sooner. It queues a crawl of each of 8 slow loopback
// sites, and times them with 1 worker and with 4 that run one crawl at a time each. All are real processes, on a
// PostgreSQL server of the benchmark's own and a shared folder.
//
// It runs from the repository, and should have the machine to itself:
//
//	apt-get install postgresql
//	go run ./bench/cluster [-runs N] [-binary FILE]
//
// It exits with 1 when a crawl is not complete, or the median with 4 workers is not 3 times shorter.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/crawlgauge/crawlgauge/bench/program"
	"github.com/crawlgauge/crawlgauge/internal/servertest"
)

const (
	crawls      = 8
	manyWorkers = 4
	leastGain   = 3.0
)

func main() {
	binary := flag.String("binary", "", "the crawlgauge `file` to run (default: build ./cmd/crawlgauge)")
	runs := flag.Int("runs", 3, "how many times each number of workers is timed")
	flag.Parse()
	if *runs < 1 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "bench/cluster takes only flags, and -runs must be at least 1.")
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := within(ctx, func(s *scope) { run(s, *binary, *runs) })
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench/cluster:", err)
		os.Exit(1)
	}
}

func run(s *scope, binary string, runs int) {
	binary, err := program.Crawlgauge(s.Context(), binary, s.TempDir())
	s.must(err)
	admin := servertest.Postgres(s)
	fmt.Printf("%d crawls of %d pages, each of which takes %v to answer.\n\n", crawls, pages, latency)
	fmt.Printf("| Run | 1 worker | %d workers | Sooner by |\n|---|---|---|---|\n", manyWorkers)
	var one, many []time.Duration
	for i := range runs {
		one, many = append(one, lap(s, binary, admin, 1)), append(many, lap(s, binary, admin, manyWorkers))
		printRow(fmt.Sprint(i+1), one[i], many[i])
	}
	if gain := printRow("Median", median(one), median(many)); gain < leastGain {
		s.Fatalf("%d workers finish %.2f times sooner than one, and must finish %v times sooner", manyWorkers, gain, leastGain)
	}
}

func printRow(name string, one, many time.Duration) (gain float64) {
	gain = one.Seconds() / many.Seconds()
	fmt.Printf("| %s | %.1f s | %.1f s | %.2fx |\n", name, one.Seconds(), many.Seconds(), gain)
	return gain
}

func median(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
