// Package shop is a generated web shop of any size, with the faults that real ones have. It holds nothing in
// memory but its words: a page follows from its number.
package shop

import (
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
)

const (
	// LinksPerPage counts the <a> links of each page that answers 200.
	LinksPerPage = 50
	// fanOut is how many pages a category lists. A million pages are then five clicks deep.
	fanOut     = 25
	images     = 2000
	vocabulary = 8192
)

// Shop serves the site.
type Shop struct {
	pages int
	// edition changes the title and text of one page in fifty, and breaks a few more, so that two crawls differ.
	edition int
	words   []string
}

// New returns a shop with this many page URLs.
func New(pages, edition int) *Shop {
	const consonants, vowels = "bcdfghklmnprstvz", "aeiou"
	s, random := &Shop{pages: pages, edition: edition}, rand.New(rand.NewPCG(1, 1))
	for range vocabulary {
		var word []byte
		for range 2 + random.IntN(3) {
			word = append(word, consonants[random.IntN(len(consonants))], vowels[random.IntN(len(vowels))])
		}
		s.words = append(s.words, string(word))
	}
	return s
}

// fault is what is wrong with a product. Categories have none, so every page can be reached.
type fault int

const (
	sound fault = iota
	gone
	moved
	noindex
	variant // its canonical is another page
	undescribed
	sameTitle
	thin
)

// faultOf gives each fault to a share of the products, in thousandths.
func (s *Shop) faultOf(id int) fault {
	if s.isCategory(id) {
		return sound
	}
	draw := int(mix(id, 0) % 1000)
	for f, share := range [...]int{gone: 5, moved: 10, noindex: 20, variant: 20, undescribed: 30, sameTitle: 20, thin: 50} {
		if draw -= share; draw < 0 {
			return fault(f)
		}
	}
	if draw < s.edition {
		return gone
	}
	return sound
}

func (s *Shop) isCategory(id int) bool { return id*fanOut+1 < s.pages }

func parent(id int) int { return max(id-1, 0) / fanOut }

// mix is SplitMix64's finaliser over a page's number and a salt.
func mix(id, salt int) uint64 {
	x := uint64(id)<<16 + uint64(salt) + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// appendName adds the three words that name a page.
func (s *Shop) appendName(b []byte, id int, between byte) []byte {
	draw := mix(id, 1)
	b = append(append(b, s.words[draw%vocabulary]...), between)
	b = append(append(b, s.words[draw>>16%vocabulary]...), between)
	return append(b, s.words[draw>>32%vocabulary]...)
}

// Path returns the address of a page, such as /bakoru/timela-sopa-vedi-p1234.
func (s *Shop) Path(id int) string { return string(s.appendPath(nil, id)) }

func (s *Shop) appendPath(b []byte, id int) []byte {
	if id == 0 {
		return append(b, '/')
	}
	department := id
	for department > fanOut {
		department = parent(department)
	}
	b = append(append(append(b, '/'), s.words[department]...), '/')
	return strconv.AppendInt(append(s.appendName(b, id, '-'), "-p"...), int64(id), 10)
}

func (s *Shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path, origin := r.URL.Path, "http://"+r.Host
	id, _ := strconv.Atoi(path[strings.LastIndexByte(path, 'p')+1:]) // What is no number is the home page, or is not found.
	switch {
	case path == "/robots.txt":
		send(w, "text/plain", []byte("User-agent: *\nDisallow: /basket\n\nSitemap: "+origin+"/sitemap.xml\n"))
	case strings.HasPrefix(path, "/sitemap"):
		s.serveSitemap(w, r, origin)
	case strings.HasPrefix(path, "/images/"):
		send(w, "image/webp", make([]byte, 2000))
	case path == "/shop.css":
		send(w, "text/css", []byte("body { margin: 0 }\n"))
	case id < 0 || id >= s.pages || path != s.Path(id) || s.faultOf(id) == gone:
		http.NotFound(w, r)
	case s.faultOf(id) == moved:
		http.Redirect(w, r, s.Path(parent(id)), http.StatusMovedPermanently)
	default:
		send(w, "text/html; charset=utf-8", s.appendPage(make([]byte, 0, 8<<10), origin, id))
	}
}

func send(w http.ResponseWriter, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body) // The crawler reports what it did not get.
}
