package audit

import (
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// isShell reports whether a page has scripts and nothing to show without them: no picture, film, form or link
// into the site where its content would be, and no text but a request for JavaScript or patience.
func (s *site) isShell(d *document) bool {
	if !d.content || d.facts.Scripts == 0 || float64(d.Words) > s.threshold("content-needs-js") ||
		len(d.facts.Forms) > 0 || d.Flags.Has(page.Truncated|page.MetaRefresh) {
		return false
	}
	if d.Words > 0 && !onlyAsksToWait(strings.ToLower(string(d.text))) {
		return false
	}
	return !slices.ContainsFunc(d.links, func(l page.Link) bool {
		switch target := s.rows[l.Target]; l.Type {
		case page.LinkA:
			return l.Position == page.InMain && target.Kind == page.KindPage && l.Target != d.ID
		case page.LinkImage, page.LinkMedia, page.LinkFrame:
			return l.Position == page.InMain && !isBeacon(target)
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
	if d.Words == 0 {
		return "no main text in the HTML"
	}
	return "no main text in the HTML besides " + quote(string(d.text))
}

func containsAnyOf(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
