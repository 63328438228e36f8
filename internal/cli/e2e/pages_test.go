package e2e

import (
	"fmt"
	"net/http"
	"strings"
)

func list(values ...string) []string { return append([]string{}, values...) }

func linking(links ...string) page { return page{Links: links} }

// open makes every other path of a site an empty page.
func open(p pages) pages {
	p["*"] = page{}
	if _, has := p["/robots.txt"]; !has {
		p["/robots.txt"] = page{Status: http.StatusNotFound}
	}
	return p
}

// home is a site whose home page has these links, which all answer.
func home(links ...string) pages { return open(pages{"/": linking(links...)}) }

// titled is a page that neither lacks a title nor shares it.
func titled(title string, links ...string) page { return page{Title: title, Links: links} }

func numbered(format string, count int) []string {
	var urls []string
	for n := 1; n <= count; n++ {
		urls = append(urls, fmt.Sprintf(format, n))
	}
	return urls
}

const (
	noindex  = `<meta name="robots" content="noindex">`
	nofollow = `<meta name="robots" content="nofollow">`
)

func canonical(url string) string { return `<link rel="canonical" href="` + url + `">` }

func robotsTxt(lines ...string) page { return page{Raw: strings.Join(lines, "\n") + "\n"} }

func canonicalTo(url string) page { return page{Head: canonical(url)} }
