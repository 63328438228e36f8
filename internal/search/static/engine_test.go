package static_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/browsertest"
	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/query"
	"github.com/crawlgauge/crawlgauge/internal/search/static"
	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

type request struct {
	Q      string `json:"q"`
	Group  string `json:"group"`
	Limit  int    `json:"limit"`
	Offset int    `json:"offset"`
	Prefix bool   `json:"prefix"`
}

// visitEngine loads the bare engine beside an export, as the page's variable engine.
func visitEngine(t *testing.T, tab *browsertest.Tab, root, folder string) {
	t.Helper()
	write(t, filepath.Join(root, folder, "engine.js"), static.Engine()+"const engine = connect(document.currentScript);")
	write(t, filepath.Join(root, folder, "engine.html"), `<!doctype html><meta charset="utf-8"><script src="engine.js"></script>`)
	tab.Visit(t, "/"+folder+"/engine.html")
}

// each calls a JavaScript function with each input in turn.
func each[Out, In any](t *testing.T, tab *browsertest.Tab, function string, inputs []In) (outputs []Out) {
	t.Helper()
	data, err := json.Marshal(inputs)
	check(t, err)
	check(t, json.Unmarshal([]byte(tab.Eval(t, fmt.Sprintf(`await (async (f) => {
		const inputs = %s, all = [];
		// Several at once, so that their waits for parts overlap.
		while (inputs.length) all.push(...(await Promise.all(inputs.splice(0, 32).map((input) => f(input)))));
		return JSON.stringify(all);
	})(%s)`, data, function))), &outputs))
	if len(outputs) != len(inputs) {
		t.Fatalf("%d answers to %d inputs", len(outputs), len(inputs))
	}
	return outputs
}

func requests() (all []request) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, q := range slices.Concat(strings.Fields(unseen), []string{
		`"`, "-", "-tent", "*", "tent*", "'the tent'", "größe", "groesse", "GROSSE", "mueller", "eleve", "istanbul", "dont", "ab1234",
		"http", "京", "大学", "stvoe", "sotve lihgt", "connektion", "xonnection", "Wanderugnen", "книгв", "zzzzzz", "\x00<script>", "__proto__",
		"guests", "gusts", "connectiom", "the connectiom", "paywalled", "teaser", "iphone", "买帐篷", "テント𠮷野家大学",
	}) {
		all = append(all, request{Q: q}, request{Q: q, Prefix: true})
	}
	for language, l := range lexicon {
		for _, word := range strings.Fields(l.words) {
			letters := []rune(word)
			all = append(all, request{Q: word}, request{Q: string(letters[:1+r.IntN(len(letters))]), Prefix: true})
		}
		for range 4 {
			one, two, three := sentence(r, language, 1), sentence(r, language, 2), sentence(r, language, 3)
			all = append(all, request{Q: two, Prefix: r.IntN(2) == 0}, request{Q: `"` + two + `"`}, request{Q: `"` + three, Prefix: true},
				request{Q: one + " -" + sentence(r, language, 1)}, request{Q: one + ` -"` + two + `"`},
				request{Q: one, Group: []string{"German", "English", "none"}[r.IntN(3)], Prefix: true}, request{Q: one, Limit: 3, Offset: r.IntN(9)})
		}
	}
	return all
}

