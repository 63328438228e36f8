package box

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestInChromium(t *testing.T) {
	v := newVisitor(t)
	for _, c := range []struct {
		name string
		run  func(*testing.T, visitor)
	}{
		{"the keyboard reaches every result", keyboardReachesResults},
		{"the keyboard closes and clears", keyboardCloses},
		{"completions, groups and spelling refine a search", refining},
		{"the mouse does the same", mouse},
		{"only the latest text is answered", latestOnly},
		{"an input method keeps its keys", composing},
		{"a failure is said and can be tried again", failing},
		{"crawled text stays text", textStaysText},
		{"the tag sets place, language and group", attributes},
		{"a search page keeps its query", searchPage},
		{"the box fits its page", fitting},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(t, v) })
	}
	v.ExpectQuiet(t)
}

func keyboardReachesResults(t *testing.T, v visitor) {
	v.load(t, tag)
	v.Await(t, `warmed`)
	v.expectTree(t, `search ""`, `combobox "Search"`, `status "" live`)
	v.search(t, "shoe", "13 results")
	v.keys(t, kb.ArrowDown+kb.ArrowDown)
	v.expectTree(t, `combobox "Search" expanded`, `listbox "Search"`, `option "shoe 0 Made for walking."`,
		`option "shoe 1 Made for walking." selected`, `combobox "Section"`)
	v.keys(t, kb.ArrowUp+kb.ArrowUp)
	v.Expect(t, `chosen()`, "")
	v.keys(t, kb.ArrowUp)
	v.Expect(t, `chosen()`, "More results")
	v.keys(t, kb.Enter)
	v.Await(t, `chosen() == "shoe 10"`)
	v.Expect(t, `[texts("a").length, $(".more"), asked.at(-1), root.activeElement.type]`, "13,,shoe||10|true,search")
	v.keys(t, kb.Enter)
	v.Await(t, `location.pathname == "/hit/10"`)
}

func keyboardCloses(t *testing.T, v visitor) {
	v.load(t, tag+`<a href="/">next</a>`)
	v.Eval(t, `(window.leaked = [], addEventListener("keydown", e => leaked.push(e.key)))`)
	v.keys(t, "s/")
	v.Expect(t, `leaked`, "")
	v.keys(t, kb.Enter)
	v.Await(t, `chosen() == "s/ 0"`)
	const state = `[$("input").value, $("input").ariaExpanded, $(".panel").checkVisibility()]`
	v.keys(t, kb.Escape)
	v.Expect(t, state, "s/,false,false")
	v.keys(t, kb.ArrowDown)
	v.Expect(t, state, "s/,true,true")
	v.keys(t, kb.Tab+kb.Tab)
	v.Expect(t, `document.activeElement.text + `+state, "nexts/,false,false")
	v.focus(t)
	v.keys(t, kb.Escape)
	v.Expect(t, state, ",false,false")
}

func refining(t *testing.T, v visitor) {
	v.load(t, tag)
	v.search(t, "boo", "13 results")
	v.keys(t, kb.Tab+kb.Tab+kb.Enter)
	v.Await(t, `texts(".title")[0] == "books 0"`)
	v.Expect(t, `[asked.at(-1), root.activeElement.value]`, "books ||0|false,books ")
	v.keys(t, kb.Tab+kb.ArrowDown)
	v.Await(t, `said() == "1 result"`)
	v.Expect(t, `[asked.at(-1), texts("option"), root.activeElement.value]`, "books |Blog|0|false,All sections,Blog (1),Shop (12),Blog")

	// The chosen group can be left even when it has no results.
	v.focus(t)
	v.search(t, "bots", "No results for “bots” Did you mean boots?")
	v.Expect(t, `[$("select").checkVisibility(), texts("option")]`, "true,All sections,Blog (0)")
	v.keys(t, kb.ArrowDown+kb.Enter)
	v.Await(t, `texts(".title") == "boots 0"`)
}

func mouse(t *testing.T, v visitor) {
	v.load(t, tag)
	v.search(t, "shoe", "13 results")
	v.Do(t, chromedp.MouseClickXY(1, 1))
	v.Expect(t, `$(".panel").checkVisibility()`, "false")
	v.click(t, ".clear")
	v.Await(t, `root.activeElement.value == "" && said() == ""`)
	v.search(t, "hat", "13 results")
	v.click(t, ".more")
	v.Await(t, `texts("a").length == 13`)
	v.click(t, "a:last-child")
	v.Await(t, `location.pathname == "/hit/12"`)
}

func latestOnly(t *testing.T, v visitor) {
	v.load(t, tag)
	v.Eval(t, `[..."slow"].forEach(key => document.execCommand("insertText", false, key))`)
	v.Await(t, `window.release`)
	v.Expect(t, `asked`, "slow||0|true")
	v.search(t, "quick", "13 results")
	v.Expect(t, `(release(), await new Promise(r => setTimeout(r)), texts(".title")[0])`, "quick 0")

	// More of a list that is about to be replaced would mix two searches.
	v.Eval(t, `(document.execCommand("insertText", false, "er"), $(".more").click())`)
	v.Await(t, `texts(".title")[0] == "quicker 0" && texts("a").length == 10`)
}

