package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/static"
)

const maxFirstQuery = 300_000 // bytes

// askBox types into the box of the export's own page, and waits for its ten results.
const askBox = `(query) => new Promise((done, fail) => {
	const root = document.querySelector("crawlgauge-search").shadowRoot, input = root.querySelector("input");
	new MutationObserver(() => {
		const first = root.querySelector("a[role=option]");
		if (!first && root.querySelector(".more")) fail(new Error("the box says that the search failed"));
		if (root.querySelector("[role=status]").textContent) done(first?.href ?? "");
	}).observe(root, {subtree: true, childList: true});
	input.value = query;
	input.dispatchEvent(new Event("input"));
})`

// askPagefind loads ten results too. It leaves out Pagefind's user interface, while our bytes include the box.
const askPagefind = `async (query) => {
	const {results} = await (await import("/pagefind.js")).search(query);
	const [first] = await Promise.all(results.slice(0, 10).map((result) => result.data()));
	return first ? new URL(first.raw_url.replace(/\/$/, "/index.html"), location).href : "";
}`

// exportAndVisit measures the static export, and Pagefind on the same files if it is at hand.
func (b *bench) exportAndVisit(ctx context.Context, s site, index *search.Index, cases []testCase) error {
	folder, began := filepath.Join(b.scratch, s.id+"-static"), time.Now()
	summary, err := static.Export(ctx, index, folder, static.Options{})
	if err != nil {
		return err
	}
	b.figure("static, export", "%.1f s, %d files, %.1f MB", time.Since(began).Seconds(), summary.Files, float64(summary.Bytes)/1e6)
	worst, share, err := b.visitAll(ctx, "static", folder, askBox, cases)
	if err != nil {
		return err
	}
	b.require(worst < maxFirstQuery, s, "a first query on the static export took %d bytes, not under %d", worst, maxFirstQuery)
	b.require(share >= minFirstShare, s, "the static export has %.1f%% of the names first, not %.0f%%", 100*share, 100*minFirstShare)
	if b.pagefind == "" {
		if b.pagefind, _ = exec.LookPath("pagefind"); b.pagefind == "" {
			b.figure("Pagefind", "not measured: npm install pagefind, and pass -pagefind")
			return nil
		}
	}
	return b.measurePagefind(ctx, s, cases)
}

// measurePagefind gives Pagefind the main content only, which is what we index. Its time includes reading the HTML,
// which our crawl has done.
func (b *bench) measurePagefind(ctx context.Context, s site, cases []testCase) error {
	root, err := filepath.EvalSymlinks(s.root)
	if err != nil {
		return err
	}
	folder, began := filepath.Join(b.scratch, s.id+"-pagefind"), time.Now()
	output, err := exec.CommandContext(ctx, b.pagefind, "--site", root, "--output-path", folder,
		"--root-selector", "[role=main]", "--force-language", "en", "--quiet").CombinedOutput()
	if err != nil {
		return fmt.Errorf("running %s: %w\n%s", b.pagefind, err, output)
	}
	took := time.Since(began)
	var files, size int64
	err = filepath.Walk(folder, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			files, size = files+1, size+info.Size()
		}
		return err
	})
	if err != nil {
		return err
	}
	b.figure("Pagefind, index", "%.1f s, %d files, %.1f MB", took.Seconds(), files, float64(size)/1e6)
	if err := os.WriteFile(filepath.Join(folder, "index.html"), []byte(`<!doctype html><html lang="en"><link rel="icon" href="data:,">`), 0o600); err != nil {
		return err
	}
	_, _, err = b.visitAll(ctx, "Pagefind", folder, askPagefind, cases)
	return err
}
