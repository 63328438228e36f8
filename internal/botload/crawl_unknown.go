package botload

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/excerpt"
)

// maxUnknown bounds the unknown URLs that are kept by name, and maxUnknownBytes the length of one.
const (
	maxUnknown      = 20_000
	maxUnknownBytes = 1000
)

// seenBits is the size of a seenSet: 8 MiB, which still counts some hundred million URLs within a percent.
const seenBits = 1 << 26

// seenSet remembers URLs by one bit each, so that it may take a new one for one that it has seen.
type seenSet []uint64

func (s seenSet) has(bit uint32) bool { return s[bit/64]>>(bit%64)&1 != 0 }

func (s seenSet) set(bit uint32) { s[bit/64] |= 1 << (bit % 64) }

// unknownURLs finds the URLs that the crawl lacks and only bots ask for.
type unknownURLs struct {
	bots, people seenSet
	kept         map[uint64]*unknownURL
	overflowed   bool
}

type unknownURL struct {
	url    string
	sort   urlSort
	status int
	Tally
}

func newUnknownURLs() *unknownURLs {
	return &unknownURLs{bots: make(seenSet, seenBits/64), people: make(seenSet, seenBits/64), kept: map[uint64]*unknownURL{}}
}

func (u *unknownURLs) add(s *Site, origin int, target []byte, sort urlSort, r *Request) {
	hash := xxh3.Hash(target) + uint64(origin)
	bit := uint32(hash % seenBits)
	if r.Bot == nil {
		if !r.NoAgent {
			u.people.set(bit)
		}
		return
	}
	again := u.bots.has(bit)
	u.bots.set(bit)
	// Once there are too many, a URL must come twice to be kept.
	if u.overflowed && !again {
		return
	}
	kept := u.kept[hash]
	if kept == nil {
		if len(u.kept) == maxUnknown {
			u.thin()
		}
		kept = &unknownURL{url: s.display(origin, string(target[:min(len(target), maxUnknownBytes)]))}
		u.kept[hash] = kept
	}
	kept.sort, kept.status = sort, r.Status
	kept.Add(r)
}

// thin drops the less requested half, or more among equals.
func (u *unknownURLs) thin() {
	counts := make([]int64, 0, len(u.kept))
	for _, kept := range u.kept {
		counts = append(counts, kept.Requests)
	}
	slices.Sort(counts)
	for hash, kept := range u.kept {
		if kept.Requests <= counts[len(counts)/2] {
			delete(u.kept, hash)
		}
	}
	u.overflowed = true
}

func (u *unknownURLs) list(result *Result, limit int) excerpt.List[UnknownURL] {
	items := []UnknownURL{}
	for hash, kept := range u.kept {
		if kind, _ := kept.sort.names(); !u.people.has(uint32(hash % seenBits)) {
			items = append(items, UnknownURL{URL: kept.url, Kind: kind, Status: kept.status, Cost: result.CostOf(kept.Tally)})
		}
	}
	slices.SortFunc(items, func(a, b UnknownURL) int {
		return cmp.Or(cmp.Compare(b.Requests, a.Requests), cmp.Compare(a.URL, b.URL))
	})
	list := firstOf(items, limit)
	if u.overflowed {
		var either, people int
		for i, word := range u.people {
			either, people = either+bits.OnesCount64(word|u.bots[i]), people+bits.OnesCount64(word)
		}
		list.Total = max(list.Total, int(math.Round(behindBits(either)-behindBits(people))))
	}
	return list
}

// behindBits is how many URLs it takes to set some bits: linear counting, by Whang and others (1990).
func behindBits(set int) float64 {
	return -seenBits * math.Log(float64(max(seenBits-set, 1))/seenBits)
}

func firstOf[T any](items []T, limit int) excerpt.List[T] {
	if limit <= 0 {
		limit = len(items)
	}
	return excerpt.List[T]{Total: len(items), Items: append([]T{}, items[:min(limit, len(items))]...)}
}
