package demosite

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// findings is a set of "check path".
type findings map[string]bool

func (f findings) note(check, path string, found bool) {
	if found {
		f[check+" "+path] = true
	}
}

// judge finds what is wrong with a crawled shop. Where the audit's own measure differs in detail (pixel widths, main
// text, MinHash), the limit here is the stricter one, so that ordinary pages pass with room to spare.
func judge(v *visit) findings {
	f := findings{}
	for path := range v.skipped {
		f.note("blocked-by-robots", path, v.blocked(path))
	}
	for path := range v.inlinks {
		f.response(v, path)
	}
	indexable := v.indexable()
	for _, path := range v.sitemap {
		f.note("sitemap-url-nonindexable", path, indexable[path] == nil)
		f.note("orphan", path, v.replies[path].level < 0)
	}
	for path, r := range v.replies {
		if r.isPage {
			f.anyPage(v, path, r)
		}
	}
	for path, r := range indexable {
		f.content(path, r)
		f.note("not-in-sitemap", path, !slices.Contains(v.sitemap, path))
		f.note("single-inlink", path, len(v.inlinks[path]) == 1)
	}
	f.duplicates(indexable)
	return f
}

func (f findings) response(v *visit, path string) {
	r := v.replies[path]
	f.note("status-4xx", path, r.status/100 == 4)
	f.note("status-5xx", path, r.status/100 == 5)
	hops := 0
	for ; r.location != "" && hops < 10; hops++ {
		r = v.replies[r.location]
	}
	f.note("redirect-loop", path, hops == 10)
	f.note("redirect-chain", path, hops > 1 && r.status == http.StatusOK)
	f.note("link-to-redirect", path, hops == 1)
	f.note("redirect-broken", path, hops > 0 && r.status >= 400)
}

func (f findings) anyPage(v *visit, path string, r *reply) {
	f.note("noindex", path, r.noindex)
	f.note("level-deep", path, r.level > 4)
	f.note("response-slow", path, r.delay > 800*time.Millisecond)
	f.note("url-long", path, len(v.server.URL+path) > 115)
	f.note("canonical-missing", path, len(r.canonicals) != 1)
	f.note("canonical-relative", path, r.relative)
	for _, target := range r.canonicals {
		f.note("canonical-broken", path, v.replies[target].status >= 400)
		f.note("canonical-to-redirect", path, v.replies[target].location != "")
	}
	for _, target := range r.resources {
		f.note("resource-broken", target, v.replies[target].status != http.StatusOK)
	}
	for code, target := range r.alternates {
		other := v.replies[target]
		f.note("hreflang-no-return", path, other.alternates[r.lang] != path)
		f.note("hreflang-lang-mismatch", path, code != "x-default" && other.lang != code)
		f.note("hreflang-to-nonindexable", path, other.noindex || !slices.Contains(other.canonicals, target))
		f.note("hreflang-no-self", path, r.alternates[r.lang] != path)
		f.note("hreflang-no-default", path, r.alternates["x-default"] == "")
	}
}

func (f findings) content(path string, r *reply) {
	title, description := utf8.RuneCountInString(r.title), utf8.RuneCountInString(r.description)
	f.note("title-missing", path, title == 0)
	f.note("title-short", path, 0 < title && title < 30)
	f.note("title-long", path, title > 56)
	f.note("description-missing", path, description == 0)
	f.note("description-short", path, 0 < description && description < 70)
	f.note("description-long", path, description > 140)
	f.note("h1-missing", path, len(r.h1) == 0)
	f.note("h1-multiple", path, len(r.h1) > 1)
	for i := 1; i < len(r.headingLevels); i++ {
		f.note("heading-order", path, r.headingLevels[i] > r.headingLevels[i-1]+1 || r.headingLevels[i] == 1)
	}
	f.note("content-thin", path, len(r.words) < 205)
	f.note("content-placeholder", path, strings.ContainsAny(strings.Join(r.words, ""), "{}%"))
	f.note("lang-missing", path, r.lang == "")
	f.note("viewport-missing", path, r.meta["viewport"] == "")
	f.note("open-graph-missing", path, r.meta["og:title"] == "" || r.meta["og:image"] == "")
	f.note("anchor-empty", path, r.emptyAnchor)
	f.note("image-alt-missing", path, r.altMissing)
	f.note("image-no-size", path, r.sizeMissing)
	for _, data := range r.jsonLD {
		f.note("jsonld-invalid", path, !json.Valid([]byte(data)))
	}
}

func (f findings) duplicates(pages map[string]*reply) {
	paths := slices.Sorted(maps.Keys(pages))
	holders := map[string][]int{} // each run of three words, and the pages that have it
	sizes := make([]int, len(paths))
	for i, path := range paths {
		words, shared := pages[path].words, make([]int, i)
		for w := 0; w+3 <= len(words); w++ {
			shingle := strings.Join(words[w:w+3], " ")
			if slices.Contains(holders[shingle], i) {
				continue
			}
			for _, j := range holders[shingle] {
				shared[j]++
			}
			holders[shingle] = append(holders[shingle], i)
			sizes[i]++
		}
		for j, common := range shared {
			a, b := pages[path], pages[paths[j]]
			similarity := float64(common) / float64(sizes[i]+sizes[j]-common)
			for _, p := range []string{path, paths[j]} {
				f.note("title-duplicate", p, a.title != "" && a.title == b.title)
				f.note("description-duplicate", p, a.description != "" && a.description == b.description)
				f.note("h1-duplicate", p, a.h1 != nil && slices.Equal(a.h1, b.h1))
				f.note("content-duplicate", p, similarity == 1)
				f.note("content-near-duplicate", p, similarity >= 0.95)
				f.note("too close to the 90% limit for MinHash to be sure", p, 0.75 < similarity && similarity < 0.95)
			}
		}
	}
}
