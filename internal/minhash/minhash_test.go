package minhash

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// writer makes seeded texts in one script.
type writer struct {
	*rand.Rand
	word    func(n int) string
	space   string
	shingle int
}

func writers() map[string]writer {
	random := func() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }
	return map[string]writer{
		"Latin": {random(), func(n int) string { return fmt.Sprint(strings.Repeat("w", n%14), n) }, " ", 3},
		"Cyrillic": {random(), func(n int) string {
			return string([]rune{'а' + rune(n%32), 'а' + rune(n/32%32), 'а' + rune(n/1024)})
		}, " ", 3},
		"Han": {random(), func(n int) string { return string('一' + rune(n)) }, "", 5},
	}
}

func (w writer) text(words int) []string { return w.edit(make([]string, words), 0, words) }

// edit returns a copy of a text with a stretch of new words.
func (w writer) edit(text []string, at, words int) []string {
	text = slices.Clone(text)
	for i := range words {
		text[at+i] = w.word(w.IntN(5000))
	}
	return text
}

func (w writer) sign(text []string) *Signature { return new(Sign([]byte(strings.Join(text, w.space)))) }

func (w writer) jaccard(a, b []string) float64 {
	in, both := map[string]int{}, 0
	for side, text := range [][]string{a, b} {
		for end := range text {
			in[strings.Join(text[max(0, end+1-w.shingle):end+1], " ")] |= 1 << side
		}
	}
	for _, sides := range in {
		both += sides / 3
	}
	return float64(both) / float64(len(in))
}

func TestTheEstimateIsCloseToTheJaccardIndex(t *testing.T) {
	const trials = 60
	for script, w := range writers() {
		for _, words := range []int{60, 400, 3000} {
			for share, spread := range map[int]float64{20: 0.017, 3: 0.027, 1: 0.02} {
				w.Rand = rand.New(rand.NewPCG(uint64(words), uint64(share)))
				var sum, squares float64
				for range trials {
					a := w.text(words)
					b := w.edit(a, w.IntN(words-words/share+1), words/share)
					miss := w.sign(a).Similarity(w.sign(b)) - w.jaccard(a, b)
					sum, squares = sum+miss, squares+miss*miss
				}
				if bias, rms := sum/trials, math.Sqrt(squares/trials); math.Abs(bias) > 0.01 || rms > spread {
					t.Errorf("%s, %d words, 1/%d changed: bias %.4f, error %.4f", script, words, share, bias, rms)
				}
			}
		}
	}
}

func TestWhatCountsAsTheSameText(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want float64
	}{
		{"Waterproof boots for extraordinarily wet hills", " waterproof\nBOOTS  for\u00A0Extraordinarily wet hills\n", 1},
		{"防水の登山靴", "防水の\n登山靴", 1},
		{"boots", "boots", 1},
		{"boots", "tents", 0},
		{"one two three", "three two one", 0},
		{"caf\xe9 \xff", "caf\xe9 \xff", 1},
		{"", " \n", 0},
	} {
		if got := new(Sign([]byte(c.a))).Similarity(new(Sign([]byte(c.b)))); got != c.want {
			t.Errorf("%q and %q: got %g, want %g", c.a, c.b, got, c.want)
		}
	}
}

// A text without ASCII spaces never takes the way by blocks, so reading its words one by one is the plain way.
func TestBlocksAreReadAsSingleWordsAre(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	rare := []string{"é", "靴", "\u00a0", "\xff", "\x7f", "\x80", "!", "~", "Z", "\x00", "\n", "  ", strings.Repeat(" ", 70), strings.Repeat("long", 20)}
	for range 2000 {
		var text []byte
		longest, oddness := 1+random.IntN(40), 1+random.IntN(30)
		for range random.IntN(60) {
			for range 1 + random.IntN(longest) {
				text = append(text, byte('!'+random.IntN(94)))
			}
			if random.IntN(oddness) == 0 {
				text = append(text, rare[random.IntN(len(rare))]...)
			} else {
				text = append(text, ' ')
			}
		}
		var whole sketch
		for bin := range whole.least {
			whole.least[bin] = math.MaxUint64
		}
		single := whole
		whole.read(text)
		for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' }) {
			single.read(word)
		}
		if whole != single {
			t.Fatalf("the two ways differ on %q", text)
		}
	}
}

type list []*Signature

