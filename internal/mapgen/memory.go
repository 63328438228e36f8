package mapgen

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

const (
	// maxSeries bounds the crawls that are read again when no history of theirs was kept.
	maxSeries = 50
	// keptHistories is the number of histories kept for each site.
	keptHistories = 20
	historyMagic  = "crawlgauge history 1\n"
	// historyChunk is the number of sightings coded at a time, which bounds the coder's buffer.
	historyChunk = 4096
)

// recall returns the history up to the previous crawl, and that crawl's name. It follows each crawl's own
// --previous back to one whose history was kept, and reads those in between, oldest first.
func (o *Options) recall(ctx context.Context, c *analyze.Crawl, warn func(string, ...any)) (h history, name string, err error) {
	ref := o.Previous
	if ref == "" {
		ref = c.Setup.Previous
	}
	var series []string
	for later := c.Info.Started; ref != "" && ref != "none" && h == nil && len(series) < maxSeries; {
		err := o.Open(ctx, ref, func(p *analyze.Crawl) error {
			if !p.Info.Started.Before(later) {
				return errors.New("that crawl is not the older one; crawlgauge list shows when each began")
			}
			if name == "" {
				name = p.Info.Name
			}
			if h = o.load(p.Info); h == nil {
				series = append(series, p.Path)
			}
			ref, later = p.Setup.Previous, p.Info.Started
			return nil
		})
		switch {
		case err == nil:
			continue
		case ctx.Err() != nil:
			return nil, "", ctx.Err()
		case name == "" && o.Previous != "":
			return nil, "", &setup.Problem{Setting: "previous", Message: err.Error()}
		}
		warn("An earlier crawl of the series cannot be used (%s: %v), so lastmod may move for pages that have not changed.", ref, err)
		break
	}
	for _, path := range slices.Backward(series) {
		err := o.Open(ctx, path, func(p *analyze.Crawl) (err error) {
			h, err = observe(ctx, p, h, o.Now(), nil)
			return err
		})
		if err != nil {
			return nil, "", err
		}
	}
	return h, name, nil
}

// historyFile names a crawl by its site and start, which stay when its file is moved.
func historyFile(info store.Info) (site, name string) {
	site = fmt.Sprintf("%016x-", xxh3.HashString(string(info.Entry)))
	return site, fmt.Sprintf("%s%015d", site, info.Started.UnixMilli())
}

// HistoryFile returns the name of the file in Options.HistoryDir that holds a crawl's history, if one is kept.
func HistoryFile(info store.Info) string {
	_, name := historyFile(info)
	return name
}

// load returns the history that was kept for a crawl, or nil. A damaged one is made again from the crawls.
func (o *Options) load(info store.Info) history {
	if o.HistoryDir == "" {
		return nil
	}
	file, err := os.Open(filepath.Join(o.HistoryDir, HistoryFile(info)))
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	stat, err := file.Stat()
	magic, size := make([]byte, len(historyMagic)), int64(binary.Size(sighting{}))
	if _, readErr := io.ReadFull(file, magic); err != nil || readErr != nil || string(magic) != historyMagic {
		return nil
	}
	h := make(history, (stat.Size()-int64(len(magic)))/size)
	for chunk := range slices.Chunk(h, historyChunk) {
		if binary.Read(file, binary.LittleEndian, chunk) != nil || slices.ContainsFunc(chunk, func(s sighting) bool { return s.Source > deployOnly }) {
			return nil
		}
	}
	return h
}

// save keeps the history behind a sitemap. The next one then needs neither the crawls before this one, nor
// that this crawl names its own previous.
func (o *Options) save(info store.Info, h history) error {
	if o.HistoryDir == "" {
		return nil
	}
	if err := os.MkdirAll(o.HistoryDir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(o.HistoryDir, "draft-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	w := bufio.NewWriter(draft) // Flush reports the first error of any write.
	_, _ = w.WriteString(historyMagic)
	for chunk := range slices.Chunk(h, historyChunk) {
		_ = binary.Write(w, binary.LittleEndian, chunk)
	}
	if err := errors.Join(w.Flush(), draft.Close()); err != nil {
		return err
	}
	site, name := historyFile(info)
	if err := os.Rename(draft.Name(), filepath.Join(o.HistoryDir, name)); err != nil {
		return err
	}
	entries, err := os.ReadDir(o.HistoryDir)
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return !strings.HasPrefix(e.Name(), site) })
	for _, old := range entries[:max(len(entries)-keptHistories, 0)] {
		err = errors.Join(err, os.Remove(filepath.Join(o.HistoryDir, old.Name())))
	}
	return err
}
