package demosite

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// slowDelay is just past the 800 ms at which the audit calls a response slow.
const slowDelay = 900 * time.Millisecond

// planter makes a flaw true of the URL at path.
type planter func(s *shop, path string)

func all(planters ...planter) planter {
	return func(s *shop, path string) {
		for _, plant := range planters {
			plant(s, path)
		}
	}
}

func edited(change func(*page)) planter {
	return func(s *shop, path string) { change(s.page(path)) }
}

func titled(title string) planter { return edited(func(p *page) { p.Title = title }) }

func described(text string) planter { return edited(func(p *page) { p.Description = text }) }

func canonicalTo(target string) planter {
	return edited(func(p *page) { p.Canonical, p.inSitemap = target, false })
}

func linkedFrom(text string, sources ...string) planter {
	return func(s *shop, path string) {
		for _, source := range sources {
			s.page(source).seeAlso(text, path)
		}
	}
}

func linkedFromFooter(text string) planter {
	return func(s *shop, path string) {
		s.english.Footer = slices.Insert(s.english.Footer, 2, link{Text: text, Href: path})
	}
}

func redirected(hops ...string) planter {
	return func(s *shop, path string) {
		for _, next := range hops {
			s.redirects[path], path = next, next
		}
	}
}

func disallowed(folder string) planter {
	return func(s *shop, _ string) { s.disallowed = append(s.disallowed, folder) }
}

func slow(s *shop, path string) { s.page(path).delay = slowDelay }

func pictureLost(s *shop, path string) { delete(s.pictures, path) }

func failing(s *shop, path string) {
	s.add(notice(s.english, path, http.StatusInternalServerError, "Something went wrong", "Please try again later."))
}

// canonicalToOldAddress names as canonical an address from before a migration, which now redirects to the department.
func canonicalToOldAddress(s *shop, path string) {
	item := s.page(path).Product
	old := fmt.Sprintf("/catalog/item-%d.html", item.Number)
	s.redirects[old] = item.department.Path
	canonicalTo(old)(s, path)
}

// translationSilent takes the hreflang set off the translations of a page, which goes on naming them.
func translationSilent(s *shop, path string) {
	for _, a := range s.page(path).Alternates {
		if a.Path != path {
			s.page(a.Path).Alternates = nil
		}
	}
}

func copyOfDelivery(s *shop, path string) {
	p := newPage(s.english, "article.html", path, "Shipping",
		"Our shipping rates and times for the United Kingdom and the rest of Europe, and what we do if a parcel is lost.")
	p.Body = s.page("/delivery/").Body + "<p>Shipping rates are reviewed each January.</p>"
	s.add(p)
}

// behindOlderModels hangs three superseded models off a product, each linked only with its neighbours in time. The
// product is two clicks from home, so the oldest is five.
func behindOlderModels(current string) planter {
	return func(s *shop, _ string) {
		newer := s.page(current)
		item := newer.Product
		d := item.department
		place, kindName, _ := strings.Cut(item.Name, " ")
		kind := slices.IndexFunc(d.Kinds, func(k passage) bool { return k.Name == kindName })
		for mark := 3; mark >= 1; mark-- {
			older := productPage(newProduct(d, design{
				number: item.Number + 20*mark, kind: kind, grade: mark - 1,
				place: place, suffix: fmt.Sprint(" Mk ", mark),
			}), newer.Related)
			newer.seeAlso("Older model: "+older.Heading, older.Path)
			older.seeAlso("Newer model: "+newer.Heading, newer.Path)
			s.add(older)
			newer = older
		}
	}
}