func (l list) Len() int                        { return len(l) }
func (l list) All() iter.Seq2[int, *Signature] { return slices.Backward(l) }
func (l list) At(i int) Signature              { return *l[i] }

func TestOutlinesRuleOutOnlyWhatIsLessSimilar(t *testing.T) {
	w := writers()["Latin"]
	for range 500 {
		text := w.text(60 + w.IntN(900))
		a, b := w.sign(text), w.sign(w.edit(text, 10, w.IntN(len(text)/4)))
		if similarity := a.Similarity(b); !new(a.outline()).mayReach(new(b.outline()), similarity) {
			t.Fatalf("two texts of %d words are ruled out at their own similarity, %g", len(text), similarity)
		}
		if new(a.outline()).mayReach(new(w.sign(w.text(len(text))).outline()), 0.9) {
			t.Fatalf("two unrelated texts of %d words are not ruled out", len(text))
		}
	}
}

func TestSetsAgreeWithExactSimilarity(t *testing.T) {
	for _, least := range []float64{0.9, 0.7} {
		w := writers()["Latin"]
		var signatures list
		var exact []float64
		for range 400 {
			a := w.text(100 + w.IntN(900))
			b := w.edit(a, 10, w.IntN(len(a)/4))
			signatures, exact = append(signatures, w.sign(a), w.sign(b)), append(exact, w.jaccard(a, b))
		}
		margin := 3 * math.Sqrt(least*(1-least)/bins)
		matches, above, below := Sets(signatures, least), 0, 0
		for pair, similarity := range exact {
			a, b := matches[2*pair], matches[2*pair+1]
			first := int32(2 * pair)
			found := a.First == first && b.First == first && a.Like == first+1 && b.Like == first && a.Similarity >= least
			switch {
			case similarity > least+margin && found:
				above++
			case similarity < least-margin && a.First == -1 && b.First == -1:
				below++
			case math.Abs(similarity-least) > margin:
				t.Errorf("at %g, a pair of similarity %.3f gave %+v and %+v", least, similarity, a, b)
			}
		}
		if above < 10 || below < 10 {
			t.Errorf("at %g, only %d pairs were above and %d below", least, above, below)
		}
	}
}

func TestTwinsAreFoundAmongPagesOfOneTemplate(t *testing.T) {
	const pages, twins = 5000, 100
	w := writers()["Latin"]
	template := w.text(300)
	signatures := make(list, pages+twins)
	for i := range pages {
		text := w.edit(template, 100, 40) // 0.75 with each other
		if signatures[i] = w.sign(text); i < twins {
			signatures[pages+i] = w.sign(w.edit(text, 100, 6)) // 0.95
		}
	}
	matches, comparisons := sets(signatures, 0.9)
	for i, m := range matches {
		want := -1
		if i%pages < twins {
			want = i % pages
		}
		if int(m.First) != want {
			t.Errorf("text %d: got %+v, want the set of %d", i, m, want)
		}
	}
	if comparisons > bins/binsPerWord*lookBack*len(signatures) {
		t.Errorf("%d texts took %d comparisons", len(signatures), comparisons)
	}
}

func nearlyTheSame(n int) list {
	w := writers()["Latin"]
	template := strings.Join(w.text(200), " ")
	signatures := make(list, n)
	for i := range signatures {
		signatures[i] = new(Sign(fmt.Appendf(nil, "%s in town %d", template, i)))
	}
	return signatures
}

func TestManyCopiesTakeOneComparisonEach(t *testing.T) {
	signatures := nearlyTheSame(50_000)
	matches, comparisons := sets(signatures, 0.9)
	if at := slices.IndexFunc(matches, func(m Match) bool { return m.First != 0 }); at >= 0 {
		t.Errorf("text %d is not in the one set: %+v", at, matches[at])
	}
	if comparisons >= len(signatures) {
		t.Errorf("%d texts took %d comparisons", len(signatures), comparisons)
	}
}

func TestTextsWithoutWordsAreInNoSet(t *testing.T) {
	if got := Sets(list{{}, {}}, 0); got[0].First != -1 || got[1].First != -1 {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkSign(b *testing.B) {
	for script, w := range writers() {
		text := []byte(strings.Join(w.text(100_000), w.space))
		b.Run(script, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Sign(text)
			}
		})
	}
}

func BenchmarkSets(b *testing.B) {
	for _, n := range []int{5000, 50_000} {
		signatures := nearlyTheSame(n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				Sets(signatures, 0.9)
			}
		})
	}
}
