package audit

func canonicalChecks() []Check {
	return []Check{
		{
			ID: "canonical-invalid", Severity: Error, Title: "Canonical is not usable",
			Why:   "A canonical names the URL that search engines should list for a page. They ignore one that is empty, is no web address, or carries hreflang, lang, media or type, and then choose for themselves.",
			Fix:   "Write it as <link rel=\"canonical\" href=\"https://…\"> with the page's full public address and no other attributes.",
			logic: onCanonicals(canonicalInvalid),
		},
		{
			ID: "canonical-conflict", Severity: Error, Title: "Page names several different canonicals",
			Why:   "When a page names more than one URL as the one to list, search engines ignore them all.",
			Fix:   "Keep one canonical. The second usually comes from a plug-in that repeats the theme's work, or from a Link header set on the server.",
			logic: onCanonicals(canonicalConflict),
		},
		{
			ID: "canonical-broken", Severity: Error, Title: "Canonical points to a page that does not work",
			Why:   "The page asks search engines to list another URL in its place, and that URL gives an error. Neither may be listed.",
			Fix:   "Point the canonical at the working address of this content, which is usually the page's own.",
			logic: onCanonicalTarget(targetBroken),
		},
		{
			ID: "canonical-loop", Severity: Error, Title: "Canonicals point at each other", AcrossPages: true,
			Why:   "Each page says that another is the one to list, so none is. Search engines have to guess.",
			Fix:   "Choose the page that should be listed. Point its canonical at itself, and those of the others at it.",
			logic: onCanonicalTarget(targetLoops),
		},
		{
			ID: "canonical-to-start", Severity: Error, Title: "Many different pages name the home page as their canonical", Touches: TouchesSite, AcrossPages: true,
			Why:        "Each of these pages tells search engines that it is only a copy of the home page, although it has content of its own. Those that are believed vanish from the results.",
			Fix:        "Have the template write each page's own address into the canonical. The cause is usually one fixed address in a header or layout that all pages share.",
			Thresholds: []Threshold{{"canonical-to-start", 5, "pages"}},
			logic:      canonicalToStart,
		},
		{
			ID: "canonical-outside-head", Severity: Error, Title: "Canonical stands outside the head",
			Why:   "Search engines accept a canonical only in the page's head, so this page has none. The head ends at the first element that does not belong there, such as an <img> or a <div>.",
			Fix:   "Move the canonical to the top of the <head>. If the evidence names something that ends the head early, move that into the body.",
			logic: onCanonicals(canonicalOutsideHead),
		},
		{
			ID: "canonical-to-redirect", Severity: Warning, Title: "Canonical points to a redirect",
			Why:   "The canonical says that a URL is the one to list, while that URL says it has moved. Search engines may ignore the canonical.",
			Fix:   "Point the canonical at the URL where the redirect ends. Mind the closing slash, www and https.",
			logic: onCanonicalTarget(targetRedirects),
		},
		{
			ID: "canonical-to-noindex", Severity: Warning, Title: "Canonical points to a noindex page",
			Why:   "The page hands its place in search to one that refuses to be listed, so both may vanish from the results.",
			Fix:   "Remove the noindex from the target if it should be listed. Otherwise point the canonical at a page that can be, or at this page itself.",
			logic: onCanonicalTarget(targetNoindex),
		},
		{
			ID: "canonical-to-blocked", Severity: Warning, Title: "Canonical points to a page that robots.txt blocks",
			Why:   "Search engines may not read the page that they are asked to list, so they either ignore the canonical or list a bare URL.",
			Fix:   "Allow the target in robots.txt, or point the canonical at a URL that is allowed.",
			logic: onCanonicalTarget(targetBlocked),
		},
		{
			ID: "canonical-to-http", Severity: Warning, Title: "Canonical of an https page points to http",
			Why:   "It asks search engines to list the unencrypted address in place of the secure one.",
			Fix:   "Change the canonical to https://. The cause is usually the site address in the content management system's settings.",
			logic: onCanonicalTarget(targetPlain),
		},
		{
			ID: "canonical-chain", Severity: Warning, Title: "Canonical points to a page with another canonical",
			Why:   "The URL named as the one to list names yet another. Search engines may not follow the second step.",
			Fix:   "Point the canonical straight at the last page of the chain.",
			logic: onCanonicalTarget(targetPassesOn),
		},
		{
			ID: "canonical-with-noindex", Severity: Warning, Title: "Page has both a noindex and a canonical to another URL",
			Why: "The canonical says that two pages are the same, and the noindex that this one must not be listed. Search engines have to disregard one of the two, and you cannot tell which.",
			Fix: "For a copy of another page, keep the canonical and remove the noindex. For a page that must stay out of search, keep the noindex and remove the canonical.",
			logic: onRow(func(row *urlRow) bool { return servesPage(row) && row.Canonical != "" }, func(r *run, row *urlRow) {
				if r.noindexBesideCanonical(row) {
					r.report(row, "says noindex, and its canonical is %s", row.Canonical)
				}
			}),
		},
		{
			ID: "canonical-unlinked", Severity: Warning, Title: "Canonical page has no links to it", AcrossPages: true,
			Why:   "The site links only to copies of this page, never to the URL that should be listed. Search engines weigh links too, and may list a copy instead.",
			Fix:   "Change the links in menus and lists to name this URL in place of its copies.",
			logic: canonicalUnlinked,
		},
		{
			ID: "canonical-missing", Severity: Notice, Title: "Page has no canonical",
			Why: "If the page can be reached at several URLs, for example with tracking parameters, search engines choose for themselves which to list.",
			Fix: "Add <link rel=\"canonical\"> with the page's own full address to the head, best in the template.",
			logic: onContent(func(r *run, d *document) {
				if len(d.facts.Canonicals) == 0 {
					r.reportLack(d.urlRow, "no canonical in the head or in a Link header")
				}
			}),
		},
		{
			ID: "canonical-relative", Severity: Notice, Title: "Canonical is a relative URL",
			Why: "It works, but it takes its host and scheme from wherever the page is served, so a copy on http, www or a test site names itself as the original.",
			Fix: "Write the full address, beginning with https://.",
			logic: onCanonicals(func(r *run, d *document) {
				for _, c := range d.facts.Canonicals {
					if c.Relative && countsAsCanonical(c) {
						r.report(d.urlRow, "canonical %s", quote(c.Raw))
					}
				}
			}),
		},
		{
			ID: "canonicalized", Severity: Notice, Title: "Page names another URL as its canonical",
			Why:   "Search engines list the other URL in place of this one. That is right for a copy, such as a sorted list, and wrong for a page with content of its own.",
			Fix:   "Look through the list for pages that should be found themselves, and point their canonicals at their own address.",
			logic: canonicalized,
		},
	}
}
