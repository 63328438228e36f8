package search

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/search/words"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// chosen is a page to index. There may be a million, so it holds only what orders and weighs them.
type chosen struct {
	id    page.ID
	score float32
	url   weburl.URL
}

// selection is the pages of a crawl that a search engine would index.
type selection struct {
	// pages are by document number. numbers holds those numbers plus one by ID, and 0 for other URLs.
	pages   []chosen
	numbers []uint32
	// standsFor holds, by ID, the URL that another redirects to, names as its canonical or repeats.
	standsFor []page.ID
	groups    []Group
	languages []string
	// usual is the language of pages that name none.
	usual words.Language
	// h1s counts the pages by the hash of their first h1.
	h1s map[uint64]uint32
	// meanWords is the mean length of the main texts.
	meanWords float64
}

// belongs reports whether a page is searched: its content counts, and it passes the output filter.
func belongs(c *analyze.Crawl, r *store.Row) bool {
	return c.IsContent(r) && c.Lens.Shows(r.ID) && !analyze.Injected(r)
}

func choose(ctx context.Context, c *analyze.Crawl) (*selection, error) {
	s := &selection{standsFor: []page.ID{0}, h1s: map[uint64]uint32{}}
	canonicals, twins, languages := map[page.ID]weburl.URL{}, map[uint64]int{}, map[words.Language]int{}
	// The crawl's own EachRow would keep the rows.
	err := c.File.EachRow(ctx, func(r *store.Row) {
		s.standsFor = append(s.standsFor, r.Redirect)
		if !belongs(c, r) {
			if r.Redirect == 0 && r.Flags.Has(page.Canonicalized) {
				canonicals[r.ID] = r.Canonical
			}
			return
		}
		p, key := chosen{r.ID, float32(max(r.Score, 0)), r.URL}, twinKey(r)
		if at, repeated := twins[key]; repeated {
			kept := &s.pages[at]
			if cmp.Or(cmp.Compare(kept.score, p.score), cmp.Compare(len(p.url), len(kept.url)), cmp.Compare(p.url, kept.url)) < 0 {
				*kept, p = p, *kept
			}
			s.standsFor[p.id] = kept.id
			return
		}
		twins[key], s.pages = len(s.pages), append(s.pages, p)
		s.h1s[xxh3.HashString(r.H1)]++
		if s.meanWords += float64(r.Words); r.Lang != "" {
			languages[words.LanguageOf(r.Lang)]++
		}
	})
	if err != nil {
		return nil, err
	}
	for id, canonical := range canonicals {
		if s.standsFor[id], err = c.File.Find(ctx, canonical); err != nil {
			return nil, err
		}
	}
	s.meanWords = max(1, s.meanWords/float64(max(1, len(s.pages))))
	s.number(c.Lens)
	s.noteLanguages(languages)
	return s, nil
}

// twinKey is the same for the addresses of one page that no canonical ties together: the same title and text with
// another scheme, "www.", last slash, index file or query. A page that --ignore canonical let in has no twin.
func twinKey(r *store.Row) uint64 {
	if r.Flags.Has(page.Canonicalized) || r.Words == 0 {
		return xxh3.HashString(string(r.URL))
	}
	path := r.URL.Path()
	if slash := strings.LastIndexByte(path, '/'); strings.HasPrefix(path[slash+1:], "index.") {
		path = path[:slash+1]
	}
	return xxh3.HashString(strings.Join([]string{
		strings.TrimPrefix(r.URL.Host(), "www."), strings.TrimSuffix(path, "/"), r.Title, strconv.FormatUint(r.TextHash, 16),
	}, "\n"))
}

// number orders the pages by group and URL, so that a group is a range of numbers and the order of the crawl
// leaves no trace.
func (s *selection) number(lens *store.Lens) {
	slices.SortFunc(s.pages, func(a, b chosen) int {
		return cmp.Or(cmp.Compare(lens.Group(a.id), lens.Group(b.id)), cmp.Compare(a.url, b.url))
	})
	s.numbers = make([]uint32, len(s.standsFor))
	for number, p := range s.pages {
		s.numbers[p.id] = uint32(number + 1)
		name := lens.Group(p.id)
		if name == "" {
			continue
		}
		if len(s.groups) == 0 || s.groups[len(s.groups)-1].Name != name {
			s.groups = append(s.groups, Group{Name: name, First: number})
		}
		s.groups[len(s.groups)-1].Count++
	}
}

// noteLanguages takes a site that names no language for English, whose stemmer does other languages little harm.
func (s *selection) noteLanguages(pages map[words.Language]int) {
	if len(pages) == 0 {
		pages["en"] = 1
	}
	order := slices.SortedFunc(maps.Keys(pages), func(a, b words.Language) int {
		return cmp.Or(cmp.Compare(pages[b], pages[a]), cmp.Compare(a, b))
	})
	s.usual = order[0]
	for _, language := range order {
		if language != "" {
			s.languages = append(s.languages, string(language))
		}
	}
}

// maxDetours ends a loop of redirects and canonicals. Browsers give up on a longer chain too.
const maxDetours = 20

// documentAt returns the number of the document that a link to a URL ends at.
func (s *selection) documentAt(id page.ID) (uint32, bool) {
	for range maxDetours + 1 {
		if int(id) >= len(s.numbers) || id == 0 {
			break
		}
		if s.numbers[id] != 0 {
			return s.numbers[id] - 1, true
		}
		id = s.standsFor[id]
	}
	return 0, false
}
