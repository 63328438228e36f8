package audit

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSpoolGivesBackItsNotesAndLeavesNoFile(t *testing.T) {
	t.Parallel()
	random, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	scratch := &scratch{dir: dir, limit: 10_000}
	s := scratch.spool()
	var texts []string
	var spots []spot
	expect := func(i int, n note) {
		t.Helper()
		if number, text := n.number(), n.text(); int(number) != i || text != texts[i] || len(n) > 0 {
			t.Fatalf("note %d came back as number %d, with %d bytes of %d", i, number, len(text), len(texts[i]))
		}
	}
	for i := range 2000 {
		texts = append(texts, strings.Repeat(string(rune('a'+i%26)), random.IntN(1<<random.IntN(17))))
		spots = append(spots, s.add(s.start().number(uint32(i)).text(texts[i])))
		earlier := random.IntN(i + 1)
		expect(earlier, s.read(spots[earlier]))
	}
	read := 0
	for _, n := range s.all() {
		expect(read, n)
		read++
	}
	scratch.close()
	if left, _ := os.ReadDir(dir); read != len(texts) || s.filed == 0 || len(left) > 0 || scratch.err != nil {
		t.Errorf("read %d of %d notes, filed %d bytes and left %v; error: %v", read, len(texts), s.filed, left, scratch.err)
	}
}

func TestSpoolWithoutAFileSaysWhy(t *testing.T) {
	t.Parallel()
	s := (&scratch{dir: filepath.Join(t.TempDir(), "gone")}).spool()
	first := s.add(s.start().text("first"))
	s.add(s.start().text("second"))
	if n := s.read(first); n.text() != "" || s.err == nil || !strings.Contains(s.err.Error(), "gone") {
		t.Errorf("got the error %v", s.err)
	}
}
