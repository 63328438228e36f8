package audit

import (
	"errors"
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func redirectChecks() []Check {
	return []Check{
		{
			ID: "redirect-loop", Severity: Error, Title: "Redirects go round in a circle", Touches: TouchesSources, AcrossPages: true,
			Why:   "The page never opens: browsers give up with “too many redirects”, and so do search engines.",
			Fix:   "Find the redirect rules that send these URLs to each other, often one in the server and one in the application or a plug-in. Remove one, so that the last URL shows a page.",
			logic: redirectLoop,
		},
		{
			ID: "redirect-broken", Severity: Error, Title: "Redirect ends at an error", Touches: TouchesSources,
			Why:   "Visitors are sent on to a page that does not work, and whatever the old URL had earned in search is lost.",
			Fix:   "Point the redirect at a working page that replaces the old one. If there is none, remove the redirect and the links to it.",
			logic: redirectBroken,
		},
		{
			ID: "redirect-to-http", Severity: Error, Title: "Redirect leads from https to http", Touches: TouchesSources,
			Why:   "The next request travels unencrypted, so it can be read or changed on the way, even if a later redirect returns to https.",
			Fix:   "Write https:// in the redirect's target. Behind a proxy or load balancer, tell the web server or application that its public address is https.",
			logic: onRedirect(dropsTLS),
		},
		{
			ID: "redirect-chain", Severity: Warning, Title: "Several redirects in a row", Touches: TouchesSources,
			Why:        "Each step makes visitors wait for another request, and Google gives up after ten.",
			Fix:        "Redirect the first URL straight to the last, and change your links to name the last.",
			Thresholds: []Threshold{{Name: "redirect-chain", Default: 2, Unit: "redirects"}},
			logic:      onRedirect(chained),
		},
		{
			ID: "meta-refresh", Severity: Warning, Title: "Page redirects with a refresh",
			Why:        "The browser loads this page before it moves on, which is slow and can break the Back button. Google takes a refresh with a delay as temporary, and may keep listing the old URL.",
			Fix:        "Replace the refresh with a 301 redirect on the server, and link to the new URL directly.",
			Thresholds: []Threshold{{Name: "meta-refresh", Default: 60, Unit: "seconds"}},
			logic:      metaRefresh,
		},
		{
			ID: "host-variants", Severity: Warning, Title: "Site also answers at another form of its address", Touches: TouchesSite,
			Why:   "With and without www, or on http and https, are different sites to a search engine. When both show pages, each page exists twice and links to it are split between the two.",
			Fix:   "Choose one address, on https, and redirect every URL of the other forms to the same path there with a 301.",
			logic: hostVariants,
		},
		{
			ID: "link-to-redirect", Severity: Notice, Title: "Link to a URL that redirects", Touches: TouchesSources, AcrossPages: true,
			Why:   "The link works, but every visitor and robot needs a second request to get there.",
			Fix:   "Change the links to name the URL that the redirect leads to. Keep the redirect for bookmarks and links from other sites.",
			logic: onRedirect(detour),
		},
		{
			ID: "redirect-temporary", Severity: Notice, Title: "Redirect is marked as temporary", Touches: TouchesSources,
			Why:   "A 302, 303 or 307 tells search engines that the old URL will be back, so they may keep listing it in place of the new one.",
			Fix:   "If the move is for good, use a 301 or 308 and link to the new URL. Leave it if the target changes, as with a seasonal offer or a choice of language.",
			logic: onRedirect(temporary),
		},
	}
}

// redirectsOnSite reports whether a URL of the site redirects.
func redirectsOnSite(row *urlRow) bool {
	return row.Redirect != 0 && row.Kind != page.KindExternal && !row.Flags.Has(page.Guessed)
}

// onRedirect makes the logic of the check for one kind of redirect. Only a URL that something leads to directly is
// at fault, so a chain is reported where it begins.
func onRedirect(kind redirectKind) func(*run) {
	return func(r *run) {
		longChain := r.threshold("redirect-chain")
		onReferred(redirectsOnSite, leadsDirectly, func(r *run, row *urlRow) ruling {
			if r.kindOfRedirect(row, longChain) != kind {
				return ruling{}
			}
			return faulty("%s", r.redirectTrail(row))
		})(r)
	}
}

func redirectBroken(r *run) {
	aimless := map[page.ID]string{}
	r.eachPage(func(d *document) {
		if page.IsRedirect(d.Status) && d.Redirect == 0 {
			aimless[d.ID] = locationFault(d.URL, d.details.Header.Get("Location"))
		}
	})
	var starts []*urlRow
	for _, row := range r.rows[1:] {
		if redirectsOnSite(row) || page.IsRedirect(row.Status) && row.Kind != page.KindExternal {
			r.judge()
			starts = append(starts, row)
		}
	}
	all := r.gatherReferrals(starts, leadsDirectly)
	r.atEnd(func() {
		for _, row := range starts {
			switch where, referred := all.to(row); {
			case !referred, r.endOfRedirects(row) == nil:
			case aimless[r.endOfRedirects(row).ID] != "":
				r.report(row, "%s, and %s%s", r.redirectTrail(row), aimless[r.endOfRedirects(row).ID], where)
			default:
				r.rule(row, r.ruleOnArrival(row), where)
			}
		}
	})
}

// locationFault says why no browser can follow a Location, or is empty. Another scheme, such as an app's, is no fault.
func locationFault(from weburl.URL, location string) string {
	if location == "" {
		return "names no Location to go to"
	}
	if _, _, err := weburl.NewBase(from, nil).Resolve(location); err != nil && !errors.Is(err, weburl.ErrScheme) {
		return fmt.Sprintf("its Location “%.100s” is no valid address", location)
	}
	return ""
}

// redirectLoop reports each loop once, on the URL nearest to the entry page that leads into it.
func redirectLoop(r *run) {
	var endless []*urlRow
	onRow(redirectsOnSite, func(r *run, row *urlRow) {
		if r.endOfRedirects(row) == nil {
			endless = append(endless, row)
		}
	})(r)
	all := r.gatherReferrals(endless, leadsDirectly)
	r.atEnd(func() {
		loops, ways := map[page.ID]page.ID{}, map[page.ID]*urlRow{}
		for _, row := range endless {
			loop := r.loopOf(row, loops)
			if _, referred := all.to(row); referred && (ways[loop] == nil || nearerEntry(row, ways[loop])) {
				ways[loop] = row
			}
		}
		for _, row := range ways {
			where, _ := all.to(row)
			r.report(row, "%s%s", r.redirectTrail(row), where)
		}
	})
}

// metaRefresh passes over a long wait, which ends a session and moves no page.
func metaRefresh(r *run) {
	longest := r.threshold("meta-refresh")
	onHTML(func(r *run, d *document) {
		if refresh := d.facts.Refresh; d.Flags.Has(page.MetaRefresh) && refresh != nil && float64(refresh.Seconds) <= longest {
			how := "meta refresh"
			if refresh.Place == page.Header {
				how = "Refresh header"
			}
			r.report(d.urlRow, "%s to %s after %s", how, refresh.URL, termtext.Count(refresh.Seconds, "second"))
		}
	})(r)
}
