// Command crawl measures crawlgauge beside wget2 on Debian's Java documentation, served by nginx on loopback. With
// -verify it instead checks that crawlgauge finds the same pages and broken links as GNU wget.
//
// It runs on Linux, from the repository, and should have the machine to itself:
//
//	apt-get install nginx-light wget wget2 openjdk-17-doc python3.11-doc
//	go run ./bench/crawl [-runs N] [-binary FILE] [-verify]
//
// It exits with 1 when a limit is passed or the crawlers disagree.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
)

func main() {
	binary := flag.String("binary", "", "the crawlgauge `file` to run (default: build ./cmd/crawlgauge)")
	runs := flag.Int("runs", 5, "how many times each crawler runs")
	verifying := flag.Bool("verify", false, "compare pages and broken links with GNU wget's instead of timing")
	flag.Parse()
	if *runs < 1 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "bench/crawl takes only flags, and -runs must be at least 1.")
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*binary, *runs, *verifying); err != nil {
		fmt.Fprintln(os.Stderr, "bench/crawl:", err)
		os.Exit(1)
	}
}

func run(binary string, runs int, verifying bool) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	scratch, err := os.MkdirTemp("", "crawlgauge-bench-")
	if err != nil {
		return err
	}
	defer remove(scratch)
	if binary, err = locateOrBuild(ctx, binary, scratch); err != nil {
		return err
	}
	b := bench{binary: binary, scratch: scratch, out: os.Stdout, progress: os.Stderr}
	if verifying {
		return b.verify(ctx, javaDocs(), pythonDocs())
	}
	return b.race(ctx, javaDocs(), runs)
}

// locateOrBuild returns an absolute path, because each crawl runs in a directory of its own.
func locateOrBuild(ctx context.Context, binary, scratch string) (string, error) {
	if binary != "" {
		if _, err := os.Stat(binary); err != nil {
			return "", fmt.Errorf("%w; leave out -binary to build one", err)
		}
		return filepath.Abs(binary)
	}
	binary = filepath.Join(scratch, "crawlgauge")
	build := exec.CommandContext(ctx, "go", "build", "-o", binary, "github.com/crawlgauge/crawlgauge/cmd/crawlgauge")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building crawlgauge: %w; run from the repository or pass -binary\n%s", err, output)
	}
	return binary, nil
}

func remove(dir string) {
	if err := os.RemoveAll(dir); err != nil {
		fmt.Fprintln(os.Stderr, "bench/crawl:", err)
	}
}
