package keyset

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestNumbersKeysLikeAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var s Set
	for _, size := range []int{20_000, 0, 3, 1000} {
		s.Reset()
		numbers := map[string]int{}
		var keys []string
		for range 2 * size {
			key := strconv.Itoa(random.IntN(size))[1:] // some are empty
			want, known := numbers[key]
			if !known {
				want = len(keys)
				numbers[key], keys = want, append(keys, key)
			}
			if got, added := s.Add([]byte(key)); got != want || added == known {
				t.Fatalf("Add(%q) = %d, %t; want %d, %t", key, got, added, want, !known)
			}
		}
		if got := Strings[string](&s); !slices.Equal(got, keys) {
			t.Fatalf("Strings gives %d keys that differ from the %d added", len(got), len(keys))
		}
	}
}
