package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// onListed makes the logic of a check on each URL that a sitemap lists. Those that unknown picks out are noted
// once for each file, since a short crawl of a large site leaves nearly all of them unrequested.
func onListed(judge func(*run, *urlRow) ruling, unknown func(*urlRow) bool) func(*run) {
	return func(r *run) {
		if !r.needsSitemaps() {
			return
		}
		r.noteUnread()
		x, untried := &r.sitemaps, map[int32]*rowTally{}
		for _, row := range x.listed {
			if unknown != nil && unknown(row) {
				tallyRow(untried, x.first[row.ID].file, row)
				continue
			}
			r.judge()
			if as := judge(r, row); as.text != "" {
				r.rule(row, as, r.listedIn(row))
			}
		}
		for i, file := range x.files {
			if rows := untried[int32(file.ID)]; rows != nil {
				r.uncheckedURL(file.URL, "%s lists %s without a known answer, such as %s, which %s",
					file.URL, termtext.Count(rows.count, "URL"), rows.first.URL, answerOf(rows.first))
			} else if foreign := x.tallies[i].foreign; foreign > 0 {
				r.uncheckedURL(file.URL, "%s lists %s on another site; --also-host or --map-host brings that in", file.URL, termtext.Count(foreign, "URL"))
			}
		}
	}
}

// answerUnknown leaves a URL that robots.txt disallows to sitemap-url-blocked.
func answerUnknown(row *urlRow) bool {
	return !requested(row) && !row.Flags.Has(page.Disallowed) || row.unverified
}

func ruleOnListedAnswer(r *run, row *urlRow) ruling {
	if as := r.ruleOnArrival(row); !as.unknown {
		return as
	}
	return ruling{}
}

func ruleOnListedRedirect(r *run, row *urlRow) ruling {
	if row.Redirect == 0 || ruleOnListedAnswer(r, row).text != "" {
		return ruling{}
	}
	return faulty("%s", r.redirectTrail(row))
}

func ruleOnListedIndexing(r *run, row *urlRow) ruling {
	switch {
	case !servesPage(row), row.Flags.Has(page.Disallowed):
		return ruling{}
	case r.heedsNoindex(row):
		return faulty("says noindex")
	case row.Flags.Has(page.Canonicalized) && !r.Setup.Ignore.Canonical:
		return faulty("its canonical is %s", row.Canonical)
	default:
		return ruling{}
	}
}

func ruleOnListedRobots(r *run, row *urlRow) ruling {
	if !row.Flags.Has(page.Disallowed) || r.closedOff(row.URL) {
		return ruling{}
	}
	return faulty("disallowed by %s", r.disallowingLine(row))
}

func ruleOnRepeats(r *run, row *urlRow) ruling {
	second, repeated := r.sitemaps.again[row.ID]
	if !repeated {
		return ruling{}
	}
	return faulty("repeated in %s%s", r.sitemaps.place(second.sitemapLine), andOthers(int(second.more)))
}

// notInSitemap leaves a site without a sitemap to sitemap-missing. It spares what sitemaps leave out by custom:
// the later pages of a list, parameter variants, and a page for which a redirect or a copy is listed.
func notInSitemap(r *run) {
	if !r.needsSitemaps() || !r.needsCompleteCrawl() {
		return
	}
	x := &r.sitemaps
	if at := slices.IndexFunc(x.files, func(f store.Sitemap) bool { return !f.Whole() }); at >= 0 {
		r.skip(fmt.Sprintf("%s %s", x.files[at].URL, whyUnreadSitemap(&x.files[at])))
	}
	if r.result.Skipped != "" || len(x.listed) == 0 {
		return
	}
	onSurvey(func(r *run, s *survey) {
		origins, forms, covered := r.listedOrigins(), map[uint64]bool{}, make([]bool, len(r.rows))
		for _, row := range x.listed {
			covered[s.inlinks.standsFor[row.ID]], forms[keyOf(parameterForm(row.URL))] = true, true
		}
		for id, listed := range r.speltLike(func(row *urlRow) bool { return row.Flags.Has(page.InSitemap) }) {
			covered[id] = covered[id] || listed
		}
		for _, set := range s.copies {
			if slices.ContainsFunc(set, func(row *urlRow) bool { return covered[row.ID] }) {
				for _, row := range set {
					covered[row.ID] = covered[row.ID] || s.saysEnough(row)
				}
			}
		}
		evidence := x.noneLists()
		onContentRow(func(r *run, row *urlRow) {
			if covered[row.ID] || !row.Indexable || s.kin.paged[row.ID] || row.Flags.Has(page.Guessed) || !origins[row.URL.Origin()] {
				return
			}
			if form := parameterForm(row.URL); form == "" || forms[keyOf(form)] {
				r.reportLinked(row, "%s", evidence)
			}
		})(r)
	})(r)
}

// parameterForm is the same for URLs that differ only in their parameters' values, and empty without parameters.
func parameterForm(u weburl.URL) string {
	if u.Query() == "" {
		return ""
	}
	var names []string
	for name := range u.Params() {
		names = append(names, name)
	}
	slices.Sort(names)
	return u.Path() + "?" + strings.Join(names, "&")
}

// noneLists is the evidence that a URL is missing.
func (x *sitemapIndex) noneLists() string {
	read := slices.DeleteFunc(slices.Clone(x.files), func(f store.Sitemap) bool { return f.State != store.SitemapRead })
	if len(read) == 1 {
		return "not listed in " + string(read[0].URL)
	}
	return fmt.Sprintf("not listed in %s or the %s", read[0].URL, termtext.Count(len(read)-1, "other sitemap"))
}
