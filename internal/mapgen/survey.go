package mapgen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/sitemap"
	"github.com/crawlgauge/crawlgauge/internal/sitemap/write"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// entry is a listed page. There may be a million, so what many have in common is shared.
type entry struct {
	crawled, public weburl.URL
	*verdict
	*extras
	id page.ID
	// score is the link score in tenths, or -1 for none.
	score int16
	html  bool
}

// verdict is a page's kind, the evidence for it, and the frequency that follows.
type verdict struct {
	kind      Kind
	why       string
	frequency frequency
}

// extras are what only some forms and options write.
type extras struct {
	title, description string
	images             []page.ID
	alternates         []alternate
}

// survey holds what is needed of a crawl, which is a few hundred bytes a page.
type survey struct {
	*Options
	crawl  *analyze.Crawl
	result *Generated
	public func(weburl.URL) weburl.URL
	// entries are by public URL, and so by origin. targets is indexed by ID.
	entries  []entry
	targets  []target
	webPages int
	// locs says of each address, by its hash, whether it is listed (true) or failed (false).
	locs      map[uint64]bool
	leftOut   map[Reason]*LeftOut
	history   history
	codes     []string
	codeIndex map[string]uint32
}

func locKey(u weburl.URL) uint64 { return xxh3.HashString(write.Loc(u)) }

// choose fills the entries.
func (s *survey) choose(ctx context.Context) error {
	s.targets, s.entries = make([]target, 1, s.crawl.URLs+1), make([]entry, 0, s.crawl.Info.Pages)
	err := s.crawl.File.ScanRows(ctx, func(r *store.Row) {
		if s.targets = append(s.targets, target{}); s.Images && !r.HTML && usableImage(s.crawl, r) {
			s.targets[r.ID].image = r.URL
		}
		if r.Kind != page.KindPage {
			return
		}
		reason, public := exclusion(s.crawl, r), s.public(r.URL)
		switch {
		case reason == Failed:
			s.locs[locKey(public)] = false
		case reason == "" && len(write.Loc(public)) > sitemap.MaxLocLength:
			reason = TooLong
		}
		if reason != "" {
			s.leaveOut(reason, r.URL)
			return
		}
		e := entry{crawled: r.URL, public: public, id: r.ID, score: -1, html: r.HTML}
		if r.Score >= 0 {
			e.score = int16(tenths(r.Score))
		}
		s.entries = append(s.entries, e)
	})
	slices.SortFunc(s.entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.public, b.public), cmp.Compare(a.crawled, b.crawled))
	})
	s.dropRepeats()
	for i, e := range s.entries {
		if s.targets[e.id].listed = uint32(i + 1); e.html {
			s.webPages++
		}
	}
	return err
}

// dropRepeats keeps one of the URLs that are written alike, and of a page that answers on both http and
// https the one with the site's scheme.
func (s *survey) dropRepeats() {
	scheme, repeated := s.public(s.crawl.Info.Entry).Scheme(), map[page.ID]bool{}
	for _, ownScheme := range []bool{true, false} {
		for _, e := range s.entries {
			if (e.public.Scheme() == scheme) != ownScheme {
				continue
			}
			if key := locKey(e.public); s.locs[key] || !ownScheme && s.locs[locKey(e.public.WithOrigin(scheme, e.public.Host()))] {
				repeated[e.id] = true
				s.leaveOut(Repeated, e.crawled)
			} else {
				s.locs[key] = true
			}
		}
	}
	s.entries = slices.DeleteFunc(s.entries, func(e entry) bool { return repeated[e.id] })
}

// leaveOut counts a page. The examples are the first by URL, so that they do not depend on the order of the crawl.
func (s *survey) leaveOut(reason Reason, u weburl.URL) {
	const examples = 3
	l := s.leftOut[reason]
	if l == nil {
		l = &LeftOut{Reason: reason, Meaning: reason.meaning()}
		s.leftOut[reason] = l
	}
	at, _ := slices.BinarySearch(l.Examples, u)
	l.Count, l.Examples = l.Count+1, slices.Insert(l.Examples, at, u)
	l.Examples = l.Examples[:min(len(l.Examples), examples)]
}

// describe reads each page's details once, for its dates, kind, images and alternates.
func (s *survey) describe(ctx context.Context, earlier history) (err error) {
	below := map[uint64]uint32{}
	for _, e := range s.entries {
		if e.crawled.Query() == "" {
			path := folderOf(e.crawled)
			below[xxh3.HashString(path[:strings.LastIndexByte(path, '/')])]++
		}
	}
	kinds, info := newClassifier(s.crawl.Info.Started), s.crawl.Info
	var links []page.Link
	verdicts, none := map[verdict]*verdict{}, &extras{}
	s.history, err = observe(ctx, s.crawl, earlier, s.Now(), func(p *store.Packed, d *store.Details) (err error) {
		if s.targets[p.ID].listed == 0 {
			return nil
		}
		e, facts := &s.entries[s.targets[p.ID].listed-1], &d.Facts
		if !e.html {
			facts = nil
		}
		v := verdict{kind: Start, why: byURL}
		if e.crawled != info.Entry || info.Start.Target() != "/" {
			v.kind, v.why = kinds.classify(e.crawled, facts, int(below[xxh3.HashString(folderOf(e.crawled))]))
		}
		if v.frequency, _ = v.kind.habits(); v.kind == Start {
			v.frequency = startFrequency(&d.Facts, info.Started)
		}
		if verdicts[v] == nil {
			verdicts[v] = new(v)
		}
		if e.verdict, e.extras = verdicts[v], none; s.Images || s.Hreflang {
			links, err = p.Links(links[:0])
		}
		s.noteExtras(e, &d.Facts, links)
		return err
	})
	if err == nil && slices.ContainsFunc(s.entries, func(e entry) bool { return e.verdict == nil }) {
		return fmt.Errorf("%s %w", s.crawl.File.Path(), store.ErrDamaged)
	}
	return err
}

// noteExtras keeps what the form and the options have room for.
func (s *survey) noteExtras(e *entry, facts *page.Facts, links []page.Link) {
	if s.Format == write.HTML || s.Format == write.ROR {
		e.extras = &extras{}
		if e.title, _ = facts.Title(); s.Format == write.ROR {
			e.description, _ = facts.Description()
		}
	} else if s.Images || s.Hreflang {
		e.extras = &extras{}
	}
	if s.Images {
		s.noteImages(e, links)
	}
	if s.Hreflang {
		s.noteAlternates(e, facts, links)
	}
}

// folderOf returns the folder that a page stands for: /a for /a/, /a/index.php and /a.html.
func folderOf(u weburl.URL) string {
	path := u.Path()
	if dot := strings.LastIndexByte(path, '.'); dot > strings.LastIndexByte(path, '/') {
		path = strings.TrimSuffix(path[:dot], "/index")
	}
	return u.Origin() + strings.TrimSuffix(path, "/")
}
