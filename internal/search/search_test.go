package search_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// Equal pages are listed by URL, so in each case the better page has the later URL.
func TestRanking(t *testing.T) {
	filler := strings.Repeat(" filler", 300)
	s := crawled(t, sitetest.Pages{
		"/a1": text("stove x"), "/a2": {Title: "Page", Body: "<h2>stove</h2>x"}, "/a3": {Title: "The best stove", Body: filler},
		"/b1": text("ropes"), "/b2": text("rope"), "/b0": text("SkipRope"),
		"/c1": text("lamp" + filler), "/c2": text("lamp x"), "/c3": text("lamp lamp"),
		"/d1": text("common common rare"), "/d2": text("common rare rare"), "/d3": text("common"), "/d4": text("common"),
		"/e1": text("kettle"), "/e2": text("kettle"),
		"/f1": text("axe"), "/f2": text("axe"),
		"/g1": {Title: "Uses of HashMap | Docs", Body: strings.Repeat("HashMap hash map ", 3)}, "/g2": {Title: "HashMap | Docs", Body: "HashMap"},
		"/links": {Body: `<main>x</main><nav><a href="/e1">one</a> <a href="/e2">a kettle</a> <a href="/f2"></a></nav>`},
	})
	s.ranks(map[string]string{
		"stove": "/a3 /a2 /a1", "rope": "/b2 /b1 /b0", "lamp": "/c3 /c2 /c1", "common rare": "/d2 /d1",
		"kettle": "/e2 /e1", "axe": "/f2 /f1", "hashmap": "/g2 /g1", "hash map": "/g2 /g1",
	})
}

func TestLanguagesAndSpellings(t *testing.T) {
	crawled(t, sitetest.Pages{
		"/en": in("en-GB", "Running shoes by e-mail"), "/nl": in("nl", "Twee fietsen"), "/es": in("es", "Las canciones, una canción"),
		"/de": in("de", "Häuser in Groesse XL von Müller"), "/de2": in("de", "Die Größe"),
		"/es2": in("es", "canciones"), "/ja": in("ja", "東京都の黒猫です"), "/zh": in("zh", "京都和东京的猫"),
	}).finds(map[string]string{
		"runs shoe": "/en", "email": "/en", "fiets": "/nl", "haus": "/de", "HAUSER": "/de", "mueller": "/de", "cancion": "/es /es2",
		"größe": "/de /de2", "groesse": "/de /de2", `"größe xl"`: "/de", `"von mueller"`: "/de",
		"東京都": "/ja", "京都": "/ja /zh", "猫": "/ja /zh", "黒": "/ja", "東京都和": "",
	})
}

func TestOneLanguagesRulesStayOutOfAnother(t *testing.T) {
	crawled(t, sitetest.Pages{
		"/guests": in("en", "guests"), "/gusts": in("en", "gusts"), "/de": in("de", "Mueller"),
		"/boeken": in("nl", "boeken"), "/bokken": in("nl", "bokken"),
	}).finds(map[string]string{"guests": "/guests", "gusts": "/gusts", "muller": "/de", "boeken": "/boeken"})
}

func TestACompoundIsFoundByItsLastPart(t *testing.T) {
	s := crawled(t, sitetest.Pages{
		"/a": in("de", "Damenlaufschuhe"), "/b": in("de", "Laufschuhe"), "/c": in("de", "Ein Schuh"),
		"/d": in("de", "Verkaufspreis"), "/e": in("de", "Preis"), "/f": in("de", "Reis"),
		"/g": in("nl", "bakfietsen"), "/h": in("nl", "fiets"), "/i": in("en", "carpets"), "/j": in("en", "pets"),
	})
	s.finds(map[string]string{
		"schuhe": "/a /b /c", "laufschuh": "/a /b", `"schuh"`: "/c", "preis": "/d /e", "reis": "/f", "fiets": "/g /h", "pets": "/j",
	})
	got := s.ask(search.Request{Text: "fiets"}).Results
	if len(got) != 2 || got[1].Snippet != "bakfietsen" || !slices.Equal(got[1].SnippetMarks, []search.Mark{{Start: 0, End: 10}}) {
		t.Errorf("got %+v, want the compound second and marked", got)
	}
}

