package workspace_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// shelved is a shelf that counts how often it had to work something out.
type shelved struct {
	*workspace.Shelf
	*lab
	computed int
}

func newShelved(t *testing.T) *shelved {
	_, l := serve(t, sitetest.Pages{"/": links("/a"), "/a": {}})
	s := &shelved{Shelf: &workspace.Shelf{Workspace: l.Workspace}, lab: l}
	t.Cleanup(s.Close)
	return s
}

func (s *shelved) add(settings ...string) string {
	return strings.TrimSuffix(filepath.Base(s.crawl(settings...).result.Path), workspace.Extension)
}

// look reads a crawl, and expects so many computations in all.
func (s *shelved) look(id string, computed int) (held workspace.Held) {
	s.t.Helper()
	s.must(s.Read(s.t.Context(), id, "", func(h *workspace.Held) error {
		_, err := workspace.Remember(h, "count", func() (int, error) { s.computed++; return s.computed, nil })
		held = *h
		return err
	}))
	equal(s.t, "computations", s.computed, computed)
	return held
}

func TestAShelfRemembersUntilACrawlChangesOrGoes(t *testing.T) {
	s := newShelved(t)
	id := s.add("max-pages=1")
	s.look(id, 1)
	s.look(id, 1)
	s.resume(t.Context(), "max-pages=5")
	equal(t, "pages", s.look(id, 2).Info.Pages, 2)
	s.Forget(id)
	s.look(id, 3)
	s.must(os.Remove(s.result.Path))
	for _, ref := range []string{id, "latest", "", "../" + id, s.result.Path} {
		if err := s.Read(t.Context(), ref, "", nil); !errors.Is(err, workspace.ErrNoCrawl) {
			t.Errorf("%q: %v", ref, err)
		}
	}
}

func TestWhatDoesNotOpenPushesNothingOffAShelf(t *testing.T) {
	s := newShelved(t)
	id := s.add()
	s.look(id, 1)
	for _, group := range numbered("none", 10) {
		if s.Read(t.Context(), id, group, nil) == nil {
			t.Errorf("the group %s opened", group)
		}
	}
	s.look(id, 1)
	contents, err := os.ReadFile(s.result.Path)
	s.must(err)
	for i, copied := range numbered("copy", 6) {
		s.must(os.WriteFile(filepath.Join(s.Dir, copied+workspace.Extension), contents, 0o600))
		s.look(copied, i+2)
	}
	s.look(id, 8)
}

func TestOneSnapshotStandsForARunningCrawlForAWhile(t *testing.T) {
	s, now := newShelved(t), time.Now()
	s.Now = func() time.Time { return now }
	id := s.add()
	writer, err := store.OpenToWrite(t.Context(), s.result.Path)
	s.must(err)
	info, err := writer.Info(t.Context())
	s.must(err)
	s.must(writer.Reopen(t.Context(), "first", info.Settings))
	equal(t, "running", s.look(id, 1).Running, true)
	s.must(writer.Reopen(t.Context(), "second", info.Settings))
	s.must(os.Chtimes(s.result.Path, now, now.Add(time.Hour)))
	equal(t, "name", s.look(id, 1).Info.Name, "first")
	now = now.Add(time.Minute)
	equal(t, "name", s.look(id, 2).Info.Name, "second")
	s.must(writer.Close())
	equal(t, "running", s.look(id, 3).Running, false)
	s.look(id, 3)
}

func TestAShelfComparesOnlyWithWhatIsInTheDataFolder(t *testing.T) {
	s := newShelved(t)
	first, away := s.add(), filepath.Join(t.TempDir(), "away"+workspace.Extension)
	path := s.result.Path
	second := s.add("previous=" + first)
	equal(t, "previous", s.look(second, 1).Previous.ID, first)
	lost := func(id string, computed int, want error) {
		t.Helper()
		if h := s.look(id, computed); h.Previous != nil || !errors.Is(h.PreviousError, want) {
			t.Errorf("got %v, want %v", h.PreviousError, want)
		}
	}
	s.must(os.Rename(path, away))
	lost(second, 2, workspace.ErrPreviousDeleted)
	lost(second, 2, workspace.ErrPreviousDeleted)
	s.must(os.WriteFile(path, []byte("no crawl"), 0o600))
	lost(second, 3, workspace.ErrPreviousDamaged)
	lost(s.add("previous="+away), 4, workspace.ErrPreviousOutside)

	s.must(os.Rename(away, path))
	s.Close()
	moved := filepath.Join(t.TempDir(), "moved")
	s.must(os.Rename(s.Dir, moved))
	s.Dir = moved
	equal(t, "previous in a folder that has moved", s.look(second, 5).Previous.ID, first)
}

func TestReadersOfAShelfTakeTurnsWhileItIsCleared(t *testing.T) {
	s := newShelved(t)
	id := s.add()
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			err := s.Read(t.Context(), id, "", func(h *workspace.Held) error {
				s.Forget(id)
				_, err := h.File.Info(t.Context())
				return err
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	readers.Wait()
}
