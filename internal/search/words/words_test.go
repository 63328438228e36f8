package words

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func folds(text string) string {
	var found []string
	for word := range Split(text) {
		found = append(found, Fold(word.Text))
	}
	return strings.Join(found, " ")
}

func TestTextIsSplitAndFolded(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "",
		" … — 😀 ":                         "",
		"Hello, World!":                   "hello world",
		"os.path e-mail 3.11 AB-123.4":    "os path e mail 3 11 ab 123 4",
		"snake_case __future__ camelCase": "snake_case __future__ camelcase",
		"C, C++, c++17, C# and F#.":       "c c++ c++ 17 c# and f#",
		"a+b page#top a#b Ｃ＋＋ Ｃ＃":         "a b page top a b c++ c#",
		"don't l’école ʼn":                "don t l ecole n",
		"Größe GRÖẞE Gro\u0308sse":        "grosse grosse grosse",
		"Ver\u00adsiche\u00adrung":        "versicherung",
		"İSTANBUL ışık IŞIK":              "istanbul isik isik",
		"ΟΔΌΣ οδός":                       "οδοσ οδοσ",
		"Søren Æble Łódź Đà Nẵng œuf":     "soren aeble lodz da nang oeuf",
		"ＡＢＣ１２３ ﬁle m² Acme™":             "abc123 file m2 acme",
		"Ёлка мой мои мои\u0306":          "елка мой мои мой",
		"שָׁלוֹם مُحَمَّد أحمد":           "שלום محمد احمد",
		"काम कम हिन्दी":                   "काम कम हिन्दी",
		"東京都":                             "東京 京都 都",
		"猫、iPhone用ケース":                    "猫 iphone 用ケ ケー ース ス",
		"ガス ｶﾞｽ カ\u3099ス カス":              "ガス ス ガス ス ガス ス カス ス",
		"ข้าว":                            "ข้า าว ว",
		"서울에 " + norm.NFD.String("서울"):    "서울 울에 에 서울 울",
		"a\x00b\xffc\u00a0d\u200be":       "a b c d e",
		strings.Repeat("É", 100):          strings.Repeat("e", MaxLetters),
	} {
		if got := folds(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

// finds reports whether an index that follows the package comment finds a page's word by a typed one.
func finds(typed, onPage string, language Language) bool {
	form := new(Analyzer).Form(onPage, language)
	for _, key := range []string{Fold(typed), Alt(typed)} {
		if key != "" && (key == form.Fold || key == form.Alt) {
			return true
		}
	}
	return slices.Contains(Stems(typed, language), form.Term)
}

func TestSpellingsMeetInEveryLanguage(t *testing.T) {
	for _, spellings := range []string{
		"größe Grösse GROSSE GRÖSSE", "größe Grösse Groesse GRÖSSE", "müller Mueller", "müller muller",
		"Steuerprüfung steuerpruefung", "Steuerprüfung steuerprufung",
		"Öl oel", "Öl ol", "Søren soeren", "Århus aarhus", "canción cancion", "élèves ELEVES", "ışıklar ISIKLAR",
	} {
		for _, language := range append(slices.Collect(maps.Keys(stemmers)), "") {
			for typed := range strings.FieldsSeq(spellings) {
				for onPage := range strings.FieldsSeq(spellings) {
					if !finds(typed, onPage, language) {
						t.Errorf("%s does not find %s on a page in %q", typed, onPage, language)
					}
				}
			}
		}
	}
}

func TestInflectionsMeet(t *testing.T) {
	for _, pair := range [][3]string{
		{"ar", "الكتاب", "كتاب"}, {"da", "bilerne", "bil"}, {"de-CH", "Häuser", "Haus"}, {"de", "Haeusern", "Haus"},
		{"de", "neuen", "neue"}, {"de", "Größen", "groesse"}, {"EN_us", "Running", "runs"}, {"en", "cafés", "cafe"},
		{"es", "información", "informaciones"}, {"fi", "talossa", "talo"}, {"fr", "aimées", "aimer"},
		{"ga", "mbád", "bád"}, {"hu", "házak", "ház"}, {"it", "gatti", "gatto"}, {"nl", "boeken", "boek"},
		{"nb", "bilene", "bil"}, {"pt-BR", "informações", "informação"}, {"ro", "informații", "informaţia"},
		{"ru", "Книги", "книгой"}, {"sv", "bilarna", "bil"}, {"ta", "புத்தகங்கள்", "புத்தகம்"}, {"tr", "KİTAPLARI", "kitap"},
		{"de", "Groesse", "GROSSE"}, {"de", "Mueller", "muller"}, {"de", "steuerpruefung", "steuerprufung"},
		{"nl", "fietsen", "fiets"}, {"nl", "keukens", "keuken"},
		{"fr", "aime\u0301es", "ai\u00admer"},
	} {
		language := LanguageOf(pair[0])
		if a, b := language.Term(pair[1]), language.Term(pair[2]); a != b {
			t.Errorf("%q: the terms are %q and %q", pair, a, b)
		}
	}
}

func TestOtherWordsStayApart(t *testing.T) {
	for _, pair := range [][3]string{
		{"en", "poet", "pot"}, {"en", "guest", "gust"}, {"", "shoes", "shos"}, {"nl", "boek", "bok"}, {"de", "neuen", "neun"},
		{"en", "guests", "gusts"}, {"nl", "schoenen", "schonen"},
		{"en", "C", "C++"}, {"en", "C#", "C++"}, {"en", "__future__", "future"}, {"en", "AB12S", "AB12"},
		{"en", "get_items", "get_item"}, {"pl", "runs", "run"}, {"hi", "काम", "कम"}, {"ja", "ガス", "カス"}, {"th", "ข้า", "ขา"},
	} {
		if language := LanguageOf(pair[0]); finds(pair[1], pair[2], language) || finds(pair[2], pair[1], language) {
			t.Errorf("%q meet", pair)
		}
	}
}

func TestParts(t *testing.T) {
	for word, want := range map[string]string{
		"plain": "", "Title": "", "HTML": "", "URLs": "", "ArrayList": "array list", "XMLReader": "xml reader",
		"snake_case": "snake case", "__future__": "future", "AB123": "ab 123", "Notepad++": "notepad", "C++": "",
		"toUTF8String": "to utf string toutf", "iPhone15": "phone 15 iphone", "großeÄpfel": "grosse apfel", "東京": "",
	} {
		var got []string
		for _, part := range new(Analyzer).Form(word, "en").Parts {
			got = append(got, part.Fold)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s has the parts %q, want %q", word, got, want)
		}
	}
}

func TestJoined(t *testing.T) {
	const text = "An e-mail: don’t order AB-123.4, os.path, 1.5, 2020-01-01, a - b or 東-京 by Wi‑Fi"
	var got []string
	for word := range Joined(text) {
		got = append(got, text[word.Start:word.End]+"="+word.Text)
	}
	if want := []string{"e-mail=email", "don’t=dont", "AB-123.4=AB1234", "Wi‑Fi=WiFi"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKnownWordsCostNoAllocation(t *testing.T) {
	var a Analyzer
	text := strings.Repeat("Returns the Größe of an ArrayList in 東京. ", 100)
	count := 0
	allocations := testing.AllocsPerRun(3, func() {
		for range a.Words(text, "en") {
			count++
		}
	})
	if count == 0 || allocations > 4 {
		t.Errorf("%v allocations for %d words", allocations, count)
	}
}

func TestTheCacheIsBounded(t *testing.T) {
	var a Analyzer
	a.Form("old", "de")
	a.count = maxForms
	if form := a.Form("running", "en"); form.Term != "run" || len(a.forms["de"])+len(a.forms["en"]) != 1 {
		t.Errorf("got %+v and kept %v", form, a.forms)
	}
}

func checkText(t *testing.T, text string, language Language) {
	t.Helper()
	var a Analyzer
	last := Word{Start: -1}
	for word, form := range a.Words(text, language) {
		if word.Start <= last.Start || word.Start < last.End && !word.Unspaced || text[word.Start:word.End] != word.Text {
			t.Fatalf("%q: %+v follows %+v", text, word, last)
		}
		last = word
		for _, form := range append([]*Form{form}, form.Parts...) {
			for _, term := range []string{form.Term, form.Fold, cmp.Or(form.Alt, "none")} {
				if term == "" || !utf8.ValidString(term) || strings.ContainsFunc(term, foreignASCII) {
					t.Fatalf("%q in %q has the term %q", word.Text, language, term)
				}
			}
		}
	}
	for word := range Joined(text) {
		if word.Start >= word.End || word.End > len(text) || strings.ContainsFunc(Fold(word.Text), foreignASCII) {
			t.Fatalf("%q has the compound %+v", text, word)
		}
	}
}

func foreignASCII(r rune) bool {
	return r < utf8.RuneSelf && !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789"+TokenChars, r)
}

func TestAnyTextGivesCleanTermsInEitherNormalForm(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	pieces := strings.Split("a|e|ing|ler|Y|I|İ|ü|É|ß|ς|й|ال|ة|ங்|கள்|ガ|東|한|ข้|ﷺ|⑴|ͺ|\u0301|\u00ad|1|_|+|#|-|'|.| |\x00|\xff", "|")
	languages := slices.Sorted(maps.Keys(stemmers))
	for range 5000 {
		var text string
		for range random.IntN(10) {
			text += pieces[random.IntN(len(pieces))]
		}
		checkText(t, text, languages[random.IntN(len(languages))])
		if composed, decomposed := folds(norm.NFC.String(text)), folds(norm.NFD.String(text)); composed != decomposed {
			t.Fatalf("%+q folds to %q and to %q", text, composed, decomposed)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("Größe, C++ e-mail 東京都 ข้าว\xff", uint8(2))
	languages := slices.Sorted(maps.Keys(stemmers))
	f.Fuzz(func(t *testing.T, text string, language uint8) {
		checkText(t, text, languages[int(language)%len(languages)])
	})
}

func BenchmarkWords(b *testing.B) {
	random := rand.New(rand.NewPCG(8, 8))
	ranks := rand.NewZipf(random, 1.1, 2, 100_000)
	var text strings.Builder
	for text.Len() < 10<<20 {
		for n := ranks.Uint64() + 700; n > 0; n /= 26 {
			text.WriteByte('a' + byte(n%26))
		}
		text.WriteString("ing ")
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		for range new(Analyzer).Words(text.String(), "en") {
			continue
		}
	}
}
