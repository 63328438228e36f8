package static

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search"
)

// bucketLetters is how many first letters of a word are the key to its families.
const bucketLetters = 6

// family is the site's words that have one stem, or one other spelling. It stands in for the stemmers, which the
// browser does not have. Its lists are joined by spaces.
type family struct {
	Words     string `json:"w"`
	Compounds string `json:"c,omitempty"`
	// Typed are the other words that lead to these, each with a hyphen for the key that the family is filed under.
	Typed    string `json:"t,omitempty"`
	Spelling bool   `json:"s,omitempty"`
	// German says that ae, oe and ue lead here as a, o and u do.
	German bool `json:"g,omitempty"`
}

// writeFamilies files each family under the first letters of every word that leads to it.
func (e *exporter) writeFamilies(ctx context.Context) (branch, error) {
	g := e.guesser()
	buckets := map[string][]family{}
	err := e.index.EachStem(ctx, func(stem search.Stem) error {
		alt, spelling := strings.CutPrefix(stem.Key, search.SpellingMark)
		language, _ := splitKey(stem.Key)
		typed, german := []string{alt}, language == "de"
		if !spelling {
			typed = g.typedForms(stem)
		}
		tails := map[string][]string{}
		for _, word := range typed {
			key := firstLetters(strings.TrimSuffix(word, exactMark), bucketLetters)
			tails[key] = append(tails[key], "-"+word[len(key):])
		}
		for _, word := range stem.Words {
			if key := firstLetters(word, bucketLetters); !spelling && (german || len(stem.Words)+len(stem.Compounds) > 1) && tails[key] == nil {
				tails[key] = []string{}
			}
		}
		members, compounds := strings.Join(stem.Words, " "), strings.Join(stem.Compounds, " ")
		for key, list := range tails {
			buckets[key] = append(buckets[key], family{members, compounds, strings.Join(list, " "), spelling, german})
		}
		return ctx.Err()
	})
	if err != nil {
		return branch{}, err
	}
	return writeSorted(e.folder, buckets)
}

func writeSorted[T any](f *folder, values map[string]T) (branch, error) {
	t := f.table(wordPartSize)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if err := t.add(key, values[key]); err != nil {
			return branch{}, err
		}
	}
	return t.finish()
}

func firstLetters(word string, count int) string {
	for at := range word {
		if count--; count < 0 {
			return word[:at]
		}
	}
	return word
}
