package audit

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// ShellCheck is the id of the check for pages that are empty without JavaScript.
const ShellCheck = "content-needs-js"

// IsShell judges one page as ShellCheck does, even if it is not indexable, like the pages of a test site.
func IsShell(ctx context.Context, c *analyze.Crawl, whole *store.Row) (bool, error) {
	row, mostWords := new(compact(whole, new(traitsOf(c, whole)))), ThresholdOf(c.Setup, ShellCheck)
	if !servesPage(row) || !row.HTML || float64(row.Words) > mostWords {
		return false, nil
	}
	details, err := c.File.Details(ctx, row.ID)
	if err != nil {
		return false, err
	}
	contents, err := c.File.Contents(ctx, row.ID)
	if err != nil {
		return false, err
	}
	links, err := c.Links.From(ctx, row.ID)
	shell := isShell(&document{urlRow: row, facts: &details.Facts, links: links, text: func() []byte { return contents.Text }}, mostWords, func(id page.ID) *urlRow {
		target := whole
		if err == nil {
			target, err = c.File.Row(ctx, id)
		}
		return new(compact(target, new(traitsOf(c, target))))
	})
	return shell, err
}

// isShell reports whether a page has scripts and nothing to show without them: no picture, film, form or link
// into the site where its content would be, and no text but a request for JavaScript or patience.
func isShell(d *document, mostWords float64, rowOf func(page.ID) *urlRow) bool {
	if d.facts.Scripts == 0 || float64(d.Words) > mostWords || len(d.facts.Forms) > 0 || d.Flags.Has(page.Truncated|page.MetaRefresh) {
		return false
	}
	if d.Words > 0 && !onlyAsksToWait(strings.ToLower(string(d.text()))) {
		return false
	}
	return !slices.ContainsFunc(d.links, func(l page.Link) bool {
		switch l.Type {
		case page.LinkA:
			return l.Position == page.InMain && l.Target != d.ID && rowOf(l.Target).Kind == page.KindPage
		case page.LinkImage, page.LinkMedia, page.LinkFrame:
			return l.Position == page.InMain && !isBeacon(rowOf(l.Target))
		default:
			return false
		}
	})
}

// onlyAsksToWait reports whether a text in lower case asks for JavaScript or says that something is loading, with
// no more beside that than the site's name.
func onlyAsksToWait(text string) bool {
	const nameWords = 3
	asks, others := false, 0
	for line := range strings.Lines(text) {
		words := len(strings.Fields(line))
		switch {
		case strings.Contains(line, "javascript") && containsAnyOf(line, "enable", "disabled", "require", "need", "turn", "aktiv",
			"activ", "attiv", "ativ", "habilit", "включ", "有効", "启用", "啟用", "활성"),
			words <= nameWords+1 && slices.ContainsFunc([]string{"loading", "please wait", "wird geladen", "lädt", "chargement", "cargando",
				"caricamento", "carregando", "загрузка", "加载", "正在加载", "載入", "読み込み", "로딩",
			}, func(start string) bool { return strings.HasPrefix(line, start) }):
			asks = true
		default:
			others += words
		}
	}
	return asks && others <= nameWords
}

func shellText(d *document) string {
	text, rendering := "no main text in the HTML", d.facts.Rendering
	if rendering != nil {
		text = "no main text even after rendering"
	}
	if d.Words > 0 {
		text += " besides " + quote(string(d.text()))
	}
	if rendering != nil && len(rendering.Missed) > 0 {
		text += "; " + MissedText(firstMissed(rendering.Missed))
	}
	return text
}

func containsAnyOf(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
