package audit

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// fragmentIndex matches the fragments of links with the ids of their targets, by hashes alone. A collision can
// only hide a finding.
type fragmentIndex struct {
	*run
	// targets and idSpots are indexed by ID.
	targets []fragmentTarget
	idSpots []spot
	ids     *spool
	// waiting holds, for each span of IDs, the links to those from other pages and the misses of their own. The ids
	// of one span are in memory at a time.
	waiting []*spool
	span    page.ID
	// templates holds, by hash, the pages that lack a section of their own.
	templates map[uint32]referral
}

type fragmentTarget struct {
	// open says that its ids are in the file, and scripted that it runs scripts, which may add more.
	open, read, scripted, shell bool
	// wanted says that a link names a section of it, and found that one in some main text names one that exists.
	wanted, found bool
}

// fragmentLink is link number index of a source.
type fragmentLink struct {
	source, target page.ID
	hash, index    uint32
	inMain         bool
}

func judgeFragments(r *run) {
	const spoolBytesPerPage = 16
	span := max(r.scratch.limit/spoolBytesPerPage, 2)
	x := &fragmentIndex{
		run: r, targets: make([]fragmentTarget, len(r.rows)), idSpots: make([]spot, len(r.rows)), ids: r.scratch.spool(),
		waiting: make([]*spool, len(r.rows)/span+1), span: page.ID(span), templates: map[uint32]referral{},
	}
	for i := range x.waiting {
		x.waiting[i] = r.scratch.spool()
		x.waiting[i].limit /= 16 // They are many, and read in order.
	}
	for _, row := range r.rows[1:] {
		x.targets[row.ID].open = row.HTML && !row.Flags.Has(page.MetaRefresh|page.Truncated)
	}
	r.eachPage(x.see)
	r.readAtEnd(x.finish)
}

func (x *fragmentIndex) see(d *document) {
	if t := &x.targets[d.ID]; t.open {
		if t.read, t.scripted, t.shell = true, d.facts.Scripts > 0, d.shell; len(d.ids) > 0 {
			ids := x.ids.start()
			for _, hash := range d.ids {
				ids = ids.number(hash)
			}
			x.idSpots[d.ID] = x.ids.add(ids)
		}
	}
	for i := 0; d.content && i < len(d.links); i++ {
		l := &d.links[i]
		if l.Fragment == "" || l.Type != page.LinkA || !x.targets[l.Target].open {
			continue
		}
		name := sectionNamed(l.Fragment)
		if name == "" {
			continue
		}
		link := fragmentLink{d.ID, l.Target, uint32(xxh3.HashString(name)), uint32(i), l.Position == page.InMain}
		switch {
		case l.Target != d.ID:
			x.putOff(link)
		case d.facts.Scripts > 0 && isScriptHook(name):
		case !x.match(link, d.ids):
			x.templates[link.hash] = x.noteFault(x.templates[link.hash], d.urlRow, nil)
			x.putOff(link)
		}
	}
}

func (x *fragmentIndex) putOff(l fragmentLink) {
	waiting, place := x.waiting[l.target/x.span], l.index<<1
	if l.inMain {
		place++
	}
	waiting.add(waiting.start().number(uint32(l.source)).number(uint32(l.target)).number(l.hash).number(place))
}

func (n note) fragmentLink() fragmentLink {
	l := fragmentLink{source: page.ID(n.number()), target: page.ID(n.number()), hash: n.number()}
	place := n.number()
	l.index, l.inMain = place>>1, place&1 == 1
	return l
}

func (n note) hashes() []uint32 {
	hashes := make([]uint32, len(n)/4)
	for i := range hashes {
		hashes[i] = n.number()
	}
	return hashes
}

// match reports whether a link names one of its target's ids.
func (x *fragmentIndex) match(l fragmentLink, ids []uint32) bool {
	t := &x.targets[l.target]
	if !t.wanted {
		t.wanted = true
		x.judge()
	}
	_, exists := slices.BinarySearch(ids, l.hash)
	t.found = t.found || exists && l.inMain
	return exists
}

// misses returns those of some waiting links that name no id. A template's is kept only on its most prominent page.
func (x *fragmentIndex) misses(waiting *spool) (misses []fragmentLink) {
	var loaded [][]uint32
	for _, n := range waiting.all() {
		l := n.fragmentLink()
		if loaded == nil {
			loaded = make([][]uint32, min(len(x.rows), int(x.span)))
		}
		switch ids := &loaded[l.target%x.span]; {
		case l.source == l.target:
			if t := x.templates[l.hash]; t.sources < templatePages || t.source == l.source {
				misses = append(misses, l)
			}
		case x.targets[l.target].read:
			if *ids == nil {
				*ids = x.ids.read(x.idSpots[l.target]).hashes()
			}
			if !x.match(l, *ids) {
				misses = append(misses, l)
			}
		}
	}
	return misses
}
