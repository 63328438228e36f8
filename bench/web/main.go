// Command web times every screen of the web app on a crawl of Debian's Java documentation. It finds the screens by
// following the app's own links.
//
// It runs from the repository, and should have the machine to itself:
//
//	apt-get install openjdk-17-doc
//	go run ./bench/web [-runs N] [-limit TIME] [-all] [-binary FILE] [-data-dir DIR]
//
// Each table is also sorted and filtered by every column, searched, and asked of the API. It exits with 1 when a
// screen fails or reaches the limit, the first time or later. On the Java docs, the median of the later times must
// also be under 100 ms.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/crawlgauge/crawlgauge/bench/program"
)

func main() {
	binary := flag.String("binary", "", "the crawlgauge `file` to run (default: build ./cmd/crawlgauge)")
	data := flag.String("data-dir", "", "serve this `folder` (default: crawl the Java docs twice, and compare the two)")
	runs := flag.Int("runs", 5, "how many times each screen is asked for after the first")
	limit := flag.Duration("limit", 300*time.Millisecond, "the `time` from which a screen fails")
	all := flag.Bool("all", false, "list every screen, not only the slow ones")
	flag.Parse()
	if *runs < 1 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "bench/web takes only flags, and -runs must be at least 1.")
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*binary, *data, *runs, limits{*limit, *limit}, *all); err != nil {
		fmt.Fprintln(os.Stderr, "bench/web:", err)
		os.Exit(1)
	}
}

func run(binary, data string, runs int, l limits, all bool) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	scratch, err := os.MkdirTemp("", "crawlgauge-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	p := app{data: data, scratch: scratch}
	if p.binary, err = program.Crawlgauge(ctx, binary, scratch); err != nil {
		return err
	}
	if data == "" {
		p.data, l.median = filepath.Join(scratch, "data"), min(l.median, aim)
		if err := p.crawlJavaDocs(ctx); err != nil {
			return err
		}
	}
	return p.serving(ctx, func(origin string) error {
		screens, err := walk(ctx, origin, runs)
		if err != nil {
			return err
		}
		return judge(os.Stdout, screens, l, all)
	})
}
