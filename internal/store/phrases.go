package store

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/zeebo/xxh3"
)

const (
	// maxPhrases keeps the dictionary quick to load. The texts worth having, those of menus and footers,
	// are met first.
	maxPhrases = 1 << 14
	// maxPhraseBytes keeps it small: longer texts seldom repeat.
	maxPhraseBytes = 128
)

// dictionary numbers the link texts that repeat, so that a menu's anchors are stored once per crawl.
type dictionary struct {
	// mu guards texts. Only adding one takes it: a page of many links would otherwise hold up all other readers.
	mu sync.Mutex
	// texts is indexed by number; those from saved on are not in the file yet.
	texts []string
	saved int
	full  atomic.Bool
	// slots is an open-addressed table of the texts' numbers, each under the top 50 bits of its text's hash. Those stand
	// for the text: every link is looked up, and comparing texts would miss the processor's cache twice more. One in
	// ten million crawls of a million pages may confuse two.
	slots *[2 * maxPhrases]atomic.Uint64
	// sighted holds hashes of texts met once. A collision only makes one wait for another sighting.
	sighted *[maxPhrases]atomic.Uint32
	seed    uint64
}

func newDictionary(texts []string) *dictionary {
	d := &dictionary{
		texts: texts, saved: len(texts), slots: new([2 * maxPhrases]atomic.Uint64), sighted: new([maxPhrases]atomic.Uint32),
	}
	d.seed = rand.Uint64() //nolint:gosec // It only keeps a site from choosing texts that collide.
	for number := 1; number < len(texts); number++ {
		hash := xxh3.HashStringSeed(texts[number], d.seed)
		slot, _ := d.slot(hash)
		slot.Store(mark(hash) + uint64(number))
	}
	return d
}

// mark is the part of a hash that a slot keeps above a number.
func mark(hash uint64) uint64 { return hash &^ (maxPhrases - 1) }

// slot returns the slot that holds a hash and its number, or the empty one that would and 0.
func (d *dictionary) slot(hash uint64) (*atomic.Uint64, int) {
	for at := hash; ; at++ {
		slot := &d.slots[at%uint64(len(d.slots))]
		held := slot.Load()
		if number := held % maxPhrases; number == 0 || held-number == mark(hash) {
			return slot, int(number)
		}
	}
}

// intern returns a text's number, or 0 when it is to be written out. It is safe for concurrent use.
func (d *dictionary) intern(text string) int {
	if len(text) > maxPhraseBytes {
		return 0
	}
	hash := xxh3.HashStringSeed(text, d.seed)
	if _, number := d.slot(hash); number != 0 || d.full.Load() {
		return number
	}
	if d.sighted[hash%maxPhrases].Swap(uint32(hash>>32)) != uint32(hash>>32) {
		return 0
	}
	return d.add(text, hash)
}

func (d *dictionary) add(text string, hash uint64) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	slot, number := d.slot(hash)
	if number != 0 || len(d.texts) >= maxPhrases {
		d.full.Store(len(d.texts) >= maxPhrases)
		return number
	}
	number = len(d.texts)
	// The text may be a slice of a whole page's strings, which must not be kept alive.
	d.texts = append(d.texts, strings.Clone(text))
	slot.Store(mark(hash) + uint64(number))
	return number
}

func (d *dictionary) save(ctx context.Context, tx *transaction) error {
	d.mu.Lock()
	unsaved := d.texts[d.saved:]
	d.mu.Unlock()
	return insert(ctx, tx, "phrases", slices.Values(unsaved), func(text string, row *cells) {
		row.int(int64(d.saved)).text(text)
		d.saved++
	})
}