func TestWhatASnippetMayShow(t *testing.T) {
	saying := func(name, rules string) sitetest.Page {
		return sitetest.Page{Title: "Tents | Shop", Head: `<meta name="` + name + `" content="` + rules + `">`,
			Body: "<h1>Tents</h1><p>Light tents for two walkers¶</p>"}
	}
	s := crawled(t, sitetest.Pages{
		"/none": saying("robots", "max-snippet:50, nosnippet"), "/zero": saying("robots", "max-snippet:0"),
		"/short": saying("robots", "max-snippet:16"), "/any": saying("robots", "max-snippet:-1"), "/other": saying("bingbot", "nosnippet"),
	})
	got := map[string]string{}
	for _, r := range s.ask(search.Request{Text: "tents"}).Results {
		got[strings.TrimPrefix(r.URL, s.origin)] = r.Snippet
	}
	const whole = "Light tents for two walkers"
	if diff := cmp.Diff(map[string]string{"/none": "", "/zero": "", "/short": "Light tents for…", "/any": whole, "/other": whole}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTheSitesOwnTypingErrorGetsASuggestion(t *testing.T) {
	pages := sitetest.Pages{"/typo": text("red lether"), "/hat": text("hat"), "/cat": text("cat")}
	for i := range 6 {
		pages[fmt.Sprint("/", i)] = text("red leather")
	}
	s := crawled(t, pages)
	for typed, want := range map[string]string{"red lether": "red leather", "leather": "", "hat": ""} {
		if got := s.ask(search.Request{Text: typed}); got.Suggestion != want || got.Total == 0 {
			t.Errorf("%q finds %d and suggests %q, want %q", typed, got.Total, got.Suggestion, want)
		}
	}
}

func TestPhrasesAndExclusions(t *testing.T) {
	crawled(t, sitetest.Pages{
		"/a": text("red shoes"), "/b": text("shoes, not red"), "/c": text("a red shoe or hats"), "/d": {Title: "Red", Body: "shoes"},
		"/e": text("os.path"), "/f": text("path of the os"),
	}).finds(map[string]string{
		"red shoes": "/a /b /c /d", `"red shoes"`: "/a", `"shoe"`: "/c", `red "shoes not"`: "/b", `"red sh*"`: "/a /c",
		"red -hat": "/a /b /d", `red -"red shoes"`: "/b /c /d", "red -nothing": "/a /b /c /d", "-red": "", "red -red": "",
		"os.path": "/e", "red NOT shoes": "/b", "red OR hats": "/c",
	})
}

func TestAnAnswer(t *testing.T) {
	s := crawled(t, sitetest.Pages{
		"/shop/a": {Title: "😀 Tents", Body: "<h2>Sizes¶</h2><p>A &lt;b&gt; tent.</p>"},
		"/blog/a": {Head: `<meta name="description" content="On tents">`, Body: "Other words"},
	}, "group=shop=/shop/*", "group=blog=/blog/*")
	groups := []search.GroupCount{{Name: "blog", Count: 1}, {Name: "shop", Count: 1}}
	for group, want := range map[string]search.Result{
		"shop": {URL: s.origin + "/shop/a", Title: "😀 Tents", TitleMarks: []search.Mark{{Start: 3, End: 8}},
			Snippet: "Sizes · A <b> tent.", SnippetMarks: []search.Mark{{Start: 14, End: 18}}, Group: "shop"},
		"blog": {URL: s.origin + "/blog/a", Title: s.origin + "/blog/a", TitleMarks: []search.Mark{},
			Snippet: "On tents", SnippetMarks: []search.Mark{{Start: 3, End: 8}}, Group: "blog"},
	} {
		answer := &search.Answer{Total: 1, Results: []search.Result{want}, Completions: []string{}, Groups: groups}
		if diff := cmp.Diff(answer, s.ask(search.Request{Text: "tent", Group: group})); diff != "" {
			t.Errorf("in %s (-want +got):\n%s", group, diff)
		}
	}
	if got := s.ask(search.Request{Text: "tent", Group: "none"}); got.Total != 0 {
		t.Errorf("a group that does not exist has %d results", got.Total)
	}
}

func TestCompletionsAndSuggestions(t *testing.T) {
	s := crawled(t, sitetest.Pages{
		"/a": text("Red shoes, red Shirts"), "/b": text("red shoes"), "/c": text("blue shawl, Größe, ArrayList, sh"),
		"/d": text("帐篷适合两人露营"),
	})
	for typed, want := range map[string]string{
		"red sh": "red shoes|red Shirts", "gro": "Größe", "arr": "ArrayList", "red sh ": "", "red -sh": "", "xyz": "",
	} {
		if got := strings.Join(s.ask(search.Request{Text: typed, Prefix: true}).Completions, "|"); got != want {
			t.Errorf("%q completes to %q, want %q", typed, got, want)
		}
	}
	if got := s.paths(search.Request{Text: "sh", Prefix: true}); len(got) != 3 || got[0] != "/c" {
		t.Errorf("sh ranks %q, want all pages and first the one with that word", got)
	}
	for typed, want := range map[string]string{
		"red shoos": "red shoes", `"rde shoes" -hat`: `"red shoes" -hat`, "grosze": "Größe", "red shoes": "", "blue shoos": "", "qqqq": "",
		"两人帐篷": "两人 帐篷", `"两人帐篷"`: "",
	} {
		if got := s.ask(search.Request{Text: typed}).Suggestion; got != want {
			t.Errorf("%q suggests %q, want %q", typed, got, want)
		}
	}
}

func TestPagesOfResultsFollowEachOther(t *testing.T) {
	pages := sitetest.Pages{}
	for i := range 120 {
		pages[fmt.Sprint("/", i)] = text(strings.Repeat("tent ", 1+i%7))
	}
	s := crawled(t, pages)
	var paged []string
	for offset := 0; offset < 130; offset += 7 {
		paged = append(paged, s.paths(search.Request{Text: "tent", Limit: 7, Offset: offset})...)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(paged)))) != 120 || len(paged) != 120 {
		t.Fatalf("the pages hold %q", paged)
	}
	for r, want := range map[search.Request][]string{
		{}: paged[:10], {Limit: -1, Offset: -1}: paged[:10], {Limit: math.MaxInt}: paged[:100], {Offset: math.MaxInt}: nil,
	} {
		if r.Text = "tent"; !slices.Equal(s.paths(r), want) || s.ask(r).Total != 120 {
			t.Errorf("%+v gives %q", r, s.paths(r))
		}
	}
}

func TestAnyTextIsASearch(t *testing.T) {
	s := crawled(t, sitetest.Pages{"/a": text("near and c++ c# title _ 猫 a'b a.b ü ½ ﷺ near near")})
	pieces := strings.Split(`near|NEAR(|AND|c++|c#|title|:|_|猫|a|b|ü|½|ﷺ|"|"|'|*|-|^|(|{|.|\|%| | |`+"\x00|\xff|\u0301", "|")
	random, found := rand.New(rand.NewPCG(8, 8)), 0
	for range 2000 {
		var typed string
		for range random.IntN(7) {
			typed += pieces[random.IntN(len(pieces))]
		}
		answer := s.ask(search.Request{Text: typed, Prefix: random.IntN(2) == 0})
		if written, _ := json.Marshal(answer); strings.Contains(string(written), "null") {
			t.Fatalf("%q: %s", typed, written)
		}
		found += answer.Total
	}
	if found < 100 {
		t.Errorf("only %d of the queries found the page", found)
	}
}
