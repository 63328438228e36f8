package scope

import (
	"slices"
	"strings"
)

const (
	// minShuffled directories are the fewest that have more orders than a site uses on purpose, as in
	// /flights/ams/ber/ and /flights/ber/ams/.
	minShuffled = 4
	// minLoose directories that are known to come in any order mark a path as part of the same trap.
	minLoose = 3
)

// directories appends a path's directories that are words. Numbers are ids and dates, whose order matters.
func directories(words []string, path string) []string {
	for segment := range strings.SplitSeq(path[:strings.LastIndexByte(path, '/')], "/") {
		if isWord(segment) {
			words = append(words, segment)
		}
	}
	return words
}

// isWord also leaves out the short pieces of a hash, as in /a/3f/c/.
func isWord(segment string) bool {
	return segment != "" && !isNumber(segment) && (len(segment) > 2 || !strings.ContainsAny(segment, "0123456789"))
}

func mayBeReordered(path string) bool {
	var buf [minShuffled * 2]string
	words := directories(buf[:0], path)
	return len(words) >= minShuffled || len(words) == minLoose && (words[0] == words[1] || words[1] == words[2] || words[0] == words[2])
}

// reordered ends the paths that relative links or filters build from the same directories in any order.
// To count each set of directories would not do: twenty of them make a million sets. So once one set runs
// over, its directories are loose, and no new path is made of those.
func (t *Traps) reordered(f *form) (Verdict, string) {
	if t.limits.Copies == 0 || !mayBeReordered(f.path) {
		return Verdict{}, ""
	}
	dir := f.path[:strings.LastIndexByte(f.path, '/')+1]
	order := f.site.with("order").with(dir)
	if t.knows(order) {
		return Verdict{}, ""
	}
	set := setOf(f.site, dir)
	first, found := t.orders.get(set)
	if !found {
		first = dir
		t.orders.put(set, first)
	}
	loose := f.site.with("loose")
	admitted := t.take(set, t.limits.Copies)
	if !admitted {
		for _, word := range directories(nil, dir[sharedDirectory(first, dir):]) {
			t.seen.put(loose.with(word), struct{}{})
		}
	}
	words := slices.DeleteFunc(directories(nil, dir), func(word string) bool { return !t.knows(loose.with(word)) })
	if admitted && len(words) < minLoose {
		t.seen.put(order, struct{}{})
		return Verdict{}, ""
	}
	if len(words) > 0 {
		dir = dir[:strings.Index(dir, "/"+words[0]+"/")+1]
	}
	return trapped("copies", t.limits.Copies), dir + "*"
}

// setOf gives paths one key if they have the same words in any order and number, and the same numbers in order.
func setOf(site key, dir string) key {
	set := site.with("set")
	for segment := range strings.SplitSeq(dir, "/") {
		if segment != "" && !isWord(segment) {
			set = set.with(segment)
		}
	}
	words := directories(nil, dir)
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		set = set.with(word)
	}
	return set
}

// sharedDirectory returns the place of the last slash up to which two paths are the same.
func sharedDirectory(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return strings.LastIndexByte(a[:n], '/')
}
