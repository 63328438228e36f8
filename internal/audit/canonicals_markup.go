package audit

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// onCanonicals makes the logic of a check on how a page writes its canonicals.
func onCanonicals(judge func(*run, *document)) func(*run) {
	return func(r *run) {
		onPage(func(d *document) bool { return len(d.facts.Canonicals) > 0 && r.offeredToSearch(d.urlRow) }, judge)(r)
	}
}

// countsAsCanonical reports whether a search engine would accept a canonical if it were the only one.
func countsAsCanonical(c page.Reference) bool {
	return c.URL != "" && c.Place != page.Body && !c.Qualified
}

func canonicalInvalid(r *run, d *document) {
	for _, c := range d.facts.Canonicals {
		switch {
		case c.Place == page.Body:
		case c.Raw == "":
			r.report(d.urlRow, "the canonical's href is empty")
		case c.URL == "":
			r.report(d.urlRow, "canonical %s is no http or https URL", quote(c.Raw))
		case c.Qualified && !slices.ContainsFunc(d.facts.Canonicals, countsAsCanonical):
			r.report(d.urlRow, "canonical %s carries hreflang, lang, media or type, so Google ignores it", quote(c.Raw))
		}
	}
}

func canonicalConflict(r *run, d *document) {
	var first page.Reference
	for _, c := range d.facts.Canonicals {
		switch {
		case !countsAsCanonical(c):
		case first.URL == "":
			first = c
		case c.URL != first.URL:
			r.report(d.urlRow, "%s in the %s, and %s in the %s", first.URL, first.Place, c.URL, c.Place)
			return
		}
	}
}

// canonicalOutsideHead passes over a stray one beside one that counts.
func canonicalOutsideHead(r *run, d *document) {
	at := slices.IndexFunc(d.facts.Canonicals, func(c page.Reference) bool { return c.Place == page.Body })
	if at < 0 || slices.ContainsFunc(d.facts.Canonicals, countsAsCanonical) {
		return
	}
	if raw := quote(d.facts.Canonicals[at].Raw); slices.Contains(d.facts.HeadLost, "link rel=canonical") {
		r.report(d.urlRow, "canonical %s comes after %s, which ends the head", raw, headEnder(d.facts))
	} else {
		r.report(d.urlRow, "canonical %s stands in the body", raw)
	}
}
