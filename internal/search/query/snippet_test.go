package query

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

func bracket(text string, marks []Mark) string {
	units := utf16.Encode([]rune(text))
	var out strings.Builder
	at := 0
	for _, mark := range marks {
		out.WriteString(string(utf16.Decode(units[at:mark.Start])) + "[" + string(utf16.Decode(units[mark.Start:mark.End])) + "]")
		at = mark.End
	}
	return out.String() + string(utf16.Decode(units[at:]))
}

var unbracket = strings.NewReplacer("[", "", "]", "")

// Each text is also put far into a page, where only the sieve leads to it.
func TestMatchesAreMarked(t *testing.T) {
	filler := strings.Repeat("zz zzz. ", 1000)
	for _, c := range [][3]string{
		{"en", "run shoe -red", "[Running] in red [shoes], a rung"},
		{"en", "pony", "Two [ponies]"},
		{"en", `"red shoes"`, "red hats, [red shoes], shoes"},
		{"en", "sho*", "😀 [Shops] and [shoes]"},
		{"en", "os.path", "os and [os.path]"},
		{"en", "list", "An [ArrayList] listens"},
		{"en", "email", "An [e-mail] or [email]"},
		{"en", "e-mail", "An [e-mail] or [email] by mail"},
		{"en", "well*", "A [well]-known fact"},
		{"en", "c++", "C, C# and [C++]"},
		{"", "größe", "[Groesse], [GRÖSSE], [Gro\u0308\u00adße]"},
		{"", "mueller", "[Müller]"},
		{"de", "haus", "[Häuser]"},
		{"es", "cancion", "La [canción]"},
		{"fr", "cheval", "Deux [chevaux]"},
		{"en", "guests", "No gusts for a [guest]"},
		{"ru", "книга", "Две [КНИГИ]"},
		{"", "東京都", "京都と[東京都]に"},
		{"", "猫", "黒[猫]と[猫]"},
		{"", "ガス", "都市[ｶﾞｽ]とカス"},
	} {
		h, language, text := NewHighlighter(Parse(c[1], false)), words.LanguageOf(c[0]), unbracket.Replace(c[2])
		if got := bracket(text, h.Marks(text, language)); got != c[2] {
			t.Errorf("%s: got %q, want %q", c[1], got, c[2])
		}
		if got := bracket(h.Snippet(filler+text, language, 100)); got != c[2] {
			t.Errorf("%s: the snippet is %q, want %q", c[1], got, c[2])
		}
	}
}

func TestTheBestStretchIsShown(t *testing.T) {
	filler := strings.Repeat("lorem ipsum ", 500)
	for _, c := range [][3]string{
		{"cat", "", ""},
		{"cat", "A dog.\n\nA  cat.", "A dog. A [cat]."},
		{"cat", "Cats\n \n£5\nAll about:\ncat", "[Cats] · £5 · All about: [cat]"},
		{"cat", filler, "lorem ipsum lorem ipsum lorem ipsum…"},
		{"-cat", filler, "lorem ipsum lorem ipsum lorem ipsum…"},
		{"cat", filler + "cat " + filler, "…lorem ipsum [cat] lorem ipsum lorem ipsum…"},
		{"cat", filler + "end. The cat sat " + filler, "The [cat] sat lorem ipsum lorem ipsum…"},
		{"cat dog", "cat " + filler + "dog " + filler + "\nA dog, a cat.", "A [dog], a [cat]."},
		{"list", "ArrayList " + filler[:120] + "\nA list.", "A [list]."},
		{"猫", strings.Repeat("犬", 3000) + "猫" + strings.Repeat("犬", 99), "…" + strings.Repeat("犬", 14) + "[猫]" + strings.Repeat("犬", 25) + "…"},
	} {
		if got := bracket(NewHighlighter(Parse(c[0], false)).Snippet(c[1], "en", 40)); got != c[2] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[2])
		}
	}
}

func TestAPhraseIsFoundAcrossBlocks(t *testing.T) {
	h := NewHighlighter(Parse(`"red shoes"`, false))
	for at := blockSize - 20; at < blockSize+60; at++ {
		text := strings.Repeat("z ", blockSize)[:at] + " red shoes " + strings.Repeat("z ", blockSize)
		if got := bracket(h.Snippet(text, "en", 40)); !strings.Contains(got, "[red shoes]") {
			t.Fatalf("at %d: %q", at, got)
		}
	}
}

func TestAnySnippetIsShortValidText(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for i := range 1000 {
		typed, text, width := randomText(random, 6), randomText(random, 2+i*3), 1+random.IntN(80)
		snippet, marks := NewHighlighter(Parse(typed, true)).Snippet(text, "en", width)
		if !utf8.ValidString(snippet) || utf8.RuneCountInString(strings.ReplaceAll(snippet, " · ", " ")) > width+2 || strings.ContainsAny(snippet, "\n\x00") ||
			unbracket.Replace(bracket(snippet, marks)) != snippet {
			t.Fatalf("%q in %q, %d wide: %q %v", typed, text, width, snippet, marks)
		}
	}
}

func BenchmarkSnippetAtTheEndOf2MB(b *testing.B) {
	text := strings.Repeat("Returns the element at the specified position in this list. ", 35_000) + "A rare thread."
	for _, typed := range []string{"thread", "list thread", "a"} {
		b.Run(typed, func(b *testing.B) {
			for b.Loop() {
				NewHighlighter(Parse(typed, false)).Snippet(text, "en", 200)
			}
		})
	}
}
