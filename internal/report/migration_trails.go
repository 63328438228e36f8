package report

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// googleHops is how many redirects Google follows.
const googleHops = 10

// frontPage matches what follows the host in the address of a home page, and captures what may be a language.
var frontPage = regexp.MustCompile(`(?i)^/(?:([a-z]{2})(?:[-_][a-z]{2})?(?:/|$))?(?:(?:index|default|home)(?:\.[a-z]{3,5}|/)?)?$`)

// stop is as much of a row as it takes to judge a trail that passes it.
type stop struct {
	url, canonical weburl.URL
	// detail says why it has no status.
	detail       string
	next         page.ID
	flags        page.Flags
	status       int16
	failed, open bool
	// home says that it has the address of a home page, or that the root of a host leads to it.
	home bool
}

// trails follows the listed URLs through their redirects.
type trails struct {
	*analyze.Crawl
	// stops is indexed by ID. listed is sorted by URL.
	stops     []stop
	listed    []page.ID
	longChain float64
}

func readTrails(ctx context.Context, c *analyze.Crawl) (*trails, error) {
	seeds := walk.Seeds(c.Setup, c.Scope, c.Info.Start)
	slices.Sort(seeds)
	t := &trails{Crawl: c, stops: make([]stop, c.URLs+1), longChain: audit.ThresholdOf(c.Setup, "redirect-chain")}
	var homes []page.ID
	err := c.ScanRows(ctx, func(r *store.Row) {
		s := stop{url: r.URL, next: r.Redirect, flags: r.Flags, status: int16(r.Status), failed: r.State == page.Failed}
		if s.open = !requested(r) || analyze.Unverified(r); r.State != page.Fetched {
			s.detail = cmp.Or(r.Detail, string(r.Reason), "the crawl stopped first")
		}
		if r.Flags.Has(page.Canonicalized) {
			s.canonical = r.Canonical
		}
		// /de/ is a home page if it is in German, and /tv/ is none.
		m := frontPage.FindStringSubmatch(r.URL.Target())
		s.home = m != nil && strings.HasPrefix(strings.ToLower(r.Lang), strings.ToLower(m[1]))
		t.stops[r.ID] = s
		if r.URL.Target() == "/" {
			homes = append(homes, r.Final)
		}
		if _, isListed := slices.BinarySearch(seeds, r.URL); isListed && c.Lens.Shows(r.ID) {
			t.listed = append(t.listed, r.ID)
		}
	})
	for _, id := range homes {
		t.stops[id].home = true
	}
	slices.SortFunc(t.listed, func(a, b page.ID) int { return cmp.Compare(t.stops[a].url, t.stops[b].url) })
	return t, err
}

// follow returns a URL and those it leads to, until one comes again or Google would give up.
func (t *trails) follow(id page.ID) (trail []*stop) {
	for ; id != 0 && len(trail) <= googleHops; id = t.stops[id].next {
		again := slices.Contains(trail, &t.stops[id])
		if trail = append(trail, &t.stops[id]); again {
			break
		}
	}
	return trail
}

// judge returns the worst outcome of a trail, and what there is to say of its end.
func (t *trails) judge(trail []*stop) (outcome, string) {
	end, hops := trail[len(trail)-1], trail[:len(trail)-1]
	answer := "answers " + strconv.Itoa(int(end.status))
	barred := slices.IndexFunc(trail, func(s *stop) bool { return s.flags.Has(page.Disallowed) })
	switch {
	case slices.Contains(hops, end):
		return lostURL, "is a loop"
	case end.next != 0:
		return lostURL, fmt.Sprintf("redirects again, and Google gives up after %d", googleHops)
	case end.open && barred < 0:
		return uncheckedURL, "was not checked (" + cmp.Or(end.detail, answer) + ")"
	case end.open:
	case end.failed:
		return lostURL, "gives no usable answer (" + end.detail + ")"
	case end.status == http.StatusGone && len(hops) == 0:
		return removedURL, answer
	case page.IsRedirect(int(end.status)):
		return lostURL, answer + " without a usable Location"
	case end.status >= http.StatusMultipleChoices:
		return lostURL, answer
	case sendsHome(trail[0].url, end):
		return sentHome, "is the home page"
	}
	switch {
	case barred == len(hops):
		return notIndexable, "is disallowed by " + t.Policies.For(end.url).Disallows(end.url)
	case barred >= 0:
		u := trail[barred].url
		return notIndexable, fmt.Sprintf("search engines do not reach: %s is disallowed by %s", u, t.Policies.For(u).Disallows(u))
	case end.flags.Has(page.Noindex) && !t.Setup.Ignore.Noindex:
		return notIndexable, "has a noindex"
	case end.canonical != "" && !t.Setup.Ignore.Canonical:
		return notIndexable, "has a canonical to " + string(end.canonical)
	case len(hops) == 0:
		return unchangedURL, answer
	case slices.ContainsFunc(hops, (*stop).temporary):
		return movedForNow, ""
	case float64(len(hops)) >= t.longChain:
		return movedInSteps, ""
	case slices.ContainsFunc(hops, func(s *stop) bool { return !page.IsRedirect(int(s.status)) }):
		return movedByPage, ""
	default:
		return movedURL, ""
	}
}

// sendsHome spares what was a home page itself, what kept its path, and /blog/ that became blog.example.com.
func sendsHome(old weburl.URL, end *stop) bool {
	label, _, _ := strings.Cut(end.url.Hostname(), ".")
	path := strings.Trim(old.Path(), "/")
	samePlace := old.Query() == end.url.Query() && (path == strings.Trim(end.url.Path(), "/") || path == label)
	return end.home && !frontPage.MatchString(old.Target()) && !samePlace
}

func (s *stop) temporary() bool {
	return page.IsRedirect(int(s.status)) && s.status != http.StatusMovedPermanently && s.status != http.StatusPermanentRedirect
}

// how names the way in which a stop sends its visitors on.
func (s *stop) how() string {
	switch {
	case s.flags.Has(page.ScriptRedirect):
		return "script"
	case page.IsRedirect(int(s.status)):
		return strconv.Itoa(int(s.status))
	default:
		return "refresh"
	}
}

func (t *trails) describe(id page.ID, name string) OldURL {
	trail := t.follow(id)
	var steps []string
	for i, s := range trail[1:] {
		steps = append(steps, trail[i].how()+" to "+string(s.url))
	}
	if _, remark := t.judge(trail); remark != "" {
		if len(steps) > 0 {
			remark = "which " + remark
		}
		steps = append(steps, remark)
	}
	u := OldURL{URL: trail[0].url, Outcome: name, Hops: len(trail) - 1, Evidence: strings.Join(steps, ", ")}
	if end := trail[u.Hops]; end.next == 0 {
		if u.Final = &end.url; end.status != 0 {
			u.FinalStatus = new(int(end.status))
		}
	}
	return u
}
