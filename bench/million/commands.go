package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/bench/program"
	"github.com/crawlgauge/crawlgauge/bench/shop"
	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// job is a command line on finished crawls, which is also its name. FIRST and NEXT stand for the crawls, DEEP for
// the path of a deep page, and OUT for a folder that is then removed.
type job struct {
	line string
	// lines, unless nil, says how many lines it must print.
	lines func(*size) int
}

// time runs each job in a fresh process at each size.
func (b *bench) time(ctx context.Context, l limits, jobs ...job) error {
	jobs = slices.DeleteFunc(jobs, func(j job) bool { return !b.chosen.MatchString(j.line) })
	crawl := b.crawlFirst
	if slices.ContainsFunc(jobs, func(j job) bool { return strings.Contains(j.line, "NEXT") }) {
		crawl = b.crawlNext
	}
	if err := crawl(ctx); err != nil {
		return err
	}
	b.printHeader()
	for _, j := range jobs {
		var costs []usage
		for _, s := range b.sizes {
			u, err := b.do(ctx, j, s)
			if err != nil {
				return err
			}
			costs = append(costs, u)
		}
		b.printRow("`"+j.line+"`", l, costs)
	}
	return nil
}

func (b *bench) do(ctx context.Context, j job, s *size) (usage, error) {
	const folder = "out"
	line := strings.NewReplacer("FIRST", s.ids[first], "NEXT", s.ids[next], "DEEP", shop.New(s.pages, first).Deepest(), "OUT", folder).Replace(j.line)
	var out lineCounter
	u, err := measure(b.command(ctx, s, strings.Fields(line)...), &out)
	if err == nil && j.lines != nil && out.lines != j.lines(s) {
		err = fmt.Errorf("%s printed %d lines at %d pages, and should print %d", j.line, out.lines, s.pages, j.lines(s))
	}
	return u, errors.Join(err, os.RemoveAll(filepath.Join(b.scratch, folder)))
}

func (b *bench) read(ctx context.Context) error {
	return b.time(ctx, limits{wall: maxWait},
		job{line: "summary FIRST"}, job{line: "summary FIRST --full"}, job{line: "explain FIRST DEEP"}, job{line: "explain FIRST /"})
}

func (b *bench) export(ctx context.Context) error {
	rows := map[string]func(*size) int{
		"pages": func(s *size) int { return s.pages },
		"links": func(s *size) int {
			const besideAnchors = 3 // an image, a stylesheet and a canonical
			c := shop.New(s.pages, first).Census()
			return c.OK*(shop.LinksPerPage+besideAnchors) + c.Moved
		},
	}
	var jobs []job
	for _, t := range store.Tables() {
		for i, f := range export.Formats() {
			j, count := job{line: "export FIRST " + t.Name + " --format " + f.Name}, rows[t.Name]
			// The two large tables stand for all in the other formats. The links would fill fifty sheets, in ten minutes.
			if i > 0 && count == nil || f.Name == "xlsx" && t.Name == "links" {
				continue
			}
			if f.Name == "jsonl" {
				j.lines = count
			} else if count != nil && !f.Binary {
				j.lines = func(s *size) int { return 1 + count(s) }
			}
			jobs = append(jobs, j)
		}
	}
	return b.time(ctx, limits{growth: linearGrowth}, jobs...)
}

func (b *bench) compare(ctx context.Context) error {
	return b.time(ctx, limits{growth: linearGrowth},
		job{line: "compare FIRST NEXT"}, job{line: "compare FIRST NEXT --json"}, job{line: "audit NEXT --baseline FIRST --json"},
		job{line: "report NEXT --previous FIRST -o -"}, job{line: "sitemap generate NEXT --dir OUT --previous FIRST"})
}

func (b *bench) tools(ctx context.Context) error {
	// It blocks a department and a tenth of the rest, and so cuts pages off.
	department, _, _ := strings.Cut(shop.New(b.sizes[0].pages, first).Path(1)[1:], "/")
	rules := "User-agent: *\nDisallow: /" + department + "/\nDisallow: /*7$\n"
	if err := os.WriteFile(filepath.Join(b.scratch, "robots.txt"), []byte(rules), 0o600); err != nil {
		return err
	}
	return b.time(ctx, limits{growth: linearGrowth},
		job{line: "sitemap generate FIRST --dir OUT"}, job{line: "sitemap generate FIRST --dir OUT --gzip --images --hreflang"},
		job{line: "robots simulate FIRST robots.txt"}, job{line: "robots simulate FIRST robots.txt --json"}, job{line: "robots advise FIRST"},
		job{line: "audit FIRST --json"}, job{line: "audit FIRST --format junit"}, job{line: "report FIRST -o -"})
}

// web leaves the screens to bench/web. They show the crawls that the data folder has.
func (b *bench) web(ctx context.Context) error {
	if err := b.crawlFirst(ctx); err != nil {
		return err
	}
	walker, err := program.Build(ctx, "bench/web", b.scratch)
	if err != nil {
		return err
	}
	for _, s := range b.sizes {
		fmt.Printf("At %s pages:\n\n```", termtext.Number(s.pages))
		cmd := exec.CommandContext(ctx, walker, "-binary", b.binary, "-data-dir", s.data, "-runs", "1", "-limit", maxWait.String())
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
		err := cmd.Run()
		fmt.Print("```\n\n")
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
			b.misses = append(b.misses, fmt.Sprintf("the screens at %d pages", s.pages))
		} else if err != nil {
			return fmt.Errorf("bench/web: %w", err)
		}
	}
	return nil
}
