package demosite

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"
)

// longPage is the one value of the limit parameter.
const longPage = "24"

// selection is a state of the layered navigation. Only values that a menu offers are ever stored in it, so the
// number of URLs is finite: (4+1) colours x (3+1) prices x (4+1) orders x (1+1) limits for each department.
type selection struct {
	colour string
	price  band
	sort   sorting
	limit  string
}

// band is a range of prices that includes from and excludes below. The zero value is any price.
type band struct {
	id, name    string
	from, below int
}

type sorting struct{ order, dir, name string }

// menu is one group of choices beside a listing.
type menu struct {
	Name  string
	Links []link
}

func sortings() []sorting {
	return []sorting{
		{"price", "asc", "Lowest price"}, {"price", "desc", "Highest price"},
		{"name", "asc", "Name, A to Z"}, {"name", "desc", "Name, Z to A"},
	}
}

// bands cuts the department's sixteen prices into near thirds.
func (d *department) bands() []band {
	low, high := d.priceAt(4), d.priceAt(10)
	return []band{
		{fmt.Sprintf("0-%d", low), fmt.Sprintf("Under £%d", low), 0, low},
		{fmt.Sprintf("%d-%d", low, high), fmt.Sprintf("£%d to £%d", low, high), low, high},
		{fmt.Sprintf("%d-", high), fmt.Sprintf("£%d and over", high), high, math.MaxInt},
	}
}

// selected reads a query, ignoring whatever no menu offers.
func (d *department) selected(query url.Values) selection {
	var s selection
	for _, c := range colours() {
		if c.id == query.Get("color") {
			s.colour = c.id
		}
	}
	for _, b := range d.bands() {
		if b.id == query.Get("price") {
			s.price = b
		}
	}
	for _, o := range sortings() {
		if o.order == query.Get("order") && o.dir == query.Get("dir") {
			s.sort = o
		}
	}
	if query.Get("limit") == longPage {
		s.limit = longPage
	}
	return s
}

// query writes the parameters in one fixed order, so that a selection has one URL.
func (s selection) query() string {
	var pairs []string
	for _, p := range [][2]string{
		{"color", s.colour}, {"price", s.price.id}, {"order", s.sort.order}, {"dir", s.sort.dir}, {"limit", s.limit},
	} {
		if p[1] != "" {
			pairs = append(pairs, p[0]+"="+p[1])
		}
	}
	if pairs == nil {
		return ""
	}
	return "?" + strings.Join(pairs, "&")
}

// menus links every selection that differs from s in one choice.
func (d *department) menus(s selection) []menu {
	if !d.Filters {
		return nil
	}
	to := func(text string, next selection) link { return link{text, d.Path + next.query(), next == s} }
	byColour := []link{to("Any colour", selection{"", s.price, s.sort, s.limit})}
	for _, c := range colours() {
		byColour = append(byColour, to("In "+c.id, selection{c.id, s.price, s.sort, s.limit}))
	}
	byPrice := []link{to("Any price", selection{s.colour, band{}, s.sort, s.limit})}
	for _, b := range d.bands() {
		byPrice = append(byPrice, to(b.name, selection{s.colour, b, s.sort, s.limit}))
	}
	byOrder := []link{to("Our order", selection{s.colour, s.price, sorting{}, s.limit})}
	for _, o := range sortings() {
		byOrder = append(byOrder, to(o.name, selection{s.colour, s.price, o, s.limit}))
	}
	byLimit := []link{
		to(fmt.Sprint(pageSize, " products"), selection{s.colour, s.price, s.sort, ""}),
		to(longPage+" products", selection{s.colour, s.price, s.sort, longPage}),
	}
	return []menu{{"Colour", byColour}, {"Price", byPrice}, {"Sort by", byOrder}, {"Show", byLimit}}
}

// matching returns the products that a selection shows.
func (d *department) matching(s selection) []*product {
	products := slices.DeleteFunc(slices.Clone(d.Products), func(p *product) bool {
		inColour := s.colour == "" || slices.ContainsFunc(p.colours, func(c colour) bool { return c.id == s.colour })
		inBand := s.price == band{} || s.price.from <= p.Price && p.Price < s.price.below
		return !inColour || !inBand
	})
	if s.sort.order == "name" {
		slices.SortFunc(products, func(a, b *product) int { return cmp.Compare(a.Name, b.Name) })
	}
	if s.sort.dir == "desc" {
		slices.Reverse(products)
	}
	if s.limit == "" {
		products = products[:min(len(products), pageSize)]
	}
	return products
}

// filtered returns the page as a query changes it. Its canonical stays that of the plain page.
func (p *page) filtered(query url.Values) *page {
	if p.Listing == nil || !p.Listing.Department.Filters {
		return p
	}
	d := p.Listing.Department
	s := d.selected(query)
	if s == (selection{}) {
		return p
	}
	view := *p
	view.Listing = &listing{Department: d, Products: d.matching(s), Menus: d.menus(s)}
	view.Alternates, view.Previous, view.Next, view.SeeAlso = nil, "", "", nil
	view.delay = filterDelay
	return &view
}
