package scope

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// maxIdentifiers is how many ids name one thing, as a category and a product do. More are filters.
const maxIdentifiers = 2

var (
	// pathNoise matches path parameters, and ASP.NET's session directory.
	pathNoise = regexp.MustCompile(`;[^/;=]+=[^/;]*|/\((?:[A-Z]\([\w-]+\))+\)`)
	pathPage  = regexp.MustCompile(`/(?:page|seite|pagina)[/-]\d+(?:/|\.html)?$`)
)

// form is a URL taken apart into what names a page and what varies it.
type form struct {
	origin string
	// path is without session ids and parameters, and listing also without its page number.
	path, listing string
	// site stands for the origin, page for the listing with its ids, and whole for all but the session id.
	site, page, whole key
	// params are all but the session id. filters holds each value of those that narrow or sort the page.
	params, filters   []param
	hasSession, paged bool
	// pathFilters says that directories were taken off the listing's end as filters.
	pathFilters bool
	// escapedBrackets says that the query writes [ as %5B.
	escapedBrackets bool
}

type param struct {
	name, value string
	kind        paramKind
}

func formOf(u weburl.URL) form {
	f := form{origin: u.Origin(), path: u.Path(), escapedBrackets: strings.Contains(u.Query(), "%5B")}
	if strings.ContainsAny(f.path, ";(") {
		f.hasSession = strings.Contains(f.path, "/(") && strings.Contains(f.path, "S(")
		if f.path = pathNoise.ReplaceAllString(f.path, ""); f.path == "" {
			f.path = "/"
		}
	}
	f.listing = f.path
	if strings.Contains(f.path, "/pag") || strings.Contains(f.path, "/seite") {
		if at := pathPage.FindStringIndex(f.path); at != nil {
			f.listing, f.paged = f.path[:at[0]+1], true
		}
	}
	if listing, filters := cutFilters(f.listing); filters != nil {
		f.listing, f.filters, f.pathFilters = listing, filters, true
	}
	f.site = key(0).with(f.origin)
	f.page, f.whole = f.site.with(strings.TrimSuffix(f.listing, "/")), f.site.with(f.path)
	identifiers := 0
	for name, value := range u.Params() {
		if value == "" && looksRandom(name) {
			name, value = "", name // ?1780272000
		}
		p := param{name, value, kindOf(name, value)}
		if p.kind != dating && isMoment(name, value) && eventWord.MatchString(f.path) {
			p.kind = dating
		}
		switch p.kind {
		case session:
			f.hasSession = true
			continue
		case identifier:
			identifiers++
		}
		f.params, f.whole = append(f.params, p), f.whole.with(name).with(value)
	}
	filtered := slices.ContainsFunc(f.params, func(p param) bool { return p.kind == filter })
	for _, p := range f.params {
		// p is a post's id in WordPress, and the page of a listing in Magento and Shopware.
		if filtered && p.name == "p" && len(p.value) <= len("999") && isNumber(p.value) {
			p.kind = paging
		}
		f.place(p, identifiers <= maxIdentifiers)
	}
	return f
}

// written returns a parameter's name as the URL has it, so that a label is a prefix of its URLs.
func (f *form) written(name string) string {
	if !f.escapedBrackets {
		return name
	}
	return strings.ReplaceAll(strings.ReplaceAll(name, "[", "%5B"), "]", "%5D")
}

// variants is the label of the page's filtered forms.
func (f *form) variants() string {
	if f.pathFilters {
		return f.listing + "*"
	}
	return f.listing + "?*"
}

// values is the label of the page's forms that have a filter.
func (f *form) values(name string) string {
	if f.pathFilters || name == "" {
		return f.variants()
	}
	return f.variants() + f.written(name) + "=*"
}

// byYear reports whether a year is the URL's only date, as in a catalogue by make, model and year.
func (f *form) byYear() bool {
	return slices.ContainsFunc(f.params, isYear) &&
		!slices.ContainsFunc(f.params, func(p param) bool { return p.kind == dating && !isYear(p) })
}

func (f *form) place(p param, identifies bool) {
	switch {
	case p.kind == dating: // counted by its calendar
	case p.kind == paging:
		f.paged = true
	case p.kind == routing, p.kind == identifier && identifies:
		f.page += f.site.with(p.name).with(p.value) // a sum, so that their order does not matter
	case p.value == "":
		f.filters = append(f.filters, p)
	default:
		for value := range strings.FieldsFuncSeq(p.value, func(r rune) bool { return r == ',' || r == '|' }) {
			f.filters = append(f.filters, param{p.name, value, p.kind})
		}
	}
}
