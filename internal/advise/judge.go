package advise

import (
	"cmp"
	"context"
	"hash/maphash"
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// judge gathers the evidence on a site's parameters and directories.
type judge struct {
	*Site
	crawl *analyze.Crawl
	// asked is the baseline of the question. groups has one for each set of rules that the advice may change.
	asked  *Baseline
	groups []*group
	// actions knows them even if the crawl was told to request them.
	actions *scope.Scope
	seed    maphash.Seed
	// marks and headings are indexed by ID.
	marks    []mark
	headings []uint64
	subjects map[string]*subject
	// kinds remembers what the pages without parameters are, by path.
	kinds     map[string]pageKind
	wordPress bool
}

type mark uint16

const (
	readable      mark = 1 << iota // a web page that answered 200
	canonicalized                  // its canonical is another URL
	isAction
	excluded   // by a setting of the crawl
	unread     // by a setting or a limit, but not for being a trap
	inTemplate // nearly every page links to it
	isOpen     // to some group, today
	isCopy     // of a page with a shorter path; products that scripts draw look so too
	isResults  // of a search
	// redundant is set only on positive evidence that a page has no content of its own.
	redundant
)

func (j *judge) is(id uint32, m mark) bool { return j.marks[id]&m != 0 }

// here reports whether a URL is under the file being advised on.
func (j *judge) here(id uint32) bool { return j.asked.replaced[j.nodes[id].origin] }

// valued reports whether losing a page would be a loss.
func (j *judge) valued(id uint32) bool {
	n := j.nodes[id]
	if n.has(inSitemap|isPage) && (n.has(indexable) || !n.has(requested) || j.is(id, readable)) {
		return true
	}
	return n.has(indexable) && !j.is(id, redundant)
}

func newJudge(ctx context.Context, c *analyze.Crawl, asked *Baseline) (*judge, error) {
	s := *c.Setup
	s.Ignore.Actions, s.UnderStart, s.Exclude, s.ExcludeParams, s.Include, s.List = false, false, nil, nil, nil, nil
	j := &judge{
		Site: asked.site, crawl: c, asked: asked, actions: scope.New(&s, c.Info.Entry), seed: maphash.MakeSeed(),
		subjects: map[string]*subject{}, kinds: map[string]pageKind{},
	}
	j.marks, j.headings = make([]mark, len(j.urls)), make([]uint64, len(j.urls))
	shortest := map[uint64]uint32{}
	err := c.EachRow(ctx, func(r *store.Row) {
		if j.markRow(r); r.TextHash == 0 || !j.nodes[r.ID].has(indexable) {
			return
		}
		// Of the pages with the same title and text, the shortest URL is the original.
		key, id := r.TextHash^maphash.String(j.seed, r.Title), uint32(r.ID)
		first, seen := shortest[key]
		if seen && byLength(j.urls[first], r.URL) < 0 {
			first, id = id, first
		}
		if shortest[key] = id; seen && j.urls[first].Path() != j.urls[id].Path() && j.urls[first].Query() == "" {
			j.marks[first] |= isCopy
		}
	})
	j.markTemplate()
	return j, err
}

func byLength(a, b weburl.URL) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

func (j *judge) markRow(r *store.Row) {
	set := func(m mark, on bool) {
		if on {
			j.marks[r.ID] |= m
		}
	}
	barred := slices.Contains([]page.Reason{page.ExcludedURL, page.ExcludedParam, page.OutsideStart, page.NotAnalyzed, page.NotListed}, r.Reason)
	set(readable, r.HTML && r.Status == http.StatusOK && r.Redirect == 0)
	set(canonicalized, r.Flags.Has(page.Canonicalized))
	set(isAction, r.Reason == page.IsAction || r.Kind == page.KindPage && (j.setup.Ignore.Actions || r.State != page.Fetched) && j.acts(r.URL))
	set(excluded, barred)
	set(unread, barred || r.Reason == page.BeyondLevel || r.State == page.Pending || r.State == page.Failed ||
		r.Status == http.StatusTooManyRequests || r.Status >= http.StatusInternalServerError)
	j.headings[r.ID] = maphash.String(j.seed, gist(cmp.Or(r.H1, r.Title)))
	j.wordPress = j.wordPress || r.Kind == page.KindResource && strings.Contains(r.URL.Path(), "/wp-content/")
}

func (j *judge) acts(u weburl.URL) bool { return j.actions.Page(u).Reason == page.IsAction }

// markTemplate finds the menus of sites whose markup does not tell them from the content.
func (j *judge) markTemplate() {
	const fewestPages = 8
	pages, linking := 0, make([]int32, len(j.urls))
	var targets []uint32
	for _, id := range j.own {
		if j.is(id, readable) && j.urls[id].Query() == "" {
			pages++
			targets = j.links.Of(id, targets)
			for _, target := range targets {
				linking[target]++
			}
		}
	}
	for id, n := range linking {
		if pages >= fewestPages && 5*int(n) >= 4*pages {
			j.marks[id] |= inTemplate
		}
	}
}

// find returns the ID of one of the site's URLs, or 0.
func (j *judge) find(u weburl.URL) uint32 {
	at, found := slices.BinarySearchFunc(j.own, u, func(id uint32, u weburl.URL) int { return cmp.Compare(j.urls[id], u) })
	if !found {
		return 0
	}
	return j.own[at]
}

// study reads the crawl's evidence into subjects.
func (j *judge) study(ctx context.Context) error {
	if err := j.studyDirectories(ctx); err != nil {
		return err
	}
	var f *family
	for _, id := range j.own {
		u := j.urls[id]
		if u.Query() == "" || !j.here(id) || j.is(id, isAction) {
			continue
		}
		// URL order keeps the queries of one path together.
		if bare := weburl.URL(u.Origin() + u.Path()); f == nil || f.url != bare {
			if err := j.studyFamily(ctx, f); err != nil {
				return err
			}
			f = &family{url: bare, bare: j.find(bare)}
		}
		f.members = append(f.members, member{id, pairsOf(u)})
	}
	return j.studyFamily(ctx, f)
}
