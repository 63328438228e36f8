package static

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

const (
	// guessBudget is how many made-up words are stemmed for one export, which takes a few seconds. Each stem gets an
	// equal share between minGuesses and maxGuesses.
	guessBudget            = 2_000_000
	minGuesses, maxGuesses = 40, 2000
	// commonEndings is how many endings are also tried after a changed root and after another ending.
	commonEndings = 24
	// maxRoots is how many spellings of a stem get endings: élève and élevé have two.
	maxRoots = 3
)

// guesser finds the words that a visitor may type for a stem. It adds endings, and keeps what the real stemmer leads
// back to that stem: so it may miss a rare form, but invents none.
type guesser struct {
	vocabulary vocabulary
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
			if g.note(language, written, stem); written != fold {
				g.note(language, fold, language.Term(fold))
			}
		}
		g.endings[language] = endingsOf(language, used)
	}
	stems := 1
	for key := range g.known {
		if _, stem := splitKey(key); inflects(stem) {
			stems++
		}
	}
	g.guesses = min(max(guessBudget/stems, minGuesses), maxGuesses)
	return g
}

func (g *guesser) note(language words.Language, word, stem string) {
	key := search.StemKey(language, stem)
	g.known[key] = append(g.known[key], waysToType(language, word, stem)...)
}

// rootOf returns the start of a word that its stem keeps, with its accents.
func rootOf(word, stem string) string {
	for word != "" && !strings.HasPrefix(stem, words.Fold(word)) {
		_, size := utf8.DecodeLastRuneInString(word)
		word = word[:len(word)-size]
	}
	return word
}

// typedForms returns the forms that have a stem and are not among its words, in order.
func (g *guesser) typedForms(stem search.Stem) []string {
	forms := slices.Clone(g.known[stem.Key])
	language, term := splitKey(stem.Key)
	var roots []string
	for _, fold := range stem.Words {
		written := g.vocabulary.written(fold)
		if language == "" || len(roots) == maxRoots || !inflects(fold) || language.Term(written) != term {
			continue
		}
		if root := rootOf(written, term); !slices.Contains(roots, root) {
			roots, forms = append(roots, root), append(forms, g.guess(language, written, term)...)
		}
	}
	slices.Sort(forms)
	return slices.DeleteFunc(slices.Compact(forms), func(form string) bool {
		return slices.Contains(stem.Words, strings.TrimSuffix(form, exactMark))
	})
}

func (g *guesser) guess(language words.Language, word, stem string) []string {
	root := []rune(rootOf(word, stem))
	if len(root) == 0 {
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
	bases := []string{string(root), stem, body, string(root) + last, word, body + string(root[max(len(root)-2, 0)]) + last}
	endings := g.endings[language]
	common := endings[:min(len(endings), commonEndings, g.guesses/4)]
	for i, base := range bases {
		if !slices.Contains(bases[:i], base) {
			try(base, common)
		}
	}
	for i, base := range bases[:3] {
		if !slices.Contains(bases[:i], base) {
			try(base, endings[len(common):])
		}
	}
	for i := 0; i < len(found) && left > 0; i++ {
		try(found[i], common)
	}
	var forms []string
	for _, form := range found {
		forms = append(forms, waysToType(language, form, stem)...)
	}
	return forms
}

// exactMark follows a form that has its stem only with just those accents. assets/forms.js has it too.
const exactMark = "!"

// waysToType returns those of a word's spellings that have its stem.
func waysToType(language words.Language, word, stem string) (ways []string) {
	fold, mark := words.Fold(word), exactMark
	spellings := []string{word, fold, words.Alt(word)}
	if language == "" || language == "en" || language == "de" { // These fold a word before they stem it.
		spellings, mark = spellings[1:], ""
	}
	for _, spelling := range slices.Compact(spellings) {
		if spelling == word || spelling != "" && language.Term(spelling) == stem {
			ways = append(ways, spelling+mark)
		}
	}
	return ways
}

// splitKey undoes [search.StemKey].
func splitKey(key string) (words.Language, string) {
	language, term, _ := strings.Cut(key, ":")
	return words.Language(language), term
}

func inflects(fold string) bool {
	return !strings.ContainsAny(fold, "0123456789"+words.TokenChars) && !isUnspaced(fold)
}

func isUnspaced(word string) bool {
	for first := range words.Split(word) {
		return first.Unspaced
	}
	return false
}
