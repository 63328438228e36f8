package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"

	"github.com/crawlgauge/crawlgauge/bench/shop"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// address is fixed, since two crawls are of one site only if its port stays the same.
const address = "127.0.0.1:9109"

// The editions of the shop.
const (
	first = iota
	next
)

func editionName(edition int) string { return [...]string{"first", "next"}[edition] }

// size is the shop with so many pages, and the data folder of its crawls.
type size struct {
	pages int
	data  string
	// ids holds each edition's crawl, once it is known to be there.
	ids [next + 1]string
}

// summary is as much of a crawl's JSON as it takes to check it.
type summary struct {
	Crawl struct {
		ID, File string
		Complete bool
	}
	Pages struct{ Total, Fetched int }
	Links struct{ Internal, External int }
}

// adopt takes a crawl as that of an edition, if it found what the shop has.
func (s *size) adopt(edition int, text []byte) (summary, error) {
	var got summary
	if err := json.Unmarshal(text, &got); err != nil {
		return got, fmt.Errorf("reading the summary: %w", err)
	}
	links, want := got.Links.Internal+got.Links.External, shop.New(s.pages, edition).Census().OK*shop.LinksPerPage
	if !got.Crawl.Complete || got.Pages.Total != s.pages || got.Pages.Fetched != s.pages || links != want {
		return got, fmt.Errorf("%s fetched %d of %d pages, with %d links, and the shop has %d with %d; delete it to crawl again",
			got.Crawl.File, got.Pages.Fetched, got.Pages.Total, links, s.pages, want)
	}
	s.ids[edition] = got.Crawl.ID
	return got, nil
}

// kept reports whether the data folder has an edition's crawl. Checking it also brings its analysis up to date, so
// that no timed command has to.
func (b *bench) kept(ctx context.Context, s *size, edition int) (bool, error) {
	if s.ids[edition] != "" {
		return true, nil
	}
	var out bytes.Buffer
	var list struct{ Crawls []struct{ ID, Name string } }
	if _, err := measure(b.command(ctx, s, "list", "--json"), &out); err != nil {
		return false, err
	}
	if err := json.Unmarshal(out.Bytes(), &list); err != nil {
		return false, err
	}
	for _, c := range list.Crawls {
		if c.Name != editionName(edition) {
			continue
		}
		out.Reset()
		u, err := measure(b.command(ctx, s, "summary", c.ID, "--json", "--previous", "none"), &out)
		if err == nil {
			fmt.Printf("Reusing the %s crawl of %s pages, opened in %s and %d MiB.\n\n", c.Name, termtext.Number(s.pages), seconds(u.wall), u.peakBytes>>20)
			_, err = s.adopt(edition, out.Bytes())
		}
		return true, err
	}
	return false, nil
}

func (b *bench) crawlFirst(ctx context.Context) error { return b.crawled(ctx, first) }

func (b *bench) crawlNext(ctx context.Context) error {
	if err := b.crawled(ctx, first); err != nil {
		return err
	}
	return b.crawled(ctx, next)
}

// crawled sees to it that every size has a crawl of an edition, and prints what those that were missing cost.
func (b *bench) crawled(ctx context.Context, edition int) error {
	fresh := &bench{}
	var wholes []usage
	var phases [phaseCount][]usage
	for _, s := range b.sizes {
		if kept, err := b.kept(ctx, s, edition); err != nil {
			return err
		} else if kept {
			continue
		}
		whole, each, err := b.crawl(ctx, s, edition)
		if err != nil {
			return err
		}
		fresh.sizes, wholes = append(fresh.sizes, s), append(wholes, whole)
		for phase, u := range each {
			phases[phase] = append(phases[phase], u)
		}
	}
	if len(wholes) == 0 {
		return nil
	}
	fresh.printHeader()
	fresh.printRow([...]string{"crawl", "crawl --previous"}[edition], limits{growth: crawlGrowth}, wholes)
	for phase, name := range [phaseCount]string{"fetching", "analysis and audit", "summary"} {
		fresh.printRow("of which "+name, limits{}, phases[phase])
	}
	fmt.Println()
	b.misses = append(b.misses, fresh.misses...)
	return nil
}

func (b *bench) crawl(ctx context.Context, s *size, edition int) (whole usage, phases [phaseCount]usage, err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return whole, phases, err
	}
	server := &http.Server{Handler: shop.New(s.pages, edition)}
	go func() { _ = server.Serve(listener) }() // The crawl's check finds out if it fails.
	defer func() { _ = server.Close() }()
	args := []string{"crawl", "http://" + address + "/", "--name", editionName(edition), "--json"}
	if edition == next {
		args = append(args, "--previous", s.ids[first])
	}
	var out bytes.Buffer
	if whole, phases, err = measureCrawl(b.command(ctx, s, args...), &out); err != nil {
		return whole, phases, err
	}
	got, err := s.adopt(edition, out.Bytes())
	if err != nil {
		return whole, phases, err
	}
	file, err := os.Stat(got.Crawl.File)
	if err == nil {
		fmt.Printf("The %s crawl found all %s pages and %s links in %s and %d MiB. Its file has %d MiB, %d bytes a page.\n\n",
			editionName(edition), termtext.Number(s.pages), termtext.Number(got.Links.Internal+got.Links.External),
			seconds(whole.wall), whole.peakBytes>>20, file.Size()>>20, file.Size()/int64(s.pages))
	}
	return whole, phases, err
}
