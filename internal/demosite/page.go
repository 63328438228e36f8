package demosite

import (
	"html/template"
	"net/http"
	"strconv"
	"time"
)

const (
	shopName    = "Tarn & Tor"
	titleSuffix = " | " + shopName + " Outdoor Shop"

	// filterDelay stands for the database query behind a filtered listing, which no shop can cache.
	filterDelay = 10 * time.Millisecond
)

// page is everything that sets one HTML page apart. Its exported fields feed the templates, and every URL in them
// is a path.
type page struct {
	Path, Canonical             string
	Title, Description, Heading string
	Language                    *language
	Alternates                  []alternate
	Previous, Next              string
	Trail, SeeAlso              []link
	NoIndex, NoAlt              bool

	Body    template.HTML
	Listing *listing
	Product *product
	Related []*product

	template     string
	subject      string // the same on pages that are translations of each other
	status       int
	delay        time.Duration
	inSitemap    bool
	brokenJSONLD bool
}

type link struct {
	Text, Href string
	Current    bool // it is the page being shown, so it is not linked
}

type alternate struct{ Code, Path string }

// newPage returns a page with nothing wrong with it.
func newPage(lang *language, templateName, path, heading, description string) *page {
	return &page{
		Path: path, Canonical: path, Language: lang,
		Title: heading + titleSuffix, Description: description, Heading: heading,
		Trail:    []link{{Text: lang.Label.Home, Href: lang.Home}, {Text: heading, Current: true}},
		template: templateName, subject: path, status: http.StatusOK, inSitemap: true,
	}
}

func articlePage(lang *language, a article) *page {
	p := newPage(lang, "article.html", a.Path, a.Heading, a.Description)
	p.Title, p.Body = a.Title+titleSuffix, a.Body
	if a.Path == lang.Home {
		p.template, p.subject, p.Trail = "home.html", "home", nil
	}
	return p
}

func productPage(item *product, related []*product) *page {
	d := item.department
	p := newPage(d.language, "product.html", item.Path, item.Name, item.description)
	p.Title = item.Name + " | " + shopName + " Outdoor"
	p.Product, p.Related, p.subject = item, related, strconv.Itoa(item.Number)
	p.Trail = []link{p.Trail[0], {Text: d.Name, Href: d.Path}, p.Trail[1]}
	return p
}

// notice returns a page of one sentence that is not meant for search engines.
func notice(lang *language, path string, status int, heading, text string) *page {
	p := newPage(lang, "article.html", path, heading, text)
	p.Body = template.HTML("<p>" + template.HTMLEscapeString(text) + "</p>")
	p.status, p.Canonical, p.inSitemap = status, "", false
	return p
}
