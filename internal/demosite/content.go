package demosite

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"

	"github.com/pelletier/go-toml/v2"
)

//go:embed content static templates
var files embed.FS

// stock is content/departments.toml: what the shop sells, whatever the language.
type stock struct {
	Places      []string    // hills that lend their names to products
	Departments []stockLine `toml:"department"`
}

type stockLine struct {
	ID       string
	Cheapest int
	Step     int
	Grams    []int
	Shape    string // an SVG path: the outline on product pictures
}

// language is content/CODE/shop.toml, and the departments that are translated into it.
type language struct {
	Code, Name, Home string
	Price            string // a format for a number of pounds
	Colours          []string
	Trials, Promises []string
	Grades           []passage `toml:"grade"`
	Label            labels
	Account, Footer  []link
	Departments      []*department `toml:"-"`
}

type labels struct {
	Tagline, Departments, Home, Page, Notice string
	Details, Tested, Care, Related           string
	Weight, Material, Colours, Item          string
	Basket, Wishlist                         string
	SeeAlso                                  string `toml:"see_also"`
	SeeAll                                   string `toml:"see_all"`
}

// departmentText is content/CODE/ID.toml.
type departmentText struct {
	Slug, Name, Description string
	Intro, Care             string
	Materials, Features     []string
	Kinds                   []passage `toml:"kind"`
}

// passage describes a kind or a grade of product, in one line and at length.
type passage struct{ Name, Summary, Text string }

// article is a file in content/articles.
type article struct {
	Path, Language              string
	Title, Heading, Description string
	Body                        template.HTML
}

// load decodes an embedded TOML file.
func load[T any](name string) T {
	var value T
	decoder := toml.NewDecoder(bytes.NewReader(must(files.ReadFile(name))))
	if err := decoder.DisallowUnknownFields().Decode(&value); err != nil {
		panic(fmt.Sprintf("demosite: %s: %v", name, err))
	}
	return value
}

// must is for errors that only a mistake in the embedded files can cause. Every test builds the whole shop, so
// none of them reaches a user.
func must[T any](value T, err error) T {
	if err != nil {
		panic("demosite: " + err.Error())
	}
	return value
}
