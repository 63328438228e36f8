package static_test

import (
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/pace"
	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/static"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// lexicon has each language's words. The test site's pages are drawn from them.
var lexicon = []struct{ lang, words string }{
	{"en", "the of a tent tents running runner study happy connection connected stove stoves light lighter boot " +
		"e-mail email don't os.path XMLHttpRequest snake_case C++ C# AB-123.4 3.11 café naïve <b>bold</b> &amp; 😀 ＦＵＬＬ"},
	{"de", "der die Größe Groesse Häuser Haus Müller Mueller Muller Straße Zelte Zelt schön Wanderungen Kinder über Kinderzelte Baumhaus"},
	{"nl", "de het bomen fietsen tenten lopen huis mogelijkheid reëel bakfietsen"},
	{"fr", "le la élève élevées chevaux nationale mangeait l'été cœur continuellement"},
	{"es", "el niño canciones corriendo rápidamente montaña"},
	{"ru", "и книга книги красивый ёлка йод палатка читали"},
	{"tr", "İstanbul ışık kitaplar evlerden"},
	{"el", "ΟΔΟΣ οδός θάλασσα"},
	{"ja", "東京都 京都 の テント を 買う 東京タワー ｶﾞｲﾄﾞ 𠮷野家 。"},
	{"zh", "帐篷 中文搜索 搜索引擎 北京大学 大学生 ，"},
}

// unseen are forms that no page has, of words that some page has.
const unseen = "runs run studies studying studied happiness connecting connections connects lights lighting boots " +
	"Hauses Häusern Haeusern Zelten schöne schönsten Wanderung Kindern Straßen boom fiets mogelijkheden huizen " +
	"cheval nationaux manger mangeons élevé niños corrió correr montañas книгами книгу красивая палатки читать kitap evler"

func sentence(r *rand.Rand, language, count int) string {
	all, gap := strings.Fields(lexicon[language].words), " "
	if lang := lexicon[language].lang; lang == "ja" || lang == "zh" {
		gap = ""
	}
	list := make([]string, count)
	for i := range list {
		list[i] = all[min(r.IntN(len(all)), r.IntN(len(all)))]
	}
	return strings.Join(list, gap)
}

func htmlPage(lang, title, description, body string) sitetest.Page {
	return sitetest.Page{Raw: fmt.Sprintf(`<!doctype html><html lang="%s"><title>%s</title><meta name="description" content="%s"><main>%s</main>`,
		lang, html.EscapeString(title), html.EscapeString(description), body)}
}

// manyLanguages is a site of short pages, and of /long, whose text fills many parts.
func manyLanguages() sitetest.Pages {
	r, pages := rand.New(rand.NewPCG(1, 2)), sitetest.Pages{}
	var links strings.Builder
	for i := range 120 {
		language := i % len(lexicon)
		lang := lexicon[language].lang
		path := fmt.Sprintf("/%s/%d", lang, i)
		var body strings.Builder
		for range 1 + r.IntN(3) {
			body.WriteString("<p>" + html.EscapeString(sentence(r, language, 3+r.IntN(20))) + ".</p>")
		}
		pages[path] = htmlPage(lang, sentence(r, language, 1+r.IntN(3)), sentence(r, language, r.IntN(5)), body.String())
		fmt.Fprintf(&links, `<li><a href="%s">%s</a>`, path, html.EscapeString(sentence(r, language, 1+r.IntN(2))))
	}
	var long strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&long, "x%d ", r.IntN(1000))
		if i == 3750 {
			long.WriteString("<p>Deep inside lies the hiddenTreasure of old pirates.</p>")
		}
	}
	pages["/en/windy"] = htmlPage("en", "Wind | Shop", "", "<h1>Wind</h1><p>A connectiom in the gusts, iPhone15.</p>")
	for path, rule := range map[string]string{"/en/closed": "nosnippet", "/en/brief": "max-snippet:20"} {
		pages[path] = sitetest.Page{Title: "News", Head: `<meta name="robots" content="` + rule + `">`, Body: "A teaser, and then the paywalled rest."}
	}
	links.WriteString(`<a href="/en/windy"></a><a href="/en/closed"></a><a href="/en/brief"></a>`)
	pages["/long"] = htmlPage("en", "Ledger", "", long.String())
	pages["/"] = htmlPage("en", "Home", "", `<p>Welcome.</p><nav><a href="/long">Ledger</a>`+links.String()+"</nav>")
	return pages
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// indexOf crawls a site from a path and indexes it. Settings are pairs of a name and a value.
func indexOf(t *testing.T, pages sitetest.Pages, start string, settings ...string) *search.Index {
	t.Helper()
	var values setup.Values
	check(t, values.Set(setup.URLSetting, sitetest.Serve(t, pages).URL+start))
	for i := 0; i < len(settings); i += 2 {
		check(t, values.Set(settings[i], settings[i+1]))
	}
	w := &workspace.Workspace{Dir: t.TempDir()}
	result, err := w.Crawl(t.Context(), workspace.Job{Values: values, Options: crawl.Options{Hosts: pace.NewHosts()}})
	check(t, err)
	stored, err := w.Open(t.Context(), result.Path, workspace.View{})
	check(t, err)
	defer func() { check(t, stored.Close()) }()
	index, err := search.Ensure(t.Context(), stored.Crawl, filepath.Join(w.Dir, "index"), nil)
	check(t, err)
	t.Cleanup(func() { check(t, index.Close()) })
	return index
}

// shop is a small site under /shop/, whose pages have a word.
func shop(t *testing.T, word string) *search.Index {
	t.Helper()
	return indexOf(t, sitetest.Pages{
		"/shop/":           htmlPage("en", "Shop", "", `<p>Welcome.</p><nav><a href="tents/">One</a> <a href="stove.html">Two</a></nav>`),
		"/shop/tents/":     htmlPage("en", "Tents </script><b>", "", "<p>Light tents for "+word+".</p>"),
		"/shop/stove.html": htmlPage("en", "Stove", "", "<p>A stove for "+word+".</p>"),
	}, "/shop/")
}

func export(t *testing.T, index *search.Index, folder string, options static.Options) static.Summary {
	t.Helper()
	summary, err := static.Export(t.Context(), index, folder, options)
	check(t, err)
	return summary
}

func write(t *testing.T, path, content string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o750))
	check(t, os.WriteFile(path, []byte(content), 0o600))
}
