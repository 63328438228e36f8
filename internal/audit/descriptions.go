package audit

import (
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/serp"
)

func descriptionChecks() []Check {
	return []Check{
		{
			ID: "description-missing", Severity: Warning, Title: "Page has no description",
			Why: "The description is the text under the title in search results. Without one, search engines show whatever text they find on the page.",
			Fix: `Add <meta name="description" content="…"> to the head, with a sentence or two on what the page offers. Most content management systems have a field for it.`,
			logic: onContent(func(r *run, d *document) {
				if !hasDescription(d) {
					r.reportLack(d.urlRow, "no meta description, or an empty one")
				}
			}),
		},
		{
			ID: "description-duplicate", Severity: Warning, Title: "Page has the same description as another", AcrossPages: true,
			Why:   "A description that fits several pages gives no reason to click on this one, and search engines tend to replace it.",
			Fix:   "Write a description for each page, or have the template build it from the page's heading and first lines.",
			logic: onSharedText("description", rowDescription, isContent),
		},
		{
			ID: "description-multiple", Severity: Warning, Title: "Page has more than one description",
			Why: "Search engines may show any of them, or run them together.",
			Fix: "Keep one meta description. Often the theme writes one and an SEO plugin another: turn one of them off.",
			logic: onContent(func(r *run, d *document) {
				if hasDescription(d) {
					reportSeveral(r, d, "descriptions", d.facts.Descriptions)
				}
			}),
		},
		{
			ID: "description-long", Severity: Notice, Title: "Description is too long for search results",
			Why:        "Search results cut a long description short, so its end goes unread.",
			Fix:        "Shorten the description, and say what matters most in its first sentence.",
			Thresholds: []Threshold{{"description-long", 155, "characters"}, {"description-long-px", 985, "pixels"}},
			logic:      onLongText(rowDescription, serp.DescriptionWidth),
		},
		{
			ID: "description-short", Severity: Notice, Title: "Description is short",
			Why:        "A few words give little reason to click, and search engines often replace them with text from the page.",
			Fix:        "Say what the page offers and why to choose it, in a full sentence or two.",
			Thresholds: []Threshold{{"description-short", 70, "characters"}},
			logic:      onShortText(rowDescription),
		},
	}
}

func hasDescription(d *document) bool {
	return slices.ContainsFunc(d.facts.Descriptions, func(p page.Placed) bool { return p.Text != "" })
}
