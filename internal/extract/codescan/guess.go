// Package codescan finds the URLs in scripts, JSON and CSS without running or fully parsing them. Those in
// scripts and JSON are guesses, and a missed one costs less than a false one, which becomes a request.
package codescan

import (
	"bytes"

	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
)

// Found receives a reference with its escapes decoded, valid only during the call. asset says that it names an
// image, font, script or style.
type Found func(ref []byte, asset bool)

// Value reports a lone string if it looks like a URL.
func Value(s []byte, found Found) { guess(s, noHint, true, found) }

// hint is what the code around a string says about it.
type hint uint8

const (
	noHint   hint = iota
	notURL        // compared, split on, or a piece of something longer
	namedURL      // stored under a name such as "url"
	usedURL       // navigated to or fetched
	module        // imported
)

// guess reports s if its shape and the hint together make it a URL. relative says that the base of a
// relative path is known.
func guess(s []byte, h hint, relative bool, found Found) {
	if h == notURL || !isPlain(s, h) {
		return
	}
	path := s
	if end := bytes.IndexAny(s, "?#"); end >= 0 {
		path = s[:end]
	}
	authority, absolute := cutScheme(path)
	if absolute {
		host, rest, _ := bytes.Cut(authority, []byte("/"))
		if isHost(host, s[0] == '/') && !isVocabulary(host, rest) && !isRoute(rest) {
			found(s, h == module || fileKind(rest) == assetFile)
		}
	} else if !isRoute(path) && isPath(path, len(path) < len(s), h, relative) {
		found(s, h == module || fileKind(path) == assetFile)
	}
}

// isPlain refuses prose, markup, patterns and templates, and URLs that wait for their last value.
func isPlain(s []byte, h hint) bool {
	if len(s) == 0 || s[0] == '#' || s[len(s)-1] == '=' || s[len(s)-1] == '?' || s[len(s)-1] == '&' {
		return false
	}
	for i, c := range s {
		switch c {
		case '<', '>', '{', '}', '\\', '^', '|', '*', '$', '"', '`':
			return false
		case ' ', '(', ')', '[', ']', '\'':
			if h != usedURL {
				return false
			}
		case '%': // "%s" is a format
			if i+2 >= len(s) || hexValue(s[i+1]) < 0 || hexValue(s[i+2]) < 0 {
				return false
			}
		default:
			if c < ' ' {
				return false
			}
		}
	}
	return true
}

func cutScheme(s []byte) (rest []byte, absolute bool) {
	for _, prefix := range [...]string{"https://", "http://", "//"} {
		if hs.HasPrefixFold(s, prefix) {
			return s[len(prefix):], true
		}
	}
	return s, false
}

func isHost(host []byte, needsDot bool) bool {
	return len(host) > 0 && isWord(host[0]) && isWord(host[len(host)-1]) && (!needsDot || bytes.IndexByte(host, '.') > 0)
}

// isVocabulary knows the URLs that serve as names of namespaces and types.
func isVocabulary(host, path []byte) bool {
	switch string(bytes.TrimPrefix(host, []byte("www."))) {
	case "schema.org", "json-schema.org", "ogp.me", "purl.org", "xmlns.com", "ns.adobe.com":
		return true
	case "w3.org":
		return len(path) > 0 && isDigit(path[0]) || bytes.HasPrefix(path, []byte("XML/")) || bytes.HasPrefix(path, []byte("ns/"))
	default:
		return false
	}
}

// isRoute knows patterns such as /users/:id.
func isRoute(path []byte) bool {
	return bytes.Contains(path, []byte("/:")) || bytes.HasPrefix(path, []byte(":"))
}

// isPath judges a reference that has no host.
func isPath(path []byte, hasQuery bool, h hint, relative bool) bool {
	first, _, hasSlash := bytes.Cut(path, []byte("/"))
	dotted := hasSlash && (string(first) == "." || string(first) == "..")
	switch {
	case bytes.IndexByte(first, ':') >= 0: // another scheme
		return false
	case hasSlash && len(first) == 0:
		return h != noHint || isWorded(path[1:])
	case h == module: // a bare name is a package
		return dotted
	case !relative:
		return false
	case h == usedURL:
		return true
	case dotted:
		return h == namedURL || fileKind(path) != noFile
	case hasSlash: // not "text/html", "Europe/Paris" or "shop.test/logo.png"
		return bytes.IndexByte(first, '.') < 0 && (fileKind(path) != noFile || h == namedURL && (hasQuery || path[len(path)-1] == '/'))
	default: // not "Node.js", or the name of an image in a folder that is added later
		return fileKind(path) == pageFile || h == namedURL && fileKind(path) != noFile
	}
}

// isWorded tells a path from a unit ("/s"), a date ("/12/2026") or a piece of base64.
func isWorded(path []byte) bool {
	letters := 0
	for _, c := range path {
		if c == '+' || c == '=' {
			return false
		}
		if isWord(c) && !isDigit(c) {
			letters++
		}
	}
	return letters >= 2 && (isWord(path[0]) || path[0] == '~' || path[0] == '%' || path[0] == '@')
}

type file uint8

const (
	noFile file = iota
	pageFile
	dataFile
	assetFile
)

// fileKind judges a path by its extension.
func fileKind(path []byte) file {
	name := path[bytes.LastIndexByte(path, '/')+1:]
	dot := bytes.LastIndexByte(name, '.')
	var buf [8]byte
	if dot < 1 || len(name)-dot > len(buf) {
		return noFile
	}
	switch string(hs.AppendLower(buf[:0], name[dot+1:])) {
	case "html", "htm", "xhtml", "shtml", "php", "asp", "aspx", "jsp", "cfm", "pdf":
		return pageFile
	case "json", "xml", "txt", "csv", "zip", "mp3", "mp4", "webm":
		return dataFile
	case "png", "jpg", "jpeg", "gif", "webp", "avif", "svg", "ico", "bmp", "woff", "woff2", "ttf", "otf", "eot",
		"js", "mjs", "css":
		return assetFile
	default:
		return noFile
	}
}