func composing(t *testing.T, v visitor) {
	v.load(t, tag)
	v.search(t, "a", "13 results")
	if _, err := chromedp.Call(v.Context, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "くつ", SelectionStart: 2, SelectionEnd: 2}); err != nil {
		t.Fatal(err)
	}
	v.Eval(t, `["ArrowDown", "Enter", "Escape"].map(key => $("input").dispatchEvent(new KeyboardEvent("keydown", {key, isComposing: true, bubbles: true})))`)
	v.Expect(t, `(await new Promise(r => setTimeout(r, 250)), [asked, chosen(), $("input").ariaExpanded])`, "a||0|true,,true")
	if _, err := chromedp.Call(v.Context, input.InsertText, input.InsertTextParams{Text: "靴"}); err != nil {
		t.Fatal(err)
	}
	v.Await(t, `asked.join() == "a||0|true,a靴||0|true"`)
}

func failing(t *testing.T, v visitor) {
	const failed = "Search is not available right now."
	v.load(t, tag)
	v.search(t, "a", "13 results")
	v.Eval(t, `failures.push(new Error("secret"))`)
	v.search(t, "b", failed)
	v.Expect(t, `texts("[role=option]")`, "Try again")
	v.keys(t, kb.ArrowDown+kb.Enter)
	v.Await(t, `texts(".title")[0] == "b 0"`)

	v.Eval(t, `(failures.push(new Error), $(".more").click())`)
	v.Await(t, `texts(".more") == "Try again" && texts("a").length == 10`)
	v.click(t, ".more")
	v.Await(t, `texts("a").length == 13 && said() == "13 results"`)

	v.Eval(t, `failures.push({retryAfter: 0.01})`)
	v.search(t, "c", "13 results")
	v.Eval(t, `failures.push(...Array(9).fill({retryAfter: 0.01}))`)
	v.search(t, "d", failed)
	v.Expect(t, `failures.length`, "5")
	v.Eval(t, `failures = [{retryAfter: 60}]`)
	v.search(t, "e", "Too many searches. One moment…")
}

func textStaysText(t *testing.T, v visitor) {
	const text = "😀 <img src=x onerror=alert(1)>"
	v.load(t, tag)
	v.search(t, "markup", "6 results Did you mean "+text+"?")
	v.Expect(t, `[...root.querySelectorAll("a")].map(a => a.href)`, v.home+"/caf%C3%A9/%ff")
	v.Expect(t, `[$("img"), texts(".title"), texts(".title mark"), texts(".completions button")]`, ","+text+",<img,"+text)
}

func attributes(t *testing.T, v visitor) {
	v.load(t, `<html lang="de-CH"><script src="/search.js" data-target="#here" data-group="Blog" data-placeholder="Im Blog"></script><p id="here">`)
	v.search(t, "bots", "Keine Treffer für „bots“ Meinten Sie boots?")
	v.Expect(t, `[root.host.parentNode.id, $("input").placeholder, asked.at(-1), $("select").checkVisibility()]`, "here,Im Blog,bots|Blog|0|true,false")

	v.load(t, `<html lang="de"><p id="before"></p><script src="/search.js" async data-lang="nl" data-text-more="Meer!"></script><p>`)
	v.search(t, "a", "13 resultaten")
	v.Expect(t, `[root.host.previousSibling.previousSibling.id, texts(".more"), $("[role=search]").lang]`, "before,Meer!,nl")

	v.load(t, `<html lang="constructor">`+tag)
	v.Expect(t, `[root.host.parentNode.tagName, $("input").ariaLabel]`, "BODY,Search")
}

func searchPage(t *testing.T, v visitor) {
	v.load(t, `<script src="/search.js" data-inline data-param="q"></script>`)
	v.search(t, "a&b", "13 results")
	v.Do(t, chromedp.MouseClickXY(1, 1))
	v.Expect(t, `$(".panel").checkVisibility() && document.body.offsetHeight > 500`, "true")
	v.Do(t, chromedp.Reload())
	v.focus(t)
	v.Await(t, `texts(".title")[0] == "a&b 0"`)
}

func fitting(t *testing.T, v visitor) {
	v.Do(t, chromedp.EmulateViewport(320, 560))
	for _, c := range []struct{ dir, style string }{{"ltr", "right:0;top:0"}, {"rtl", "left:0;bottom:0"}} {
		v.load(t, `<header dir="`+c.dir+`">`+tag)
		v.Eval(t, `root.host.parentNode.style.cssText = "position:fixed;width:120px;overflow:hidden;transform:scale(1);`+c.style+`"`)
		v.search(t, "a", "13 results")
		v.Expect(t, `(r => [r.left, r.right, r.top >= 0, r.bottom <= 560, r.height > 400])($(".panel").getBoundingClientRect())`, "8,312,true,true,true")
		v.Expect(t, `!!root.elementFromPoint(160, 280).closest("#list")`, "true")
	}
	const background = `getComputedStyle($("input")).backgroundColor`
	for _, c := range [][2]string{
		{"color:#eee", "rgb(26, 31, 39)"}, {"color:#555", "rgb(255, 255, 255)"}, {"color:oklch(.9 .02 250)", "rgb(26, 31, 39)"},
		{"color:lab(20 0 0)", "rgb(255, 255, 255)"}, {"--search-background:#123", "rgb(17, 34, 51)"},
	} {
		v.Expect(t, `(document.body.style.cssText = "`+c[0]+`", await 0, `+background+`)`, c[1])
	}
}
