// Command search measures site search on Debian's Python and Java documentation: how often the name of a module or
// class finds its own page first, how long queries and indexing take, and how large the index is. It then
// searches the static export in Chromium, counting the bytes of each first query, and does the same with Pagefind.
//
// It runs from the repository, and should have the machine to itself:
//
//	apt-get install openjdk-17-doc python3.11-doc chromium
//	go run ./bench/search [-binary FILE] [-keep FOLDER] [-site python|java] [-misses] [-sample N] [-pagefind FILE]
//
// It exits with 1 when a limit is missed.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
)

// bench is one run.
type bench struct {
	// binary crawls. The crawls are stored in crawls, and all else in scratch.
	binary, crawls, scratch string
	listMisses              bool
	out, progress           io.Writer
	// sample is how many names are searched for in Chromium. pagefind is a program, or empty.
	sample   int
	pagefind string
	// missed names the limits that were not kept.
	missed []error
}

func main() {
	b := &bench{out: os.Stdout, progress: os.Stderr}
	flag.StringVar(&b.binary, "binary", "", "the crawlgauge `file` that crawls (default: build ./cmd/crawlgauge)")
	flag.StringVar(&b.crawls, "keep", "", "keep the crawls in this `folder`, and use those that are there")
	flag.BoolVar(&b.listMisses, "misses", false, "list the names that do not find their page first")
	flag.IntVar(&b.sample, "sample", 200, "search for this `many` names in Chromium, or for all with 0")
	flag.StringVar(&b.pagefind, "pagefind", "", "the Pagefind `program` to compare with (default: the one on PATH, if any)")
	only := flag.String("site", "", "measure only `python` or java")
	flag.Parse()
	sites := slices.DeleteFunc([]site{pythonDocs(), javaDocs()}, func(s site) bool { return *only != "" && s.id != *only })
	if len(sites) == 0 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "bench/search takes only flags, and -site is python or java.")
		flag.Usage()
		os.Exit(2)
	}
	if err := b.run(sites); err != nil {
		fmt.Fprintln(os.Stderr, "bench/search:", err)
		os.Exit(1)
	}
}

func (b *bench) run(sites []site) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if b.scratch, err = os.MkdirTemp("", "crawlgauge-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if b.crawls == "" {
		b.crawls = b.scratch
	}
	for _, s := range sites {
		if err := b.measure(ctx, s); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return errors.Join(b.missed...)
}

// measure prints the figures of one site.
func (b *bench) measure(ctx context.Context, s site) error {
	cases, err := s.cases()
	if err != nil {
		return err
	}
	crawl, err := b.crawl(ctx, s)
	if err != nil {
		return err
	}
	fmt.Fprintf(b.out, "\n%s\n", s.name)
	index, err := b.build(ctx, s, crawl)
	if err != nil {
		return err
	}
	defer func() { _ = index.Close() }()
	if err := b.rank(ctx, s, index, cases); err != nil {
		return err
	}
	if err := b.timeQueries(ctx, s, index, cases); err != nil {
		return err
	}
	return b.exportAndVisit(ctx, s, index, cases)
}

// figure prints a line of the report.
func (b *bench) figure(label, format string, args ...any) {
	fmt.Fprintf(b.out, "  %-28s %s\n", label, fmt.Sprintf(format, args...))
}

// require notes a missed limit, which fails the run once all figures are printed.
func (b *bench) require(kept bool, s site, format string, args ...any) {
	if !kept {
		b.missed = append(b.missed, fmt.Errorf("%s: %s", s.name, fmt.Sprintf(format, args...)))
	}
}
