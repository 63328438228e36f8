// Command crawl measures crawlgauge beside wget2 on Debian's Java documentation, served by nginx on loopback. With
// -tls they race over TLS, HTTP/2 and gzip. With -verify it instead checks that crawlgauge finds the same pages and
// broken links as GNU wget.
//
// It runs on Linux, from the repository, and should have the machine to itself:
//
//	apt-get install nginx-light wget wget2 openjdk-17-doc python3.11-doc
//	go run ./bench/crawl [-runs N] [-binary FILE] [-tls | -verify]
//
// It exits with 1 when a limit is passed or the crawlers disagree.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/crawlgauge/crawlgauge/bench/program"
)

func main() {
	binary := flag.String("binary", "", "the crawlgauge `file` to run (default: build ./cmd/crawlgauge)")
	runs := flag.Int("runs", 5, "how many times each crawler runs")
	verifying := flag.Bool("verify", false, "compare pages and broken links with GNU wget's instead of timing")
	secure := flag.Bool("tls", false, "race over TLS, HTTP/2 and gzip, without limits")
	flag.Parse()
	if *runs < 1 || flag.NArg() > 0 || *secure && *verifying {
		fmt.Fprintln(os.Stderr, "bench/crawl takes only flags, -runs must be at least 1, and -tls does not go with -verify.")
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*binary, *runs, *verifying, *secure); err != nil {
		fmt.Fprintln(os.Stderr, "bench/crawl:", err)
		os.Exit(1)
	}
}

func run(binary string, runs int, verifying, secure bool) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	scratch, err := os.MkdirTemp("", "crawlgauge-bench-")
	if err != nil {
		return err
	}
	defer remove(scratch)
	if binary, err = program.Crawlgauge(ctx, binary, scratch); err != nil {
		return err
	}
	b := bench{binary: binary, scratch: scratch, out: os.Stdout, progress: os.Stderr}
	if verifying {
		return b.verify(ctx, javaDocs(), pythonDocs())
	}
	s := javaDocs()
	if err := s.checkClosed(); err != nil {
		return err
	}
	if secure {
		if s, err = s.secured(scratch); err != nil {
			return err
		}
	}
	return b.race(ctx, s, runs)
}

func remove(dir string) {
	if err := os.RemoveAll(dir); err != nil {
		fmt.Fprintln(os.Stderr, "bench/crawl:", err)
	}
}
