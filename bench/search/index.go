package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

const (
	maxIndexing   = 10 * time.Second
	minFirstShare = 0.9
)

// build times the way from a closed crawl file to an index that is ready for queries.
func (b *bench) build(ctx context.Context, s site, crawlFile string) (*search.Index, error) {
	file, began := filepath.Join(b.scratch, s.id+".search"), time.Now()
	crawl, err := (&workspace.Workspace{Dir: b.scratch}).Open(ctx, crawlFile, workspace.View{})
	if err != nil {
		return nil, err
	}
	defer func() { _ = crawl.Close() }() // It was only read.
	index, err := search.Ensure(ctx, crawl.Crawl, file, nil)
	if err != nil {
		return nil, err
	}
	took := time.Since(began)
	stat, err := os.Stat(file)
	if err != nil {
		_ = index.Close()
		return nil, err
	}
	b.figure("index", "%d pages in %.2f s, %.1f MB", index.Info().Pages, took.Seconds(), float64(stat.Size())/1e6)
	b.require(took < maxIndexing, s, "indexing took %.1f s, not under %v", took.Seconds(), maxIndexing)
	return index, nil
}

// rank counts the names that find their own page first. The index holds no word of a URL, so the file names
// that the queries come from cannot help it.
func (b *bench) rank(ctx context.Context, s site, index *search.Index, cases []testCase) error {
	for _, prefix := range []bool{false, true} {
		var first, shown int
		for _, c := range cases {
			answer, err := index.Search(ctx, search.Request{Text: c.query, Prefix: prefix})
			if err != nil {
				return err
			}
			place, winner := 0, "nothing"
			for i, r := range answer.Results {
				if i == 0 {
					winner = fileOf(r.URL)
				}
				if place == 0 && c.foundBy(r.URL) {
					place = i + 1
				}
			}
			if place > 0 {
				shown++
			}
			if place == 1 {
				first++
			} else if b.listMisses && !prefix {
				fmt.Fprintf(b.out, "    %s: place %d, after %s\n", c.query, place, winner)
			}
		}
		label, share := "first place", float64(first)/float64(len(cases))
		if prefix {
			label += ", while typing"
		}
		b.figure(label, "%.2f%% (%d of %d names); in the first ten %.2f%%", 100*share, first, len(cases), 100*float64(shown)/float64(len(cases)))
		b.require(share >= minFirstShare, s, "%s for %.1f%% of the names, not %.0f%%", label, 100*share, 100*minFirstShare)
	}
	return nil
}
