package extract

import "bytes"

// classCache remembers what recent class attributes name, because a site repeats a few of them many times.
type classCache [256]struct {
	class []byte
	part  part
}

// maxCachedClass bounds what the cache holds.
const maxCachedClass = 512

func (c *classCache) part(class []byte) part {
	n := len(class)
	if n == 0 || n > maxCachedClass {
		return firstPart(class, conventionalPart)
	}
	sample := uint64(n)<<16 | uint64(class[0])<<8 | uint64(class[n-1])
	if n >= lanes {
		sample += loadLanes(class) + 31*loadLanes(class[n-lanes:])
	}
	entry := &c[sample*0x9E3779B97F4A7C15>>56] // Fibonacci hashing
	if !bytes.Equal(entry.class, class) {
		entry.class, entry.part = append(entry.class[:0], class...), firstPart(class, conventionalPart)
	}
	return entry.part
}

// firstPart returns the part named by the first word that names one.
func firstPart(words []byte, named func(word []byte) part) part {
	for len(words) > 0 {
		var word []byte
		word, words = cutWord(words)
		if p := named(word); p != noPart {
			return p
		}
	}
	return noPart
}

// longestName is the length of the longest name below, "primary-navigation".
const longestName = 18

func rolePart(role []byte) part {
	var buf [longestName]byte
	switch string(foldName(&buf, role)) {
	case "main":
		return mainPart
	case "article":
		return articlePart
	case "navigation", "menubar":
		return navPart
	case "banner":
		return headerPart
	case "complementary":
		return asidePart
	case "contentinfo":
		return footerPart
	case "dialog", "alertdialog":
		return dialogPart
	default:
		return noPart
	}
}

// conventionalPart knows the ids and classes that themes and frameworks give the parts of a page. Only whole
// names count: "has-sidebar" and "card-header" mean something else.
func conventionalPart(name []byte) part {
	var buf [longestName]byte
	switch string(foldName(&buf, name)) {
	case "nav", "navbar", "navigation", "menu", "menubar", "mainnav", "mainmenu", "mainnavigation", "topnav", "topmenu",
		"sitenav", "sitenavigation", "primarynav", "primarymenu", "primarynavigation", "navmenu", "megamenu",
		"mobilemenu", "mobilenav", "subnav", "breadcrumb", "breadcrumbs", "pagination", "pager":
		return navPart
	case "header", "siteheader", "mainheader", "globalheader", "masthead", "topbar":
		return headerPart
	case "footer", "sitefooter", "pagefooter", "mainfooter", "globalfooter", "colophon":
		return footerPart
	case "sidebar", "aside", "sidenav", "leftsidebar", "rightsidebar", "widgetarea":
		return asidePart
	case "main", "content", "maincontent":
		return mainPart
	default:
		return noPart
	}
}

// foldName makes site-header, site_header and siteHeader alike. It returns nil for a name too long to be known.
func foldName(buf *[longestName]byte, name []byte) []byte {
	if len(name) > longestName {
		return nil
	}
	n := 0
	for _, c := range name {
		if c != '-' && c != '_' {
			buf[n] = c | 0x20
			n++
		}
	}
	return buf[:n]
}
