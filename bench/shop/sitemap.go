package shop

import (
	"fmt"
	"net/http"
)

const (
	perSitemap = 50_000
	xmlHead    = `<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<%s xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n"
)

// serveSitemap lists all pages but the variants. As on real sites, it is behind on those that are gone or moved.
func (s *Shop) serveSitemap(w http.ResponseWriter, r *http.Request, origin string) {
	if r.URL.Path == "/sitemap.xml" {
		b := fmt.Appendf(nil, xmlHead, "sitemapindex")
		for part := 0; part*perSitemap < s.pages; part++ {
			b = fmt.Appendf(b, "<sitemap><loc>%s/sitemap-%d.xml</loc></sitemap>\n", origin, part)
		}
		send(w, "application/xml", append(b, "</sitemapindex>\n"...))
		return
	}
	var part int
	if _, err := fmt.Sscanf(r.URL.Path, "/sitemap-%d.xml", &part); err != nil || part < 0 || part > s.pages/perSitemap {
		http.NotFound(w, r)
		return
	}
	b := fmt.Appendf(nil, xmlHead, "urlset")
	for id := part * perSitemap; id < min((part+1)*perSitemap, s.pages); id++ {
		if s.faultOf(id) != variant {
			b = s.appendPath(append(append(b, "<url><loc>"...), origin...), id)
			b = fmt.Appendf(b, "</loc><lastmod>2025-%02d-%02d</lastmod></url>\n", 1+id%12, 1+id%28)
		}
	}
	send(w, "application/xml", append(b, "</urlset>\n"...))
}
