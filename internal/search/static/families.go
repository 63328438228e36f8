package static

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

const (
	// bucketLetters is how many first letters of a word are the key to its families.
	bucketLetters = 6
	// guessBudget is how many made-up words are stemmed for one export, which takes a few seconds. Each stem gets an
	// equal share between minGuesses and maxGuesses.
	guessBudget            = 2_000_000
	minGuesses, maxGuesses = 40, 2000
	// commonEndings is how many endings are also tried after a changed root and after another ending.
	commonEndings = 24
)

// family is the site's words that have one stem, or one other spelling. It stands in for the stemmers, which the
// browser does not have. Its lists are joined by spaces.
type family struct {
	Words string `json:"w"`
	// Typed are the other words that lead to these, without the key that the family is filed under.
	Typed    string `json:"t,omitempty"`
	Spelling bool   `json:"s,omitempty"`
}

// writeFamilies files each family under the first letters of every word that leads to it.
func (e *exporter) writeFamilies(ctx context.Context) (branch, error) {
	g := e.guesser()
	buckets := map[string][]family{}
	err := e.index.EachStem(ctx, func(stem search.Stem) error {
		alt, spelling := strings.CutPrefix(stem.Key, search.SpellingMark)
		typed := []string{alt}
		if !spelling {
			typed = g.typedForms(stem)
		}
		tails := map[string][]string{}
		for _, word := range typed {
			key := firstLetters(word, bucketLetters)
			tails[key] = append(tails[key], "-"+word[len(key):])
		}
		for _, word := range stem.Words {
			if key := firstLetters(word, bucketLetters); !spelling && len(stem.Words) > 1 && tails[key] == nil {
				tails[key] = []string{}
			}
		}
		members := strings.Join(stem.Words, " ")
		for key, list := range tails {
			buckets[key] = append(buckets[key], family{members, strings.Join(list, " "), spelling})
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

// guesser finds the words that a visitor may type for a stem. It adds endings, and keeps what the real stemmer leads
// back to that stem: so it may miss a rare form, but never joins words that the server keeps apart.
type guesser struct {
	vocabulary vocabulary
	languages  []words.Language
	endings    map[words.Language][]string
	// known lists the site's words by their stem in each of the site's languages, whatever their pages' language is.
	known   map[string][]string
	guesses int
}

func (e *exporter) guesser() *guesser {
	g := &guesser{vocabulary: e.vocabulary, endings: map[words.Language][]string{}, known: map[string][]string{}}
	for _, code := range e.index.Info().Languages {
		language := words.Language(code)
		used := map[string]int{}
		for fold := range e.vocabulary {
			written := e.vocabulary.written(fold)
			stem := language.Term(written)
			if len(language) > 0 && stem != fold {
				used[written[len(rootOf(written, stem)):]]++
			}
			g.known[stem] = append(g.known[stem], fold)
		}
		g.languages, g.endings[language] = append(g.languages, language), endingsOf(language, used)
	}
	g.guesses = min(max(guessBudget/(len(g.known)+1), minGuesses), maxGuesses)
	return g
}

// rootOf returns the start of a word that its stem keeps, with its accents.
func rootOf(word, stem string) string {
	for word != "" && !strings.HasPrefix(stem, words.Fold(word)) {
		_, size := utf8.DecodeLastRuneInString(word)
		word = word[:len(word)-size]
	}
	return word
}

// typedForms returns the folds that have a stem and are not among its words, in order.
func (g *guesser) typedForms(stem search.Stem) []string {
	forms := slices.Clone(g.known[stem.Key])
	for _, language := range g.languages {
		for _, fold := range stem.Words {
			if written := g.vocabulary.written(fold); language != "" && !strings.ContainsAny(fold, "0123456789"+words.TokenChars) &&
				language.Term(written) == stem.Key {
				forms = append(forms, g.guess(language, written, stem.Key)...)
				break
			}
		}
	}
	slices.Sort(forms)
	return slices.DeleteFunc(slices.Compact(forms), func(fold string) bool { return slices.Contains(stem.Words, fold) })
}

func (g *guesser) guess(language words.Language, word, stem string) []string {
	root := []rune(rootOf(word, stem))
	if len(root) == 0 || isUnspaced(word) {
		return nil
	}
	var found []string
	left := g.guesses
	try := func(base string, endings []string) {
		for _, ending := range endings[:min(len(endings), left)] {
			if left--; language.Term(base+ending) == stem && !slices.Contains(found, base+ending) {
				found = append(found, base+ending)
			}
		}
	}
	// Roots change: study and studies, run and running, bomen and boom.
	body, last := string(root[:len(root)-1]), string(root[len(root)-1])
	bases := []string{string(root), body, string(root) + last, word, stem, body + string(root[max(len(root)-2, 0)]) + last}
	endings := g.endings[language]
	common := endings[:min(len(endings), commonEndings, g.guesses/4)]
	for i, base := range bases {
		if !slices.Contains(bases[:i], base) {
			try(base, common)
		}
	}
	try(string(root), endings[len(common):])
	try(body, endings[len(common):])
	for i := 0; i < len(found) && left > 0; i++ {
		try(found[i], common)
	}
	for i, form := range found {
		found[i] = words.Fold(form)
	}
	return found
}

func isUnspaced(word string) bool {
	for first := range words.Split(word) {
		return first.Unspaced
	}
	return false
}
