package demosite

import (
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"slices"
)

const (
	accountFolder = "/account/"
	basketPath    = accountFolder + "basket/"
)

// shop is one edition of the site. It does not change once newShop has returned.
type shop struct {
	english    *language
	pages      map[string]*page
	pictures   map[string]picture
	redirects  map[string]string
	disallowed []string
	notFound   *page
}

// newShop builds a faultless shop, then plants the edition's flaws in it.
func newShop(e edition) *shop {
	all := load[stock]("content/departments.toml")
	english, german := newLanguage("en", all, e), newLanguage("de", all, e)
	s := &shop{
		english:   english,
		pages:     map[string]*page{},
		pictures:  map[string]picture{},
		redirects: map[string]string{},
		notFound:  notice(english, "/", http.StatusNotFound, "Page not found", "This path seems to have petered out."),
	}
	s.addLanguage(english)
	s.addLanguage(german)
	s.add(notice(english, basketPath, http.StatusOK, "Your basket", "The basket stays empty: nothing here is for sale."))
	s.add(notice(english, accountFolder+"sign-in/", http.StatusOK, "Sign in", "This shop has no accounts."))
	s.linkTranslations()
	if e == lastMonth {
		s.restoreTitles()
	}
	for _, f := range flaws() {
		if f.in&e != 0 && f.plant != nil {
			f.plant(s, f.path)
		}
	}
	return s
}

func (s *shop) addLanguage(lang *language) {
	for _, name := range must(fs.Glob(files, "content/articles/*.toml")) {
		if a := load[article](name); a.Language == lang.Code {
			s.add(articlePage(lang, a))
		}
	}
	for _, d := range lang.Departments {
		for _, p := range d.pages() {
			s.add(p)
		}
		for i, item := range d.Products {
			p := productPage(item, d.related(i))
			if n := i/pageSize + 1; n > 1 {
				p.Trail = slices.Insert(p.Trail, 2, link{Text: fmt.Sprintf(lang.Label.Page, n), Href: d.pagePath(n)})
			}
			s.add(p)
		}
	}
}

func (s *shop) add(p *page) {
	s.pages[p.Path] = p
	if p.Product != nil {
		s.pictures[p.Product.Image] = p.Product.picture()
	}
}

// page returns the page at a path that the source names.
func (s *shop) page(path string) *page {
	p, ok := s.pages[path]
	if !ok {
		panic("demosite: no page at " + path)
	}
	return p
}

func (s *shop) paths() []string { return slices.Sorted(maps.Keys(s.pages)) }

// linkTranslations gives each translated page and its English original the same hreflang set and a link to the other.
func (s *shop) linkTranslations() {
	originals := map[string]*page{}
	for _, p := range s.pages {
		if p.Language == s.english {
			originals[p.subject] = p
		}
	}
	for _, p := range s.pages {
		original := originals[p.subject]
		if original == nil || original == p {
			continue
		}
		p.Alternates = []alternate{{s.english.Code, original.Path}, {p.Language.Code, p.Path}, {"x-default", original.Path}}
		original.Alternates = p.Alternates
		p.seeAlso(s.english.Name, original.Path)
		original.seeAlso(p.Language.Name, p.Path)
	}
}

func (p *page) seeAlso(text, href string) {
	p.SeeAlso = append(p.SeeAlso, link{Text: text, Href: href})
}
