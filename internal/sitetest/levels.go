package sitetest

import (
	"container/list"
	"net/url"
	"strings"
)

// referenceHost stands in for the site's own host while links are resolved.
const referenceHost = "sitetest.invalid"

// Levels returns the fewest clicks from start to every target that can be reached, those that
// answer 404 included. It is the reference for the crawler's levels and shares no code with it.
//
// An entry in the Links of a 2xx page costs one click and a Redirect none, so this is a 0-1
// breadth-first search. Links in Body or Raw and links to other hosts are not seen.
func Levels(pages Pages, start string) map[string]int {
	type visit struct {
		target string
		level  int
	}
	levels := map[string]int{}
	// The queue stays sorted by level, so the first visit to a target is by a shortest path.
	queue := list.New()
	queue.PushBack(visit{start, 0})
	for queue.Len() > 0 {
		v := queue.Remove(queue.Front()).(visit)
		if _, seen := levels[v.target]; seen {
			continue
		}
		levels[v.target] = v.level
		page := pages.lookup(v.target)
		if page.Redirect != "" {
			if to, ok := resolve(v.target, page.Redirect); ok {
				queue.PushFront(visit{to, v.level})
			}
			continue
		}
		if page.status()/100 != 2 {
			continue
		}
		for _, link := range page.Links {
			if to, ok := resolve(v.target, link); ok {
				queue.PushBack(visit{to, v.level + 1})
			}
		}
	}
	return levels
}

// resolve returns the target that ref names on the page at from, unless it leaves the site.
func resolve(from, ref string) (string, bool) {
	const origin = "http://" + referenceHost
	to, err := must(url.Parse(origin + from)).Parse(strings.ReplaceAll(ref, originMark, origin))
	if err != nil || to.Host != referenceHost {
		return "", false
	}
	return to.RequestURI(), true
}
