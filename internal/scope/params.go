package scope

import (
	"bytes"
	"strings"
)

// A paramKind is what a parameter does, as far as its name and value tell.
type paramKind uint8

const (
	filter     paramKind = iota // narrows or sorts a page, or is unknown
	identifier                  // names a thing, of which a site may have any number
	routing                     // chooses the kind of page or its language
	paging
	dating  // moves through a calendar
	session // changes the URL and not the page: a session id, a checksum or a cache buster
)

// minSessionID is the length of a 64-bit number in hexadecimal. A shorter sid is a story's id.
const minSessionID = 16

func kindOf(name, value string) paramKind {
	var buf [maxWord]byte
	word := squeeze(&buf, withoutPlugin(name))
	if name == "_" || bustsCache(word, value) {
		return session
	}
	switch string(word) {
	case "phpsessid", "jsessionid", "aspsessionid", "cfid", "cftoken", "oscsid", "zenid", "xtcsid", "modsid", "forcesid",
		"wpnonce", "nonce", "formkey", "csrf", "csrftoken", "chash":
		return session
	case "sid", "s", "sess", "sessid", "session", "sessionid":
		// A conference's sessions have numbers, slugs and UUIDs.
		if len(value) >= minSessionID && !strings.ContainsAny(value, "- ") && strings.ContainsAny(value, "0123456789") {
			return session
		}
	case "page", "paged", "pg", "pageno", "pagenr", "pagenum", "pagenumber", "pageindex", "currentpage", "productpage",
		"offset", "start", "limitstart", "skip", "seite", "pagina":
		if isNumber(value) {
			return paging
		}
		if string(word) == "page" || string(word) == "seite" || string(word) == "pagina" {
			return identifier
		}
	case "date", "day", "week", "month", "year", "ym", "yr", "mo", "caldate", "eventdate", "startdate", "tribebardate", "getdate",
		"datum", "woche", "monat", "jahr", "dag", "maand", "jaar":
		if strings.ContainsAny(value, "0123456789") || monthName.MatchString(value) {
			return dating
		}
	case "time", "timestamp":
		if isEpoch(value) {
			return dating
		}
	case "route", "option", "view", "controller", "module", "mainpage", "dispatch", "cl", "lang", "language", "locale", "hl":
		return routing
	case "p", "t", "f", "v", "title", "name", "path", "product", "item", "article", "post", "topic", "thread", "showtopic",
		"node", "doc", "file", "ean", "gtin", "isbn", "produkt", "artikel":
		return identifier
	}
	if namesThing(word) && !namesProperty(word) {
		return identifier
	}
	return filter
}

// withoutPlugin returns the name that TYPO3 wraps in its plugin's, as in tx_cal[getdate].
func withoutPlugin(name string) string {
	if open := strings.LastIndexByte(name, '['); open >= 0 && strings.HasPrefix(name, "tx_") && !strings.HasSuffix(name, "[]") {
		return strings.TrimSuffix(name[open+1:], "]")
	}
	return name
}

// isYear reports whether a parameter gives a year and no more.
func isYear(p param) bool {
	return p.kind == dating && len(p.value) == len("2026") && isNumber(p.value) && (p.value[:2] == "19" || p.value[:2] == "20")
}

func namesThing(word []byte) bool {
	for _, ending := range [...]string{"id", "nr", "no", "number", "nummer", "sku", "slug", "code"} {
		if bytes.HasSuffix(word, []byte(ending)) {
			return true
		}
	}
	return bytes.HasPrefix(word, []byte("id")) // PrestaShop's id_product
}

// namesProperty keeps color_id and its kin from making each combination a page of its own.
func namesProperty(word []byte) bool {
	for _, property := range [...]string{
		"filter", "facet", "attr", "color", "colour", "size", "brand", "price", "material", "sort",
		"farbe", "groesse", "marke", "kleur", "maat", "merk",
	} {
		if bytes.Contains(word, []byte(property)) {
			return true
		}
	}
	return false
}