func TestTheEngineAgreesWithGo(t *testing.T) {
	root := t.TempDir()
	tab := browsertest.Open(t, "file://"+filepath.ToSlash(root))
	index := indexOf(t, manyLanguages(), "/", "group", "German=/de/*", "group", "English=/en/*")
	export(t, index, filepath.Join(root, "roomy"), static.Options{})
	_, err := static.ExportCramped(t.Context(), index, filepath.Join(root, "cramped"))
	check(t, err)

	all := requests()
	wanted := make([]search.Answer, len(all))
	var found, suggested, completed int
	for i, r := range all {
		answer, err := index.Search(t.Context(), search.Request{Text: r.Q, Group: r.Group, Limit: r.Limit, Offset: r.Offset, Prefix: r.Prefix})
		check(t, err)
		wanted[i] = *answer
		found, suggested, completed = found+min(answer.Total, 1), suggested+min(len(answer.Suggestion), 1), completed+min(len(answer.Completions), 1)
	}
	if found < len(all)/2 || suggested < 5 || completed < 50 {
		t.Fatalf("of %d queries only %d find a page, %d get a suggestion and %d a completion", len(all), found, suggested, completed)
	}
	for _, folder := range []string{"roomy", "cramped"} {
		t.Run("answers from "+folder, func(t *testing.T) {
			visitEngine(t, tab, root, folder)
			if folder == "cramped" {
				all, wanted = prefixesAndPhrases(all, wanted)
			}
			for i, got := range each[search.Answer](t, tab, "(request) => engine.search(request)", all) {
				want := wanted[i]
				if folder == "cramped" && (all[i].Group != "" || strings.Contains(all[i].Q, " ")) {
					got.Completions, want.Completions = nil, nil // A merged prefix counts them roughly.
				}
				if diff := cmp.Diff(want, got, cmp.Transformer("comparable", withoutLongSnippet)); diff != "" {
					t.Errorf("%+v (-Go +JavaScript):\n%s", all[i], diff)
				}
			}
		})
	}

	t.Run("a snippet comes from deep in a long page", func(t *testing.T) {
		queries := []request{{Q: "pirate"}, {Q: "treasure"}, {Q: `"of old"`}, {Q: "ledger pirat", Prefix: true}}
		for i, got := range each[search.Answer](t, tab, "(request) => engine.search(request)", queries) {
			if len(got.Results) != 1 || !strings.Contains(got.Results[0].Snippet, "of old pirates") || len(got.Results[0].SnippetMarks) != 1 {
				t.Errorf("%s: %+v", queries[i].Q, got)
			}
		}
	})
	t.Run("terms", func(t *testing.T) { compareTerms(t, tab) })
	tab.ExpectQuiet(t)
}

// withoutLongSnippet blanks the snippet of /long, of which the engine reads only one piece.
func withoutLongSnippet(r search.Result) search.Result {
	if strings.HasSuffix(r.URL, "/long") {
		r.Snippet, r.SnippetMarks, r.TitleMarks = "", nil, nil
	}
	return r
}

// prefixesAndPhrases returns the requests that a cramped export answers from other data.
func prefixesAndPhrases(all []request, answers []search.Answer) (kept []request, wanted []search.Answer) {
	for i, r := range all {
		if r.Prefix || strings.HasPrefix(r.Q, `"`) {
			kept, wanted = append(kept, r), append(wanted, answers[i])
		}
	}
	return kept, wanted
}

// compareTerms parses random strings of awkward characters on both sides.
func compareTerms(t *testing.T, tab *browsertest.Tab) {
	alphabet := []rune("aeouqcCÄüßøåİıΣςйиё1２½_+#＋＃*-−\"“'’ʼ./,;   \u00a0\t\u00ad\u200d\u0301\u0306\u0640東京かｶﾞ한\u1100\u1161ก\u0e34कि𠮷😀ﬁ⑴ŀة")
	r := rand.New(rand.NewPCG(5, 6))
	texts := []string{strings.Repeat("ü", 70), strings.Repeat("a b ", 100), strings.Repeat("😀x", 200), "Mueller Queue Bauern"}
	for range 3000 {
		text := make([]rune, r.IntN(14))
		for i := range text {
			text[i] = alphabet[r.IntN(len(alphabet))]
		}
		texts = append(texts, string(text))
	}
	rules, err := json.Marshal(words.Rules())
	check(t, err)
	got := each[string](t, tab, fmt.Sprintf(`await (async (words) => {
		const {syntax} = await fileLoader(document.scripts[0])("search-index.js");
		const word = (w) => [w.text, w.fold, w.alt, w.prefix, w.unspaced].join(":");
		const clauses = (list) => list.map((c) => c.quoted + "(" + c.words.map(word).join(" ") + ")" + (c.joined ? word(c.joined) : "")).join("");
		return (text) => {
			const q = parseQuery(text, true, syntax, words);
			return clauses(q.include) + " - " + clauses(q.exclude);
		};
	})(new Words(%s))`, rules), texts)
	for i, text := range texts {
		q := query.Parse(text, true)
		if want := describe(q.Include) + " - " + describe(q.Exclude); got[i] != want {
			t.Errorf("%+q\n        Go %s\nJavaScript %s", text, want, got[i])
		}
	}
}

func describe(clauses []query.Clause) (text string) {
	word := func(w query.Word) string {
		return fmt.Sprintf("%s:%s:%s:%t:%t", w.Text, w.Fold, w.Alt, w.Prefix, w.Unspaced)
	}
	for _, c := range clauses {
		var list []string
		for _, w := range c.Words {
			list = append(list, word(w))
		}
		if text += fmt.Sprintf("%t(%s)", c.Quoted, strings.Join(list, " ")); c.Joined != nil {
			text += word(*c.Joined)
		}
	}
	return text
}
