package demosite

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// colour is a value of the color filter, and the paint for its pictures. Each language names them in this order.
type colour struct{ id, paint string }

func colours() []colour {
	return []colour{{"green", "#2f6b4f"}, {"blue", "#2b5d8a"}, {"red", "#a8352b"}, {"orange", "#d9772b"}}
}

// product is one item of stock, described in one language.
type product struct {
	Number, Price, Grams     int
	Path, Image              string
	Name, Summary, PriceText string
	Pitch, Build, Material   string
	Trial, Care, Promise     string
	Features, ColourNames    []string

	description string
	colours     []colour
	department  *department
}

// design is what sets a product apart within its department.
type design struct {
	number, kind, grade int
	place, suffix       string
}

// newProduct writes a product's text from its kind, its grade and a choice among the shared sentences. The choice
// is seeded by the item number, and is wide enough that no two products are near-duplicates.
func newProduct(d *department, m design) *product {
	lang := d.language
	kind, grade := d.Kinds[m.kind], lang.Grades[m.grade]
	name := m.place + " " + kind.Name + m.suffix
	named := func(text string) string { return strings.ReplaceAll(text, "{name}", name) }
	choice := rand.New(rand.NewPCG(uint64(m.number), 0))
	p := &product{
		Number:      m.number,
		Price:       d.priceAt(m.grade*len(d.Kinds)+m.kind) - 1,
		Grams:       d.stock.Grams[m.kind] * (112 - 8*m.grade) / 100 / 5 * 5,
		Path:        d.Path + strings.ToLower(strings.ReplaceAll(name, " ", "-")) + "/",
		Image:       fmt.Sprintf("/media/%d.svg", m.number),
		Name:        name,
		Summary:     kind.Summary + " " + grade.Summary,
		Pitch:       named(kind.Text),
		Build:       grade.Text,
		Material:    d.Materials[m.grade],
		Trial:       named(lang.Trials[choice.IntN(len(lang.Trials))]),
		Care:        d.Care,
		Promise:     lang.Promises[choice.IntN(len(lang.Promises))],
		description: name + ". " + kind.Summary,
		department:  d,
	}
	p.PriceText = fmt.Sprintf(lang.Price, p.Price)
	for _, i := range choice.Perm(len(d.Features))[:3] {
		p.Features = append(p.Features, d.Features[i])
	}
	// Two neighbouring colours each, so that every colour occurs in every price band and no filter is empty.
	palette := colours()
	for offset := range 2 {
		i := (m.kind + m.grade + offset) % len(palette)
		p.colours = append(p.colours, palette[i])
		p.ColourNames = append(p.ColourNames, lang.Colours[i])
	}
	return p
}

// picture holds the values for templates/picture.svg.
type picture struct {
	Shape, Paint string
	Sun, Peak    int
}

func (p *product) picture() picture {
	// The multipliers only scatter the scenery from one item number to the next.
	return picture{p.department.stock.Shape, p.colours[0].paint, 40 + p.Number*53%320, 60 + p.Number*97%280}
}
