package extract

import (
	stdhtml "html"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
)

func TestMainText(t *testing.T) {
	for body, want := range map[string]string{
		"<title>T</title><h1> A\n</h1>b<b>c</b> <br>d<table><td>e<td>f</table>":                "A\nbc\nd\ne\nf",
		`<header>H</header><nav>N</nav>A<aside>S</aside>B<dialog>D</dialog><footer>F</footer>`: "A\nB",
		`Out<main><header>A</header><nav>N</nav><article>B</article></main>Out`:                "A\nB",
		`Out<div role=main>A</div>`: "A",
		`<main> </main>A`:           "A",
		`Out<article>One</article><aside><article>Teaser</article></aside><article>Two`:        "One\nTwo",
		`The long text of this page<article>Teaser</article>`:                                  "The long text of this page\nTeaser",
		`<div id=header>H</div><div>A</div><div class=footer>F</div>`:                          "A",
		`<div class=menu>Soup</div><footer>F</footer>`:                                         "Soup",
		`<nav>N</nav><div id=app></div>`:                                                       "",
		`A<script>s</script><style>s</style><template>t</template><iframe>i</iframe><!--c-->B`: "AB",
		`<select><option>O<option>P</select><textarea>T</textarea><noscript>A</noscript>`:      "A",
		`<svg><title>T</title><style>s</style><text>A</text><text>B</text></svg>`:              "A B",
		`<math><mi>x</mi><annotation>x^2</annotation></math>`:                                  "x",
		`1 < 2 &lt; 3</div>4</p>5<plaintext>&lt;<b>`:                                           "1 < 2 < 34\n5\n&lt;<b>",
	} {
		same(t, body, string(read(body).Text), want)
	}
}

func TestWords(t *testing.T) {
	for text, want := range map[string]int{
		"": 0, "It's a well-made boot – 49,95 € | (new)": 6, "Größe Дом": 2, "新しいブーツ、XL です。": 9, "ไทย": 3, "한국어 낱말": 2,
	} {
		same(t, text, read("<p>"+text).Words, want)
	}
}

// Text is collapsed and counted eight bytes at a time, so these are checked at every alignment.
func TestTextMatchesPlainReading(t *testing.T) {
	pieces := []string{"a", "Word", "longerthaneight", "7", " ", "  ", "\n", "\t", "         ", "-", "@[`{/:", "&amp;", "& ", "&nbsp;",
		"&#32;", "\u00a0", "à", "я", "—", "\x7f", "\x11", "<b>"}
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		var src strings.Builder
		for range random.IntN(20) {
			src.WriteString(pieces[random.IntN(len(pieces))])
		}
		plain := stdhtml.UnescapeString(strings.ReplaceAll(src.String(), "<b>", ""))
		fields := strings.FieldsFunc(plain, func(r rune) bool { return r <= ' ' || r == '\u00a0' })
		words := 0
		for _, field := range fields {
			words += bit(strings.ContainsFunc(field, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }))
		}
		if doc, want := read("<p>"+src.String()), strings.Join(fields, " "); string(doc.Text) != want || doc.Words != words {
			t.Fatalf("%q gives %q with %d words, want %q with %d", src.String(), doc.Text, doc.Words, want, words)
		}
	}
}
