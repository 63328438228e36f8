package audit

import (
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func linkMarkupChecks() []Check {
	return []Check{
		{
			ID: "link-malformed", Severity: Warning, Title: "Link has an address that cannot be opened", AcrossPages: true,
			Why:   "No browser can make sense of the address, so a click leads to an error or to nothing.",
			Fix:   "Correct the link's href. Look for a space or stray character in the host name, or an address that was left unfinished.",
			logic: judgeMalformedLinks,
		},
		{
			ID: "link-to-localhost", Severity: Warning, Title: "Link to a developer's own computer", Touches: TouchesSources, AcrossPages: true,
			Why:   "An address such as localhost or 127.0.0.1 means the visitor's own computer. It worked while the site was built, and fails for everyone else.",
			Fix:   "Replace it with the public address, or with a path such as /contact/ that works on any host.",
			logic: judgeLocalhostLinks,
		},
		{
			ID: "link-internal-nofollow", Severity: Notice, Title: "Link within the site is marked nofollow", Touches: TouchesSources, AcrossPages: true,
			Why:   "Nofollow asks search engines not to count the link, so your own page gets nothing from it and may not be found.",
			Fix:   `Remove rel="nofollow" from the link. To keep a page out of search, give that page a noindex instead.`,
			logic: judgeInternalNofollow,
		},
		{
			ID: "anchor-empty", Severity: Notice, Title: "Link has no text", Touches: TouchesSources, AcrossPages: true,
			Why:   "A link's text tells search engines and screen readers where it leads. An icon alone tells them nothing.",
			Fix:   "Give the link a few words. For an icon, add an aria-label to the link or alt text to its image.",
			logic: onWeakAnchors("no text, alt text or label", emptyAnchors),
		},
		{
			ID: "anchor-generic", Severity: Notice, Title: "Link text does not say where it leads", Touches: TouchesSources, AcrossPages: true,
			Why:   "Search engines learn what a page is about from the links to it. “Click here” teaches them nothing, nor anyone who skims the page.",
			Fix:   "Name the destination in the link, such as “delivery prices” in place of “read more”.",
			logic: onWeakAnchors("the text could lead anywhere", genericAnchors),
		},
		{
			ID: "fragment-missing", Severity: Notice, Title: "Link to a section that the page lacks", AcrossPages: true,
			Why:   "The part of a link after # names a place on the page. When there is no such place, visitors land at the top and have to search.",
			Fix:   "Correct the link, or give the section that id, with the same capitals. If a script adds the id, mute the finding.",
			logic: judgeFragments,
		},
	}
}

// judgeMalformedLinks reports each address once, on the first page that has it: there is no target to report.
func judgeMalformedLinks(r *run) {
	type fault struct {
		referral
		href spot
	}
	faults, hrefs := map[uint64]fault{}, r.scratch.spool()
	hrefOf := func(f fault) string { n := hrefs.read(f.href); return n.text() }
	onContent(func(_ *run, d *document) {
		for _, bad := range d.facts.Malformed {
			f := faults[keyOf(bad.Href)]
			if f.href == 0 {
				f.href = hrefs.add(hrefs.start().text(bad.Href))
			}
			faults[keyOf(bad.Href)] = fault{r.noteFault(f.referral, d.urlRow, &page.Link{Anchor: bad.Anchor, Position: bad.Position}), f.href}
		}
	})(r)
	r.atEnd(func() {
		// A page shows the address that most others have too.
		shown, counts := map[page.ID]fault{}, map[page.ID]int{}
		for _, f := range faults {
			counts[f.source]++
			if best := shown[f.source]; f.sources > best.sources || f.sources == best.sources && hrefOf(f) < hrefOf(best) {
				shown[f.source] = f
			}
		}
		for id, f := range shown {
			r.report(r.rows[id], "%s is no URL; %s%s", quote(hrefOf(f)), r.placeOfFault(f.referral), othersOnPage(counts[id]-1, "malformed link"))
		}
	})
}

func othersOnPage(n int, noun string) string {
	if n <= 0 {
		return ""
	}
	return "; the page has " + termtext.Count(n, "other "+noun)
}

func judgeLocalhostLinks(r *run) {
	local := make([]bool, len(r.rows))
	for _, row := range r.rows[1:] {
		local[row.ID] = namesOwnComputer(row.URL) && r.Scope.Zone(row.URL) == scope.External
	}
	some := slices.Contains(local, true)
	r.gatherLinks(saying("works only on the computer it was written on"), func(d *document, faults faultyLinks) bool {
		for i := 0; some && i < len(d.links); i++ {
			// A manual that spells the address out means the reader's computer.
			if l := &d.links[i]; local[l.Target] && !l.Type.Guessed() && !strings.Contains(l.Anchor, r.rows[l.Target].URL.Hostname()) {
				faults.add(d, l)
			}
		}
		return true
	})
}

// namesOwnComputer reports whether a URL is on loopback, where browsers ask for no https.
func namesOwnComputer(u weburl.URL) bool {
	if addr, is := u.Addr(); is {
		return addr.Unmap().IsLoopback() || addr.IsUnspecified()
	}
	host := strings.TrimSuffix(u.Hostname(), ".")
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// judgeInternalNofollow spares links that visitors wrote, and those to baskets, filters and other pages that are
// not meant for search.
func judgeInternalNofollow(r *run) {
	r.gatherLinks(saying("marked nofollow"), func(d *document, faults faultyLinks) bool {
		for i := range d.links {
			l := &d.links[i]
			if l.Type != page.LinkA || !l.Marks.Has(page.RelNofollow) || l.Target == d.ID || containsAnyOf(l.Rel, "ugc", "sponsored") {
				continue
			}
			target := r.rows[l.Target]
			if target.content || target.Kind == page.KindPage && target.Reason == page.ByNofollow && !seemsKeptOut(target) {
				faults.add(d, l)
			}
		}
		return true
	})
}

// seemsKeptOut guesses from its URL whether a page that was not requested is one that nofollow is commonly for.
func seemsKeptOut(row *urlRow) bool {
	if row.Flags.Has(page.Disallowed) || row.URL.Query() != "" {
		return true
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(row.URL.Path()), func(r rune) bool { return r == '/' || r == '.' }) {
		switch word {
		case "login", "log-in", "wp-login", "signin", "sign-in", "signup", "sign-up", "register", "account", "my-account",
			"cart", "basket", "checkout", "wishlist", "search", "feed", "go", "out":
			return true
		}
	}
	return false
}
