package crawl

import (
	"hash/maphash"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

const (
	firstSlots = 1 << 10
	// chunkBytes is how much URL text is allocated at once.
	chunkBytes = 64 << 10
)

// urlIndex finds the ID of a URL. It takes a third of a map's memory, and has no pointers for the collector
// to follow.
type urlIndex struct {
	// url returns the URL with an ID.
	url  func(page.ID) weburl.URL
	seed maphash.Seed
	// slots is an open-addressed table whose length is a power of two.
	slots []slot
	used  int
	chunk strings.Builder
	// hashes and candidates are room for findAll.
	hashes     []uint32
	candidates []weburl.URL
}

type slot struct {
	hash uint32
	id   page.ID
}

func newURLIndex(url func(page.ID) weburl.URL) *urlIndex {
	return &urlIndex{url: url, seed: maphash.MakeSeed(), slots: make([]slot, firstSlots)}
}

func (x *urlIndex) hash(u weburl.URL) uint32 { return uint32(maphash.String(x.seed, string(u))) }

// find returns the ID of a URL, or 0.
func (x *urlIndex) find(u weburl.URL) page.ID {
	hash, mask := x.hash(u), uint32(len(x.slots)-1)
	for at := hash & mask; ; at = (at + 1) & mask {
		if s := x.slots[at]; s.id == 0 || s.hash == hash && x.url(s.id) == u {
			return s.id
		}
	}
}

// findAll appends to ids the ID of each URL, or 0 where only find can tell. A large crawl's index is not in
// the processor's cache; taking each step for all URLs lets it wait for their memory at once.
func (x *urlIndex) findAll(ids []page.ID, urls []weburl.URL) []page.ID {
	hashes, candidates, mask := x.hashes[:0], x.candidates[:0], uint32(len(x.slots)-1)
	for _, u := range urls {
		hashes = append(hashes, x.hash(u))
	}
	for _, hash := range hashes {
		ids = append(ids, x.slots[hash&mask].id)
	}
	found := ids[len(ids)-len(urls):]
	for i, hash := range hashes {
		for at := hash; found[i] != 0 && x.slots[at&mask].hash != hash; at++ {
			found[i] = x.slots[(at+1)&mask].id
		}
	}
	for _, id := range found {
		candidates = append(candidates, x.url(id))
	}
	for i, u := range urls {
		if candidates[i] != u {
			found[i] = 0
		}
	}
	x.hashes, x.candidates = hashes, candidates
	return ids
}

// add takes in an ID whose URL is new.
func (x *urlIndex) add(id page.ID) {
	if x.used++; 4*x.used > 3*len(x.slots) {
		old := x.slots
		x.slots = make([]slot, 2*len(old))
		for _, s := range old {
			if s.id != 0 {
				x.place(s)
			}
		}
	}
	x.place(slot{x.hash(x.url(id)), id})
}

func (x *urlIndex) place(s slot) {
	mask := uint32(len(x.slots) - 1)
	at := s.hash & mask
	for x.slots[at].id != 0 {
		at = (at + 1) & mask
	}
	x.slots[at] = s
}

// keep copies a URL, which may be a slice of a whole page's strings, to lasting memory.
func (x *urlIndex) keep(u weburl.URL) weburl.URL {
	if x.chunk.Cap()-x.chunk.Len() < len(u) {
		x.chunk.Reset()
		x.chunk.Grow(max(chunkBytes, len(u)))
	}
	x.chunk.WriteString(string(u))
	return weburl.URL(x.chunk.String()[x.chunk.Len()-len(u):])
}
