// Command pace checks that a crawl goes as fast as a site can answer while its visitors notice
// nothing. It crawls loopback sites with the real binary, runs clients with a fixed 5 and 16
// parallel requests beside it, prints a Markdown table, and exits 1 if a row does not hold.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/bench/program"
)

func main() {
	binary := flag.String("binary", "", "the crawlgauge binary (default: build ./cmd/crawlgauge)")
	names := flag.String("rows", "", "the rows to run, with commas between: "+rowNames()+" (default: all)")
	fixed := flag.Bool("fixed", true, "also run the clients with fixed 5 and 16 parallel requests")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *binary, *names, *fixed)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "pace:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, binary, names string, fixed bool) (err error) {
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q: choose rows with -rows", flag.Arg(0))
	}
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "crawlgauge-pace-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if binary, err = program.Crawlgauge(ctx, binary, dir); err != nil {
		return err
	}
	fmt.Println("| Site | Must hold | crawlgauge | Holds | Fixed 5 | Fixed 16 |\n|---|---|---|---|---|---|")
	var failed []string
	for _, r := range chosen {
		holds, err := printRow(ctx, r, &crawler{binary: binary, dir: filepath.Join(dir, r.name)}, fixed)
		if err != nil {
			return fmt.Errorf("row %s: %w", r.name, err)
		}
		if !holds {
			failed = append(failed, r.name)
		}
	}
	if len(failed) > 0 {
		return fmt.Errorf("these rows do not hold: %s", strings.Join(failed, ", "))
	}
	return nil
}

func printRow(ctx context.Context, r row, ours *crawler, fixed bool) (holds bool, err error) {
	got, err := r.measure(ctx, ours)
	if err != nil {
		return false, err
	}
	cells := []string{r.site, r.must, got.text, yesNo(got.holds)}
	for _, parallel := range []fixedClient{5, 16} {
		other := result{text: "not run"}
		if fixed {
			if other, err = r.measure(ctx, parallel); err != nil {
				return false, err
			}
		}
		cells = append(cells, other.text)
	}
	fmt.Printf("| %s |\n", strings.Join(cells, " | "))
	return got.holds, nil
}

func choose(names string) ([]row, error) {
	all := rows()
	if names == "" {
		return all, nil
	}
	var chosen []row
	for name := range strings.SplitSeq(names, ",") {
		i := slices.IndexFunc(all, func(r row) bool { return r.name == strings.TrimSpace(name) })
		if i < 0 {
			return nil, fmt.Errorf("no row is named %q: choose from %s", name, rowNames())
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

func rowNames() string {
	var names []string
	for _, r := range rows() {
		names = append(names, r.name)
	}
	return strings.Join(names, ", ")
}

func yesNo(b bool) string {
	if b {
		return "yes"
	}
	return "**no**"
}

// sleep waits for d and reports false if the context ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
