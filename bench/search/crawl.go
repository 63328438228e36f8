package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/crawlgauge/crawlgauge/bench/docsite"
	"github.com/crawlgauge/crawlgauge/bench/program"
)

// crawl returns the file of the site's crawl. It requests no other host, as no crawl does unless it is told to.
func (b *bench) crawl(ctx context.Context, s site) (string, error) {
	file := filepath.Join(b.crawls, s.id+".crawl")
	if _, err := os.Stat(file); err == nil {
		return file, nil
	}
	if err := os.MkdirAll(b.crawls, 0o750); err != nil {
		return "", err
	}
	if err := b.ensureBinary(ctx); err != nil {
		return "", err
	}
	server := docsite.Serve(s.root)
	defer server.Close()
	fmt.Fprintln(b.progress, "Crawling the", s.name)
	cmd := exec.CommandContext(ctx, b.binary, "crawl", server.URL+"/index.html", "--quiet", "--output", file, "--data-dir", b.scratch)
	cmd.Env, cmd.Stderr = []string{"HOME=" + b.scratch, "TMPDIR=" + b.scratch}, b.progress
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("crawling: %w", err)
	}
	return file, nil
}

func (b *bench) ensureBinary(ctx context.Context) (err error) {
	b.binary, err = program.Crawlgauge(ctx, b.binary, b.scratch)
	return err
}
