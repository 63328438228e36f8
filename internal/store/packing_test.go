package store

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

func bookOf(texts []string) *phraseBook {
	return &phraseBook{read: func(first, count int) ([]string, error) {
		return texts[min(first, len(texts)):min(first+count, len(texts))], nil
	}}
}

func FuzzLinksSurvivePacking(f *testing.F) {
	f.Add(uint32(1), uint8(0), uint16(0), "", "", "")
	f.Add(uint32(1<<31), uint8(13), uint16(0xffff), "Größe", "nofollow", string(make([]byte, 300)))
	f.Fuzz(func(t *testing.T, target uint32, kind uint8, marks uint16, anchor, rel, fragment string) {
		link := page.Link{
			Target: page.ID(max(target, 1)), Type: page.LinkType(kind % 32), Position: page.Position(kind / 32), Marks: page.Marks(marks),
			Anchor: anchor, Rel: rel, Fragment: fragment,
		}
		// The second and third copies use the dictionary.
		links, d := slices.Repeat([]page.Link{link}, 3), newDictionary([]string{""})
		blob := packLinks(nil, slices.Repeat([]page.Edge{link.Edge()}, 3), packTexts(nil, links, d.intern))
		got, err := unpackLinks(nil, blob, link.Target, bookOf(d.texts))
		if diff := cmp.Diff(links, got); diff != "" || err != nil {
			t.Fatalf("%v (-packed +unpacked):\n%s", err, diff)
		}
		if edges, err := unpackEdges(nil, blob, link.Target); err != nil || !slices.Equal(edges, slices.Repeat([]page.Edge{link.Edge()}, 3)) {
			t.Fatalf("edges %v, %v", edges, err)
		}
		for cut := range min(len(blob), 64) {
			if _, err := unpackLinks(nil, blob[:cut], link.Target, bookOf(d.texts)); err == nil {
				t.Fatalf("a blob cut to %d of %d bytes was read", cut, len(blob))
			}
		}
	})
}

func FuzzADamagedBlobGivesAnErrorOrValidLinks(f *testing.F) {
	f.Add([]byte{1, 2, 0, 0, 3, 'a', 2, 0})
	f.Add([]byte{0xff, 0xff, 0xff, 0xff, 0x0f})
	f.Add([]byte{1, 9, 0, 0, 0, 0, 0})
	f.Fuzz(func(t *testing.T, blob []byte) {
		const lastID = 5
		links, err := unpackLinks(nil, blob, lastID, bookOf([]string{"", "Home"}))
		if err == nil && slices.ContainsFunc(links, func(l page.Link) bool { return l.Target < 1 || l.Target > lastID }) {
			t.Fatalf("a target is out of range: %v", links)
		}
	})
}

func TestIDsSurvivePacking(t *testing.T) {
	for _, ids := range [][]page.ID{nil, {1}, {1, 2, 130, 70000, 1 << 31}} {
		got, err := unpackIDs(packIDs(nil, ids))
		if !cmp.Equal(got, ids, cmpopts.EquateEmpty()) || err != nil {
			t.Errorf("%v came back as %v, %v", ids, got, err)
		}
	}
}
