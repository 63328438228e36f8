package store

import (
	"strconv"
	"testing"
)

func TestDictionaryNumbersRepeatedTextsUntilItIsFull(t *testing.T) {
	d := newDictionary([]string{""})
	for n := range maxPhrases + 1000 {
		text, want := strconv.Itoa(n), n+1
		if want >= maxPhrases {
			want = 0
		}
		d.intern(text)
		if got := d.intern(text); got != want {
			t.Fatalf("text %d got the number %d, want %d", n, got, want)
		}
	}
	resumed := newDictionary(d.texts)
	for number := 1; number < maxPhrases; number++ {
		if text := strconv.Itoa(number - 1); d.intern(text) != number || resumed.intern(text) != number {
			t.Fatalf("%q lost its number %d", text, number)
		}
	}
}
