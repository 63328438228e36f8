package projects

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/accesslog"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// The limits of the logs of one crawl. Bytes are counted as uploaded, so packed logs may hold far more.
const (
	MaxLogBytes = 2 << 30
	MaxLogFiles = 100
)

// ErrNoLog says that a crawl has no log with an id, or none at all.
var ErrNoLog = errors.New("there is no such log")

// Logs are the access logs that are stored with a crawl.
type Logs struct {
	// LogFormat is the nginx or Apache format by which all are read, or empty if it is detected.
	LogFormat string      `json:"log_format"`
	Files     []StoredLog `json:"files"`

	dir string
	// read is the list as a cluster's catalog had it.
	read string
}

// StoredLog is one uploaded file.
type StoredLog struct {
	// ID comes from its contents, and is its name on disk. Name is only shown.
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Bytes    int64     `json:"bytes"`
	Requests int64     `json:"requests"`
	Format   string    `json:"format"`
	Stored   time.Time `json:"stored_at"`
}

const logIndex = "index.json"

// Logs lists the logs of a crawl, oldest upload first.
func (m *Manager) Logs(id string) (*Logs, error) {
	path, err := m.Workspace.PathOf(id)
	if err != nil {
		return nil, err
	}
	l := &Logs{Files: []StoredLog{}, dir: path + workspace.LogsSuffix}
	var data []byte
	if m.cluster != nil {
		s, err := m.Catalog.Snapshot(m.life, id)
		if err != nil {
			return nil, err
		}
		l.read, data = s.Logs, []byte(s.Logs)
	} else if data, err = os.ReadFile(filepath.Join(l.dir, logIndex)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if len(data) == 0 {
		return l, nil
	}
	return l, json.Unmarshal(data, l)
}

// DeleteLog deletes one of a crawl's logs, and all that was worked out from it.
func (m *Manager) DeleteLog(id, log string) error {
	m.tools.storing.Lock()
	defer m.tools.storing.Unlock()
	l, err := m.Logs(id)
	if err != nil {
		return err
	}
	i := l.find(log)
	if i < 0 {
		return fmt.Errorf("%w: %q", ErrNoLog, log)
	}
	defer m.tools.bots.forget(id)
	if err := os.Remove(filepath.Join(l.dir, log)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if l.Files = slices.Delete(l.Files, i, i+1); len(l.Files) == 0 {
		l.LogFormat = ""
	}
	return m.saveLogs(m.life, id, l, nil)
}

// Room returns how many more bytes may be stored.
func (l *Logs) Room() int64 {
	room := int64(MaxLogBytes)
	for _, f := range l.Files {
		room -= f.Bytes
	}
	return room
}

func (l *Logs) find(id string) int {
	return slices.IndexFunc(l.Files, func(f StoredLog) bool { return f.ID == id })
}

// saveLogs stores a crawl's list of logs. added are those of its files that are new.
func (m *Manager) saveLogs(ctx context.Context, id string, l *Logs, added []StoredLog) error {
	if m.cluster != nil {
		return m.shareLogs(ctx, id, l, added)
	}
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	index := filepath.Join(l.dir, logIndex)
	if err := os.WriteFile(index+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(index+".new", index)
}

func logInput(f StoredLog, path string) accesslog.Input {
	return accesslog.Input{Name: f.Name, Size: f.Bytes, Open: func() (io.ReadCloser, error) { return os.Open(path) }}
}
