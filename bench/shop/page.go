package shop

import "fmt"

const (
	menuLinks             = 12
	fullWords, thinWords  = 220, 60
	descriptionWords      = 14
	changedInAnEditionOne = 50
)

func (s *Shop) appendPage(b []byte, origin string, id int) []byte {
	fault, salt := s.faultOf(id), 100
	if mix(id, 2)%changedInAnEditionOne == 0 {
		salt += 1000 * s.edition
	}
	b = s.appendHead(b, origin, id, salt)
	b = append(b, "<body><nav><ul>"...)
	for target := range menuLinks {
		b = s.appendLink(b, target%s.pages)
	}
	b = s.appendName(append(b, "</ul></nav><main><h1>"...), id, ' ')
	b = fmt.Appendf(b, `</h1><img src="/images/%d.webp" width="640" height="480" alt="A photo"><p>`, mix(id, 3)%images)
	words := fullWords
	if fault == thin {
		words = thinWords
	}
	b = append(s.appendWords(b, id, salt, words), "</p><h2>See also</h2><ul>"...)
	b = s.appendLink(b, parent(id))
	// The menu, the parent and the footer have the other links.
	for i := range LinksPerPage - menuLinks - 2 {
		target := id*fanOut + 1 + i
		if i >= fanOut || target >= s.pages {
			target = int(mix(id, 10+i) % uint64(s.pages))
		}
		b = s.appendLink(b, target)
	}
	return append(b, `</ul></main><footer><a href="https://partner.invalid/">Our partner</a></footer></body></html>`...)
}

func (s *Shop) appendHead(b []byte, origin string, id, salt int) []byte {
	fault, named, canonical := s.faultOf(id), id, id
	switch fault {
	case sameTitle:
		named = parent(id)
	case variant:
		canonical = parent(id)
	default:
	}
	b = append(b, `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>`...)
	b = append(s.appendWords(append(s.appendName(b, named, ' '), ' '), named, salt, 1), "| The large shop</title>"...)
	if fault != undescribed {
		b = append(s.appendWords(append(b, `<meta name="description" content="`...), id, salt+500, descriptionWords), `">`...)
	}
	if fault == noindex {
		b = append(b, `<meta name="robots" content="noindex">`...)
	}
	b = s.appendPath(append(append(b, `<link rel="canonical" href="`...), origin...), canonical)
	return append(b, `"><meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/shop.css"></head>`...)
}

func (s *Shop) appendLink(b []byte, id int) []byte {
	b = append(s.appendPath(append(b, `<li><a href="`...), id), `">`...)
	return append(s.appendName(b, id, ' '), "</a></li>\n"...)
}

func (s *Shop) appendWords(b []byte, id, salt, count int) []byte {
	for i := range count {
		b = append(append(b, s.words[mix(id, salt+i)%vocabulary]...), ' ')
	}
	return b
}
