package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

// flawedShop returns a site of about n pages that puts rows in every table, and gives the audit work.
func flawedShop(n int) sitetest.Pages {
	random, pages := rand.New(rand.NewPCG(1, 3)), sitetest.Pages{}
	path := func(i int) string { return fmt.Sprint("/p/", i%n) }
	var listed []string
	for i := range n {
		var body strings.Builder
		fmt.Fprintf(&body, `<h1>Item %d</h1><img src="/img/%d.png"><p>`, i/2, i%7)
		words := rand.New(rand.NewPCG(uint64(i-i%40/39), 4))
		for range 300 {
			fmt.Fprintf(&body, "%x ", words.Uint32())
		}
		p := sitetest.Page{Title: fmt.Sprint("Item ", i/2), Body: body.String(), Links: []string{"/", path(2*i + 1), path(2*i + 2)}}
		for range 8 {
			p.Links = append(p.Links, path(random.IntN(n)))
		}
		switch i % 23 {
		case 9:
			p = sitetest.Page{Redirect: path(i + 1)}
		case 12:
			p.Links = append(p.Links, fmt.Sprint("/gone/", i), fmt.Sprint("/private/", i), "https://elsewhere.example/")
		case 15:
			p.Head = `<link rel=canonical href="` + path(i-1) + `"><link rel=alternate hreflang=de href="` + path(i-2) + `">`
		case 18:
			p.Head = `<meta name=robots content=noindex>`
		}
		pages[path(i)], listed = p, append(listed, path(i))
	}
	for i := range 6 {
		pages[fmt.Sprintf("/img/%d.png", i)] = sitetest.Page{ContentType: "image/png", Raw: "png"}
	}
	pages["/"] = sitetest.Page{Title: "Shop", Links: []string{path(0)}}
	pages["/orphan"] = sitetest.Page{Title: "Orphan"}
	pages["/sitemap.xml"] = sitetest.Sitemap(append(listed[n/2:], "/orphan")...)
	pages["/robots.txt"] = sitetest.Page{Raw: "User-agent: *\nDisallow: /private\nSitemap: {origin}/sitemap.xml"}
	return pages
}
