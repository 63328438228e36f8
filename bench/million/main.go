// Command million crawls a generated shop over loopback at two sizes, and times all that can be done with the
// crawls. It prints Markdown as the results come.
//
// It runs from the repository, on Linux, and should have the machine to itself. A million pages take about 15 GB
// of disk.
//
//	go run ./bench/million [-sizes N,N] [-parts LIST] [-run REGEXP] [-binary FILE] [-keep DIR]
//
// It exits with 1 when a crawl does not find what the shop has, or anything misses a limit of table.go.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/crawlgauge/crawlgauge/bench/program"
)

// bench is what every measurement shares.
type bench struct {
	binary, scratch string
	// sizes rise.
	sizes  []*size
	chosen *regexp.Regexp
	misses []string
}

type part struct {
	name string
	run  func(*bench, context.Context) error
}

func parts() []part {
	return []part{
		{"crawl", (*bench).crawlFirst}, {"next", (*bench).crawlNext}, {"read", (*bench).read}, {"web", (*bench).web},
		{"export", (*bench).export}, {"compare", (*bench).compare}, {"tools", (*bench).tools},
	}
}

type options struct{ binary, keep, sizes, parts, run string }

func main() {
	var o options
	var names []string
	for _, p := range parts() {
		names = append(names, p.name)
	}
	flag.StringVar(&o.binary, "binary", "", "the crawlgauge `file` to run (default: build ./cmd/crawlgauge)")
	flag.StringVar(&o.keep, "keep", "", "keep a data folder for each size in this `folder`, and reuse the crawls that are there")
	flag.StringVar(&o.sizes, "sizes", "100000,1000000", "the shop's `pages`; the last size is judged against the first")
	flag.StringVar(&o.parts, "parts", strings.Join(names, ","), "the `parts` to run")
	flag.StringVar(&o.run, "run", "", "of the commands on a finished crawl, run only those whose name matches this `regexp`")
	flag.Parse()
	unknown := func(name string) bool { return !slices.Contains(names, name) }
	if flag.NArg() > 0 || slices.ContainsFunc(strings.Split(o.parts, ","), unknown) {
		fmt.Fprintln(os.Stderr, "bench/million takes only flags, and its parts are", strings.Join(names, ", ")+".")
		os.Exit(2)
	}
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "bench/million:", err)
		os.Exit(1)
	}
}

func run(o options) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	b := &bench{}
	if b.scratch, err = os.MkdirTemp("", "crawlgauge-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if err := b.prepare(ctx, o); err != nil {
		return err
	}
	for _, p := range parts() {
		if !slices.Contains(strings.Split(o.parts, ","), p.name) {
			continue
		}
		fmt.Printf("\n## %s\n\n", p.name)
		if err := p.run(b, ctx); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	if len(b.misses) > 0 {
		return errors.New("limits were missed:\n" + strings.Join(b.misses, "\n"))
	}
	return nil
}

func (b *bench) prepare(ctx context.Context, o options) (err error) {
	folder := b.scratch
	if o.keep != "" {
		if folder, err = filepath.Abs(o.keep); err != nil {
			return err
		}
	}
	for text := range strings.SplitSeq(o.sizes, ",") {
		pages, err := strconv.Atoi(text)
		if err != nil || pages < 100 {
			return fmt.Errorf("%q is no size; give numbers from 100, such as -sizes 10000,100000", text)
		}
		b.sizes = append(b.sizes, &size{pages: pages, data: filepath.Join(folder, text)})
	}
	slices.SortFunc(b.sizes, func(x, y *size) int { return x.pages - y.pages })
	if b.chosen, err = regexp.Compile(o.run); err != nil {
		return err
	}
	b.binary, err = program.Crawlgauge(ctx, o.binary, b.scratch)
	return err
}
