package projects

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/accesslog"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// ErrLogsTooLarge refuses an upload past MaxLogBytes or MaxLogFiles.
var ErrLogsTooLarge = errors.New("the logs of one crawl may be 100 files and 2 GiB together; " +
	"pack them with gzip, take a shorter period, or delete stored ones")

const (
	// uploadPrefix starts the name of a file that is not stored yet. One older than staleUpload was left by a crash.
	uploadPrefix = "upload-"
	staleUpload  = 24 * time.Hour
	logNameWidth = 100
)

// LogUpload stores some logs with a crawl: all of them, or none.
type LogUpload struct {
	m      *Manager
	id     string
	before *Logs
	room   int64
	// files and their paths run in parallel.
	files []StoredLog
	paths []string
}

// StoreLog stores one log with a crawl. See LogUpload.Commit.
func (m *Manager) StoreLog(ctx context.Context, id, name, format string, content io.Reader) (*Logs, error) {
	u, err := m.BeginLogs(id)
	if err != nil {
		return nil, err
	}
	defer u.Discard()
	if err := u.Add(name, content); err != nil {
		return nil, err
	}
	return u.Commit(ctx, format)
}

// BeginLogs starts an upload. Call Discard in the end, whatever happens.
func (m *Manager) BeginLogs(id string) (*LogUpload, error) {
	l, err := m.Logs(id)
	if err != nil {
		return nil, err
	}
	entries, _ := os.ReadDir(l.dir) // There is none before the first upload.
	for _, e := range entries {
		if info, err := e.Info(); err == nil && strings.HasPrefix(e.Name(), uploadPrefix) && time.Since(info.ModTime()) > staleUpload {
			_ = os.Remove(filepath.Join(l.dir, e.Name()))
		}
	}
	return &LogUpload{m: m, id: id, before: l, room: l.Room()}, nil
}

// Room returns how many more bytes may be added.
func (u *LogUpload) Room() int64 { return u.room }

// Add streams a log to disk: plain, gzip or zstd.
func (u *LogUpload) Add(name string, content io.Reader) error {
	if len(u.before.Files)+len(u.files) >= MaxLogFiles {
		return ErrLogsTooLarge
	}
	if err := os.MkdirAll(u.before.dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(u.before.dir, uploadPrefix)
	if err != nil {
		return err
	}
	sum := sha256.New()
	size, err := io.Copy(io.MultiWriter(file, sum), io.LimitReader(content, u.room+1))
	u.room -= size
	u.paths = append(u.paths, file.Name())
	u.files = append(u.files, StoredLog{
		ID: hex.EncodeToString(sum.Sum(nil)[:16]), Name: termtext.Fit(cmp.Or(name, "access.log"), logNameWidth), Bytes: size, Stored: time.Now().UTC().Truncate(time.Second),
	})
	if err = cmp.Or(err, file.Close()); err == nil && u.room < 0 {
		return ErrLogsTooLarge
	}
	return err
}

// Commit reads the logs by an nginx or Apache format, or for "" as the crawl's others, and stores them. A file that
// is stored already counts once. One that cannot be read is a *setup.Problem, and nothing is stored then.
func (u *LogUpload) Commit(ctx context.Context, format string) (*Logs, error) {
	format = cmp.Or(strings.TrimSpace(format), u.before.LogFormat)
	if err := u.read(ctx, format); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	u.m.tools.storing.Lock()
	defer u.m.tools.storing.Unlock()
	l, err := u.m.Logs(u.id)
	if err != nil {
		return nil, err
	}
	if len(l.Files) > 0 && format != l.LogFormat {
		return nil, &setup.Problem{Setting: "log-format", Message: "all logs of a crawl are read by one format; leave this empty, or delete the stored logs first"}
	}
	l.LogFormat = format
	for _, f := range u.files {
		if l.find(f.ID) < 0 {
			l.Files = append(l.Files, f)
		}
	}
	if l.Room() < 0 || len(l.Files) > MaxLogFiles {
		return nil, ErrLogsTooLarge
	}
	for i, f := range u.files {
		if err := os.Rename(u.paths[i], filepath.Join(l.dir, f.ID)); err != nil {
			return nil, err
		}
	}
	return l, u.m.saveLogs(ctx, u.id, l, u.files)
}

// read goes through each file once, so that what is stored is known to be readable to its end.
func (u *LogUpload) read(ctx context.Context, format string) error {
	layout, err := accesslog.ParseFormat(format)
	if err != nil {
		return blame("log-format", err)
	}
	if len(u.files) == 0 {
		return &setup.Problem{Setting: "logs", Message: "no file came; choose one or more access logs"}
	}
	for i := range u.files {
		f := &u.files[i]
		read, err := accesslog.Read(ctx, []accesslog.Input{logInput(*f, u.paths[i])}, accesslog.Options{Format: layout}, func([]accesslog.Record) error { return nil })
		if err != nil {
			return blame("logs", err)
		}
		f.Requests, f.Format = read.Requests, read.Files[0].Format
	}
	for _, f := range u.files {
		if f.Requests > 0 {
			return nil
		}
	}
	return &setup.Problem{Setting: "logs", Message: fmt.Sprintf("%s holds no request; choose a log that does", u.files[0].Name)}
}

// Discard deletes what was not committed.
func (u *LogUpload) Discard() {
	for _, path := range u.paths {
		_ = os.Remove(path) // It is gone if it was stored.
	}
}
