package audit

import (
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// soft404Host reports each host that has no proper answer for a missing page.
func soft404Host(r *run) {
	probed, masked := map[string]bool{}, r.maskedPages()
	for _, p := range r.probes {
		if p.Kind != store.ProbeMissing {
			continue
		}
		r.judge()
		r.rule(rowless(p.URL), r.ruleOnMissing(p), alsoShownFor(masked[answerTo(p)]))
		probed[p.URL.Host()] = true
	}
	if entry := r.find(r.Info.Entry); entry != nil && !probed[entry.URL.Host()] {
		r.unchecked(entry, "the crawl did not ask %s for a page that cannot exist", entry.URL.Host())
	}
}

// soft404 reports such hosts, and on the others each page that calls itself missing.
func soft404(r *run) {
	soft404Host(r)
	soft := map[string]bool{}
	for _, p := range r.probes {
		if as := r.ruleOnMissing(p); p.Kind == store.ProbeMissing && as.text != "" && !as.unknown {
			soft[p.URL.Host()] = true
		}
	}
	mostWords := int(r.threshold("soft-404-words"))
	own := ownKind(page.KindPage)
	onContentRow(func(r *run, row *urlRow) {
		if int(row.Words) > mostWords || soft[row.URL.Host()] || !own(row) {
			return
		}
		says := r.textsOf(row)
		for _, text := range [...]string{says.Title, says.H1} {
			if saysNotFound(text) {
				r.reportLinked(row, "answers 200, but says %s", quote(text))
				return
			}
		}
	})(r)
}

// ruleOnMissing judges the answer for a URL that cannot exist. A noindex is what Google asks of an app that cannot send a 404.
func (r *run) ruleOnMissing(p store.Probe) ruling {
	switch {
	case p.Status == http.StatusNotFound, p.Status == http.StatusGone, p.Flags.Has(page.Noindex) && !r.Setup.Ignore.Noindex:
		return ruling{}
	case p.Failure != "":
		return untold("a made-up URL gives no usable answer (%s)", p.Failure)
	case p.Status == http.StatusOK && !p.Flags.Has(page.ScriptRedirect):
		return faulty("this made-up URL answers 200, so missing pages of %s look like real ones", p.URL.Host())
	case p.Location == "":
		return untold("a made-up URL answers %d", p.Status)
	}
	var end *urlRow
	if to := r.find(r.Scope.Rewrite(p.Location)); to != nil {
		end = r.endOfRedirects(to)
	}
	switch {
	case end == nil || !requested(end):
		return untold("a made-up URL redirects to %s, which was not followed", p.Location)
	case end.content:
		return faulty("this made-up URL redirects to %s, which answers 200, so missing pages of %s look like real ones", end.URL, p.URL.Host())
	default:
		return ruling{}
	}
}

// shownPage is what a host shows for a URL.
type shownPage struct {
	host, title string
	textHash    uint64
}

func answerTo(p store.Probe) shownPage { return shownPage{p.URL.Host(), p.Title, p.TextHash} }

// maskedPages finds the crawled pages that show what a made-up URL does: links to them are broken.
func (r *run) maskedPages() map[shownPage]*rowTally {
	masked, hashes, entry := map[shownPage]*rowTally{}, map[uint64]bool{}, r.find(r.Info.Entry)
	for _, p := range r.probes {
		showsEntry := entry != nil && entry.TextHash == p.TextHash && r.textOf(entry, rowTitle) == p.Title
		if p.Kind == store.ProbeMissing && p.TextHash != 0 && !showsEntry {
			masked[answerTo(p)], hashes[p.TextHash] = &rowTally{}, true
		}
	}
	for _, row := range r.rows[1:] {
		if !hashes[row.TextHash] {
			continue
		}
		if pages := masked[shownPage{row.URL.Host(), r.textOf(row, rowTitle), row.TextHash}]; pages != nil {
			pages.add(row)
		}
	}
	return masked
}

// alsoShownFor continues evidence with the masked pages, if there are any.
func alsoShownFor(masked *rowTally) string {
	if masked == nil || masked.count == 0 {
		return ""
	}
	return "; the same page is shown for " + string(masked.first.URL) + andOthers(masked.count-1)
}

// saysNotFound reports whether a title, or one of its parts, is nothing but a stock phrase for a missing page.
// A bare 404 could be a product's name.
func saysNotFound(title string) bool {
	for part := range strings.FieldsFuncSeq(strings.ToLower(title), func(r rune) bool { return strings.ContainsRune("|-–—·:", r) }) {
		switch strings.Trim(strings.TrimPrefix(strings.TrimSpace(part), "404"), " .!") {
		case "not found", "page not found", "product not found", "error 404", "seite nicht gefunden", "page introuvable",
			"page non trouvée", "página no encontrada", "página não encontrada", "pagina non trovata", "pagina niet gevonden",
			"страница не найдена", "ページが見つかりません":
			return true
		}
	}
	return false
}
