package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// client requests a site's pages until it has them all or the time is up.
type client interface {
	crawl(ctx context.Context, s *site, limit time.Duration) error
}

// fixedClient keeps this many requests in flight, whatever the answers.
type fixedClient int

func (n fixedClient) crawl(ctx context.Context, s *site, limit time.Duration) error {
	c := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: int(n)}}
	defer c.CloseIdleConnections()
	end := time.Now().Add(limit)
	var taken atomic.Int64
	var g errgroup.Group
	for range n {
		g.Go(func() error {
			for page := int(taken.Add(1)); page <= s.pages && time.Now().Before(end); page = int(taken.Add(1)) {
				if err := get(ctx, c, s.URL+pagePath(page-1)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return g.Wait()
}

func get(ctx context.Context, c *http.Client, address string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	resp, err := c.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	_, err = io.Copy(io.Discard, resp.Body)
	return err
}

// crawler is the crawlgauge binary, with a directory for one crawl.
type crawler struct{ binary, dir string }

// exitError is a run of the binary that ended with a status other than 0.
type exitError struct {
	command string
	code    int
	stderr  string
}

func (e *exitError) Error() string {
	return fmt.Sprintf("crawlgauge %s exited with %d: %s", e.command, e.code, e.stderr)
}

func (c *crawler) file() string { return filepath.Join(c.dir, "site.crawl") }

func (c *crawler) crawl(ctx context.Context, s *site, limit time.Duration) error {
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	_, err := c.run(ctx, "crawl", s.URL+"/", "-o", c.file(), "--quiet", "--data-dir", c.dir, "--max-time", limit.String())
	return err
}

func (c *crawler) run(ctx context.Context, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute) // Longer than any row, so only a hang meets it.
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, c.binary, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState != nil {
		return nil, &exitError{command: args[0], code: cmd.ProcessState.ExitCode(), stderr: stderr.String()}
	}
	return out, err
}

// missing counts the site's pages that the crawl file does not hold with status 200.
func (c *crawler) missing(ctx context.Context, s *site) (int, error) {
	out, err := c.run(ctx, "export", c.file(), "pages", "--format", "jsonl")
	if err != nil {
		return 0, err
	}
	good := make(map[int]bool)
	for lines := json.NewDecoder(bytes.NewReader(out)); lines.More(); {
		var page struct {
			URL    string `json:"url"`
			Status int    `json:"status"`
		}
		if err := lines.Decode(&page); err != nil {
			return 0, fmt.Errorf("reading the export: %w", err)
		}
		u, err := url.Parse(page.URL)
		if err != nil {
			return 0, fmt.Errorf("reading the export: %w", err)
		}
		if n, ok := s.pageNumber(u.Path); ok && page.Status == http.StatusOK {
			good[n] = true
		}
	}
	return s.pages - len(good), nil
}
