package demosite

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"
)

// pageSize is the number of products on a page of a department.
const pageSize = 8

// department is a category of products in one language.
type department struct {
	departmentText
	Path     string
	Products []*product // by rising price
	Filters  bool       // it has layered navigation

	stock    stockLine
	language *language
}

// newLanguage loads a language with the departments that have a text in it.
func newLanguage(code string, all stock, e edition) *language {
	lang := load[language]("content/" + code + "/shop.toml")
	for n, line := range all.Departments {
		name := fmt.Sprintf("content/%s/%s.toml", code, line.ID)
		if _, err := fs.Stat(files, name); err != nil {
			continue
		}
		d := &department{departmentText: load[departmentText](name), Filters: code == "en", stock: line, language: &lang}
		d.Path = lang.Home + d.Slug + "/"
		for i := range len(d.Kinds) * len(lang.Grades) {
			d.Products = append(d.Products, newProduct(d, design{
				number: 1000 + 100*n + i,
				kind:   i % len(d.Kinds),
				grade:  i / len(d.Kinds),
				place:  all.Places[(11*n+i)%len(all.Places)],
			}))
		}
		d.Products = slices.DeleteFunc(d.Products, func(p *product) bool { return onSale(p.Path)&e == 0 })
		lang.Departments = append(lang.Departments, d)
	}
	return &lang
}

// priceAt is the round price just above that of the product of this rank.
func (d *department) priceAt(rank int) int { return d.stock.Cheapest + rank*d.stock.Step }

// UnpagedPath shows all of the department at once. The home page links it, which keeps every combination of
// filters within four clicks.
func (d *department) UnpagedPath() string { return d.Path + selection{limit: longPage}.query() }

func (d *department) pagePath(n int) string {
	if n == 1 {
		return d.Path
	}
	return d.Path + "page/" + strconv.Itoa(n) + "/"
}

// listing is the products and controls on a page of a department.
type listing struct {
	Department *department
	Products   []*product
	Pages      []link
	Menus      []menu
}

// pages returns the department's plain, paginated pages.
func (d *department) pages() []*page {
	chunks := slices.Collect(slices.Chunk(d.Products, pageSize))
	var pages []*page
	for i, products := range chunks {
		n, label := i+1, d.language.Label.Page
		name, description := d.Name, d.Description
		if n > 1 {
			name += ", " + fmt.Sprintf(label, n)
			description = fmt.Sprintf(label, n) + ". " + description
		}
		p := newPage(d.language, "listing.html", d.pagePath(n), name, description)
		p.subject = fmt.Sprintf("%s %d", d.stock.ID, n)
		p.Listing = &listing{Department: d, Products: products, Menus: d.menus(selection{})}
		for other := 1; other <= len(chunks); other++ {
			p.Listing.Pages = append(p.Listing.Pages, link{fmt.Sprintf(label, other), d.pagePath(other), other == n})
		}
		if n > 1 {
			p.Previous = d.pagePath(n - 1)
		}
		if n < len(chunks) {
			p.Next = d.pagePath(n + 1)
		}
		pages = append(pages, p)
	}
	return pages
}

// related returns the four products that follow the i-th, so that each is linked from its neighbours.
func (d *department) related(i int) []*product {
	var products []*product
	for step := 1; step <= 4; step++ {
		products = append(products, d.Products[(i+step)%len(d.Products)])
	}
	return products
}
