package query

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

// show writes a query with its clauses apart by commas.
func show(q Query) string {
	var clauses []string
	for i, clause := range append(q.Include, q.Exclude...) {
		var folds []string
		for _, word := range clause.Words {
			folds = append(folds, word.Fold)
		}
		text := strings.Join(folds, " ")
		if clause.Words[len(folds)-1].Prefix {
			text += "*"
		}
		if clause.Joined != nil {
			text += "|" + clause.Joined.Fold
		}
		if i >= len(q.Include) {
			text = "-" + text
		}
		clauses = append(clauses, text)
	}
	return strings.Join(clauses, ", ")
}

func TestParse(t *testing.T) {
	for _, c := range [][2]string{
		{``, ``}, {` " - * "" -"" `, ``},
		{`Red  SHOES red`, `red, shoes`},
		{`"red shoes" sale`, `red shoes, sale`},
		{`„rote Schuhe“ « a b » “c d” 「東京」`, `rote schuhe, a b, c d, 東京`},
		{`'red shoes' ‘men’s hats’`, `red shoes, men s hats`},
		{`men's kids' '90s hats`, `men s|mens, kids, 90s, hats`},
		{`sale "red shoes`, `sale, red shoes`},
		{`red shoes"`, `red, shoes`},
		{`27" curved monitor`, `27, curved, monitor`},
		{`shoes -red -"high heels" −blue`, `shoes, -red, -high heels, -blue`},
		{`-red`, `-red`},
		{`e-mail a - b --verbose`, `e mail|email, a, b, verbose`},
		{`AB-123.4 os.path 3.11 C++ C#`, `ab 123 4|ab1234, os path, 3 11, c++, c#`},
		{`red,green;blue`, `red, green, blue`},
		{`sho* *ing "red sho*" -hat*`, `sho*, ing, red sho*, -hat*`},
		{`a AND NOT (b OR c) NEAR(d, 2) title:e ^f`, `a, and, not, b, or, c, near d, 2, title e, f`},
		{`x'; DROP TABLE pages;--`, `x, drop, table, pages`},
		{"a\x00b\xffc\u3000d", `a, b, c, d`},
		{`東京都 猫 東京2020 A型`, `東京 京都, 猫*, 東京 京 2020, a 型*`},
	} {
		if got := show(Parse(c[0], false)); got != c[1] {
			t.Errorf("%q is read as %q, want %q", c[0], got, c[1])
		}
	}
}

func TestTheWordBeingTypedIsAPrefix(t *testing.T) {
	for typed, want := range map[string]string{
		`red sho`: `red, sho*`, `red sho `: `red, sho`, `"red sho`: `red sho*`, `"red sho"`: `red sho`,
		`red -sho`: `red, -sho`, `os.pa`: `os pa*`, `os.`: `os`,
	} {
		if got := show(Parse(typed, true)); got != want {
			t.Errorf("%q is read as %q, want %q", typed, got, want)
		}
	}
}

func TestLongQueriesAreCut(t *testing.T) {
	if q := Parse(strings.Repeat("é", 1<<20), false); utf8.RuneCountInString(q.Text) != MaxLength {
		t.Errorf("kept %d bytes", len(q.Text))
	}
	if q := Parse(strings.Repeat("a.", 100)+" b", false); len(q.Include) != 1 || len(q.Include[0].Words) != MaxWords {
		t.Errorf("got %s", show(q))
	}
}

func checkQuery(t *testing.T, typed string, typing bool) {
	t.Helper()
	q := Parse(typed, typing)
	count := 0
	for _, clause := range append(q.Include, q.Exclude...) {
		count += len(clause.Words)
		for i, word := range clause.Words {
			if q.Text[word.Start:word.End] != word.Text || word.Fold == "" || strings.ContainsAny(word.Fold, "\"' *\x00") ||
				word.Prefix && i < len(clause.Words)-1 {
				t.Fatalf("%q has the word %+v", typed, word)
			}
		}
	}
	if count > MaxWords || !utf8.ValidString(q.Text) {
		t.Fatalf("%q is read as %+v", typed, q)
	}
	// The search box shows Text, and the visitor sends it again.
	if again := Parse(q.Text, typing); again.Text != q.Text || show(again) != show(q) {
		t.Fatalf("%q is read as %s, and its text as %s", typed, show(q), show(again))
	}
	if marks := NewHighlighter(q).Marks(q.Text, "en"); len(q.Include) > 0 && len(marks) == 0 {
		t.Fatalf("%q, read as %s, is not found in itself", typed, show(q))
	}
}

func randomText(random *rand.Rand, most int) string {
	pieces := strings.Split("a|Be|running|ü|ß|1|東|京|ガ|ข้|😀|𠮷|\u0301|_|++|#|-|*|\"|“|'|.|,| | | |\n|\x00|\xff", "|")
	var text strings.Builder
	for range random.IntN(most) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestAnyTextIsAQuery(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for i := range 3000 {
		checkQuery(t, randomText(random, 2+i%100), i%2 == 0)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`-"red shoes" e-mail* '東京 27"`, true)
	f.Add(`„rote Schuhe“ ‘men’s hats’ −blue --verbose`, false)
	f.Add("AB-123.4 os.path C++ iPhone15 Straße ｶﾞ ข้าว e\u0301\x00\xff", true)
	f.Fuzz(checkQuery)
}
