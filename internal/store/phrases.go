package store

import (
	"context"
	"database/sql"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"
)

const (
	// maxPhrases keeps the dictionary quick to load. The texts worth having, those of menus and footers,
	// are met first.
	maxPhrases = 1 << 16
	// maxPhraseBytes keeps it small: longer texts seldom repeat.
	maxPhraseBytes = 128
)

// dictionary numbers the link texts that repeat, so that a menu's anchors are stored once per crawl.
type dictionary struct {
	// mu is held around intern.
	mu sync.Mutex
	// texts is indexed by number; those from saved on are not in the file yet.
	texts []string
	saved int
	// slots is an open-addressed table of the texts' numbers, each under the top bits of its text's hash. Every
	// link is looked up, and unlike a map this stays in the processor's cache.
	slots *[2 * maxPhrases]uint32
	// sighted holds hashes of texts met once. A collision only makes one wait for another sighting.
	sighted *[maxPhrases]uint32
	seed    uint64
}

func newDictionary(texts []string) *dictionary {
	d := &dictionary{texts: texts, saved: len(texts), slots: new([2 * maxPhrases]uint32), sighted: new([maxPhrases]uint32)}
	d.seed = rand.Uint64() //nolint:gosec // It only keeps a site from choosing texts that collide.
	for number := 1; number < len(texts); number++ {
		hash := xxh3.HashStringSeed(texts[number], d.seed)
		*d.slot(texts[number], hash) = mark(hash) + uint32(number)
	}
	return d
}

// mark is the part of a hash that a slot keeps above a number.
func mark(hash uint64) uint32 { return uint32(hash>>32) &^ (maxPhrases - 1) }

// slot returns the slot that holds a text, or the empty one that would.
func (d *dictionary) slot(text string, hash uint64) *uint32 {
	for at := hash; ; at++ {
		slot := &d.slots[at%uint64(len(d.slots))]
		if number := *slot % maxPhrases; number == 0 || *slot-number == mark(hash) && d.texts[number] == text {
			return slot
		}
	}
}

// intern returns a text's number, or 0 when it is to be written out.
func (d *dictionary) intern(text string) int {
	if len(text) > maxPhraseBytes {
		return 0
	}
	hash := xxh3.HashStringSeed(text, d.seed)
	slot := d.slot(text, hash)
	if *slot != 0 || len(d.texts) >= maxPhrases {
		return int(*slot % maxPhrases)
	}
	if sighted := &d.sighted[hash%maxPhrases]; *sighted != uint32(hash>>32) {
		*sighted = uint32(hash >> 32)
		return 0
	}
	*slot = mark(hash) + uint32(len(d.texts))
	// The text may be a slice of a whole page's strings, which must not be kept alive.
	d.texts = append(d.texts, strings.Clone(text))
	return len(d.texts) - 1
}

func (d *dictionary) save(ctx context.Context, tx *sql.Tx) error {
	d.mu.Lock()
	texts := d.texts
	d.mu.Unlock()
	return insertAll(ctx, tx, "INSERT INTO phrases VALUES (?, ?)", func(yield func([]any) bool) {
		for d.saved < len(texts) && yield([]any{int64(d.saved), texts[d.saved]}) {
			d.saved++
		}
	})
}
