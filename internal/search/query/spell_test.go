package query

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSuggest(t *testing.T) {
	vocabulary := []Entry{
		{"shoes", "", 50}, {"shops", "", 5}, {"the", "", 9000}, {"red", "", 20}, {"grosse", "Größe", 3}, {"email", "", 1},
		{"receive", "", 1}, {"deceive", "", 900}, {"string", "", 5000}, {"strong", "", 1}, {"2024", "", 9}, {"книга", "", 1},
		{"cat", "", 1}, {"bat", "", 1},
	}
	known := func(word Word) bool {
		return slices.ContainsFunc(vocabulary, func(e Entry) bool { return e.Fold == word.Fold })
	}
	speller := NewSpeller(vocabulary)
	for typed, want := range map[string]string{
		"red shoes":             "",
		"rde":                   "red",
		"shoss":                 "shoes",
		"rceeive":               "receive",
		"strongg":               "string",
		"grösee":                "Größe",
		"кинга":                 "книга",
		"hat":                   "bat",
		`Red "thw sheos" -shps`: `Red "the shoes" -shps`,
		"rd 2025 shxxs":         "",
		"東京都":                   "東 京 都",
		"e-mail":                "",
	} {
		if got := speller.Suggest(Parse(typed, false), known); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func slips(a, b string) int {
	if a == "" || b == "" {
		return len(a) + len(b)
	}
	if a[0] == b[0] {
		return slips(a[1:], b[1:])
	}
	least := min(slips(a[1:], b), slips(a, b[1:]), slips(a[1:], b[1:]))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		least = min(least, slips(a[2:], b[2:]))
	}
	return least + 1
}

func randomWord(random *rand.Rand, letters, least, most int) string {
	word := make([]byte, least+random.IntN(most-least+1))
	for i := range word {
		word[i] = 'a' + byte(random.IntN(letters))
	}
	return string(word)
}

func TestNearestMissesNothingWithinItsLimit(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for range 3000 {
		typed, entry := randomWord(random, 3, 2, 7), randomWord(random, 4, 2, 7)
		distance := slips(typed, entry)
		if _, found := NewSpeller([]Entry{{Fold: entry}}).Nearest(typed); found != (distance > 0 && distance <= len(typed)/3) {
			t.Fatalf("%s is %d slips from %s, found: %v", typed, distance, entry, found)
		}
	}
}

func BenchmarkSpellerOf300000Words(b *testing.B) {
	random := rand.New(rand.NewPCG(8, 8))
	vocabulary := make([]Entry, 300_000)
	for i := range vocabulary {
		vocabulary[i] = Entry{Fold: randomWord(random, 20, 3, 14), Count: 1 + random.IntN(100)}
	}
	b.Run("new", func(b *testing.B) {
		for b.Loop() {
			NewSpeller(vocabulary)
		}
	})
	b.Run("nearest", func(b *testing.B) {
		speller := NewSpeller(vocabulary)
		for b.Loop() {
			speller.Nearest("fragmnet")
		}
	})
}
