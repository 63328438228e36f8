package scope

import "github.com/zeebo/xxh3"

// generation is how many keys a tally is sure to remember. It holds at most twice as many.
const generation = 1 << 18

// A key stands for a text. The hash has no random seed, so even a collision repeats from run to run.
type key uint64

// with returns the key of this one's text followed by another.
func (k key) with(text string) key { return key(xxh3.HashStringSeed(text, uint64(k))) }

// tally maps keys to values in bounded memory. It forgets those that were not used for longest, and a trap
// that is still growing is in use.
type tally[V any] struct {
	recent, older map[key]V
}

func (t *tally[V]) get(k key) (V, bool) {
	value, found := t.recent[k]
	if !found {
		if value, found = t.older[k]; found {
			t.put(k, value)
		}
	}
	return value, found
}

func (t *tally[V]) put(k key, value V) {
	if t.recent == nil || len(t.recent) == generation {
		t.recent, t.older = map[key]V{}, t.recent
	}
	t.recent[k] = value
}
