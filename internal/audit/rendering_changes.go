package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/walk"
)

// beforeAndAfter sets a raw value against the rendered one.
func beforeAndAfter(raw, rendered string) string {
	return fmt.Sprintf("%s in the HTML, %s after rendering", cmp.Or(raw, "none"), cmp.Or(rendered, "none"))
}

func quoteIfAny(text string) string {
	if text == "" {
		return ""
	}
	return quote(text)
}

// reportChanged reports a text that scripts changed. raw is nil if they did not.
func (r *run) reportChanged(d *document, raw *string, rendered string) {
	if raw != nil && *raw != rendered {
		r.report(d.urlRow, "%s", beforeAndAfter(quoteIfAny(*raw), quoteIfAny(rendered)))
	}
}

func canonicalChanged(r *run, d *document) {
	raw, rendered := d.facts.Rendering.Raw.Canonical, string(d.facts.Canonical())
	if raw == nil || string(*raw) == rendered || !r.offeredToSearch(d.urlRow) {
		return
	}
	if rendered == "" && len(d.facts.Canonicals) > 1 {
		rendered = "several that disagree"
	}
	r.report(d.urlRow, "%s", beforeAndAfter(string(*raw), rendered))
}

// directivesChanged passes over the rules that only shape a search result, such as max-snippet.
func directivesChanged(r *run) {
	agents := walk.DirectiveAgents(r.Setup)
	onRendered(func(r *run, d *document) {
		if d.facts.Rendering.Raw.Directives == nil {
			return
		}
		raw, rendered := Restrictions(*d.facts.Rendering.Raw.Directives, agents), Restrictions(d.facts.Directives, agents)
		if raw == rendered {
			return
		}
		evidence := beforeAndAfter(raw, rendered)
		if strings.Contains(raw, "noindex") && !strings.Contains(rendered, "noindex") {
			evidence += "; Google obeys the noindex"
		}
		r.report(d.urlRow, "%s", evidence)
	})(r)
}

// Restrictions says what some directives forbid a robot with these names, as in "noindex, nofollow".
func Restrictions(directives []page.Directive, agents []string) string {
	return strings.Join((&page.Facts{Directives: directives}).Robots(agents).Names(), ", ")
}

// noindexSource shows the directive that keeps a page out of search, even if a script has removed it.
func noindexSource(d *document, directives []page.Directive) string {
	says := func(directive page.Directive) bool { return directiveSays(directive, "noindex") }
	if rendering := d.facts.Rendering; rendering != nil && rendering.Raw.Directives != nil && !slices.ContainsFunc(directives, says) {
		return directiveSaying(*rendering.Raw.Directives, "noindex") + " in the HTML, which a script removes too late"
	}
	return directiveSaying(directives, "noindex")
}

func linksAdded(r *run, d *document) {
	raw, rendered, added := PagesLinked(d.ID, d.links, func(id page.ID) bool { return r.rows[id].Kind == page.KindPage })
	if len(added) > 0 {
		r.report(d.urlRow, "links to %s; scripts add %s to %s%s", beforeAndAfter(termtext.Count(raw, "page"), termtext.Number(rendered)),
			standing(added[0]), r.rows[added[0].Target].URL, andOthers(len(added)-1))
	}
}

// PagesLinked counts the other pages that a page links to before and after rendering, and returns the first link to
// each that only scripts add.
func PagesLinked(source page.ID, links []page.Link, isPage func(page.ID) bool) (raw, rendered int, added []page.Link) {
	seen := map[page.ID]bool{source: true}
	for _, l := range links {
		if l.Type != page.LinkA || seen[l.Target] || !isPage(l.Target) {
			continue
		}
		if seen[l.Target] = true; l.Marks.Has(page.RenderedOnly) {
			added = append(added, l)
		} else {
			raw++
		}
		if !l.Marks.Has(page.RawOnly) {
			rendered++
		}
	}
	return raw, rendered, added
}

func textAdded(r *run, d *document) {
	raw := d.facts.Rendering.Raw.Words
	if added := int(d.Words) - raw; added > 0 && !d.shell && 100*float64(added) > r.threshold("render-only-content")*float64(d.Words) {
		r.report(d.urlRow, "%s", beforeAndAfter(termtext.Count(raw, "word"), termtext.Number(int(d.Words))))
	}
}
