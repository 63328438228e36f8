package robots

import "strings"

// TokenOf returns the product token of a whole User-Agent header in lower case, or "" for a plain browser.
//
// A crawler either starts with its name, or poses as a browser and adds its name: after "compatible", as a
// word like "…bot", or as a product that no browser names.
func TokenOf(userAgent string) string {
	words := strings.FieldsFunc(strings.ToLower(userAgent), func(r rune) bool { return strings.ContainsRune(" \t;,()[]", r) })
	if len(words) == 0 {
		return ""
	}
	if first := product(words[0]); first != "mozilla" && first != "opera" && first != "" {
		return first
	}
	for i, word := range words[1:] {
		if name := product(word); words[i] == "compatible" && name != "" && !browserProduct(name) {
			return name
		}
	}
	for _, word := range words {
		if name := product(word); soundsLikeCrawler(name) {
			return name
		}
	}
	return addedProduct(strings.ToLower(userAgent))
}

// product returns the name in a word like "googlebot/2.1". A URL or a mail address has none.
func product(word string) string {
	if strings.Contains(word, "://") || strings.Contains(word, "@") || strings.HasPrefix(word, "www.") {
		return ""
	}
	name := strings.Trim(leading(word, isNameChar), ".-_")
	if strings.Trim(name, "0123456789.") == "" {
		return ""
	}
	return name
}

func soundsLikeCrawler(name string) bool {
	if strings.HasPrefix(name, "cubot") { // a make of phone
		return false
	}
	return strings.Contains(name, "bot") || strings.Contains(name, "crawl") || strings.Contains(name, "spider")
}

// addedProduct returns the first product outside parentheses that is not part of a browser's string.
// Inside them stand the names of devices, which have no end.
func addedProduct(userAgent string) string {
	depth := 0
	outside := strings.Map(func(r rune) rune {
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth = max(depth-1, 0)
		case depth == 0:
			return r
		}
		return ' '
	}, userAgent)
	for word := range strings.FieldsSeq(outside) {
		if name := product(word); name != "" && !browserProduct(name) {
			return name
		}
	}
	return ""
}

// browserProduct lists the words of today's browsers, and of the old ones that crawlers imitate.
func browserProduct(name string) bool {
	switch name {
	case "mozilla", "applewebkit", "khtml", "like", "gecko", "version", "mobile", "safari", "chrome", "chromium",
		"headlesschrome", "crios", "firefox", "fxios", "focus", "edge", "edg", "edga", "edgios", "opera", "opr",
		"opt", "opx", "presto", "vivaldi", "brave", "yabrowser", "yowser", "samsungbrowser", "ucbrowser",
		"huaweibrowser", "xiaomi", "miuibrowser", "whale", "silk", "duckduckgo", "ddg", "gsa", "seamonkey",
		"ubuntu", "msie", "trident", "konqueror":
		return true
	}
	return false
}
