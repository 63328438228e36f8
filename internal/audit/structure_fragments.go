package audit

import (
	"bytes"
	"net/url"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// fragmentIndex matches the fragments of links with the ids of their targets, in one pass and by hashes alone.
// A collision can only hide a finding. Its slices are indexed by ID.
type fragmentIndex struct {
	*site
	targets []fragmentTarget
	// waiting holds the links to pages that are yet to be read.
	waiting map[page.ID][]fragmentLink
	misses  []fragmentLink
	faults  []fragmentFault
}

type fragmentTarget struct {
	// ids is sorted, and complete once the page has been read.
	ids  []uint32
	read bool
	// open says that its ids are in the file, and scripted that it runs scripts, which may add more.
	open, scripted, shell bool
	// wanted says that a link names a section of it, and found that one in some main text names one that exists.
	wanted, found bool
}

// fragmentLink is link number index of a source.
type fragmentLink struct {
	source, target page.ID
	hash, index    uint32
	inMain         bool
}

func newFragmentIndex(s *site) *fragmentIndex {
	x := &fragmentIndex{site: s, targets: make([]fragmentTarget, len(s.rows)), waiting: map[page.ID][]fragmentLink{}}
	for _, row := range s.rows[1:] {
		x.targets[row.ID].open = row.HTML && !row.Flags.Has(page.MetaRefresh|page.Truncated)
	}
	return x
}

func (x *fragmentIndex) see(d *document) {
	if t := &x.targets[d.ID]; t.open {
		t.ids, t.read, t.scripted, t.shell = hashIDs(d.ids), true, d.facts.Scripts > 0, d.shell
		for _, l := range x.waiting[d.ID] {
			x.match(l)
		}
		delete(x.waiting, d.ID)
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
		case !x.targets[l.Target].read:
			x.waiting[l.Target] = append(x.waiting[l.Target], link)
		case l.Target != d.ID || d.facts.Scripts == 0 || !isScriptHook(name):
			x.match(link)
		}
	}
}

func (x *fragmentIndex) match(l fragmentLink) {
	t := &x.targets[l.target]
	t.wanted = true
	if _, exists := slices.BinarySearch(t.ids, l.hash); !exists {
		x.misses = append(x.misses, l)
	} else if l.inMain {
		t.found = true
	}
}

func hashIDs(ids []byte) []uint32 {
	hashes := make([]uint32, 0, bytes.Count(ids, []byte("\n")))
	for line := range bytes.Lines(ids) {
		id := line[:len(line)-1]
		hashes = append(hashes, uint32(xxh3.Hash(id)))
		// Markdown renderers add this prefix, and a script that finds the id without it.
		if bare, found := bytes.CutPrefix(id, []byte("user-content-")); found {
			hashes = append(hashes, uint32(xxh3.Hash(bare)))
		}
		if bytes.IndexByte(id, '%') >= 0 {
			hashes = append(hashes, uint32(xxh3.HashString(unescapeFragment(string(id)))))
		}
	}
	slices.Sort(hashes)
	return hashes
}

// sectionNamed returns the id that a fragment asks for, or "" if it needs none: the top of the page, a text to
// highlight, or a route or settings for a script.
func sectionNamed(fragment string) string {
	if strings.IndexByte(fragment, '~') >= 0 {
		fragment, _, _ = strings.Cut(fragment, ":~:")
	}
	if fragment == "" || fragment[0] == '!' || fragment[0] == '/' || fragment[0] == '?' || strings.IndexByte(fragment, '=') >= 0 ||
		len(fragment) == len("top") && strings.EqualFold(fragment, "top") {
		return ""
	}
	if strings.IndexByte(fragment, '%') < 0 {
		return fragment
	}
	name := unescapeFragment(fragment)
	if strings.Contains(name, "=") { // escaped settings, as page builders write them
		return ""
	}
	return name
}

func unescapeFragment(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// isScriptHook reports whether a link to its own page is likely to be a button that a script handles.
func isScriptHook(name string) bool {
	switch name {
	case "0", "_", "#", "none", "null", "void", "nogo", "link", "javascript", "javascript:;", "javascript:void(0)", "search", "menu",
		"nav", "cart", "login", "next", "prev", "previous", "back", "print", "share", "more":
		return true
	}
	first, _, _ := strings.Cut(name, "-")
	switch first {
	case "open", "close", "toggle", "show", "hide", "modal", "popup", "cookie", "cookies", "consent", "js":
		return true
	}
	return false
}
