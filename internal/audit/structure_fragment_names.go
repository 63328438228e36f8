package audit

import (
	"bytes"
	"net/url"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// appendIDHashes appends the hashes of a page's ids, sorted.
func appendIDHashes(hashes []uint32, ids []byte) []uint32 {
	first := len(hashes)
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
	slices.Sort(hashes[first:])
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
