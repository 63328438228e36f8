package tables

import (
	"fmt"

	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// The measures of the picture, in pixels but for its columns, which share the width.
const (
	maxColumns   = 4
	maxHeight    = 620
	minHeight    = 160
	labelHeight  = 22
	twoLines     = 42
	heightOfPage = 30
)

// icicle draws a branch as a column, and its parts in the columns to its right, each as high as its pages.
type icicle struct {
	Height int
	Boxes  []box

	namer
	top     *branch
	columns int
	perPage float64
}

// box is a part of the picture. Lines says how many lines of text it has room for.
type box struct {
	X, Width, Y, Height string
	Name, Pages, Href   string
	Summary             string
	Lines               int
	Shares              []share
}

// share is the part of a box's width that one kind of page takes.
type share struct{ X, Width, Class string }

func newIcicle(n namer, top *branch) *icicle {
	pages := top.all.total()
	p := &icicle{namer: n, top: top, Height: min(max(pages*heightOfPage, minHeight), maxHeight)}
	p.perPage = float64(p.Height) / float64(pages)
	p.columns = p.depth(top, 1)
	p.draw(top, 0, 0)
	return p
}

func (p *icicle) height(m mix) float64 { return float64(m.total()) * p.perPage }

// depth returns the columns that a branch in a column needs.
func (p *icicle) depth(b *branch, column int) int {
	most := column
	if column < maxColumns && !b.isLeaf() {
		most++
		for _, part := range b.parts() {
			if p.height(part.all) >= labelHeight {
				most = max(most, p.depth(part, column+1))
			}
		}
	}
	return most
}

func (p *icicle) draw(b *branch, column int, y float64) {
	href := p.href(b)
	if b == p.top {
		href = p.list(b)
	}
	p.add(p.name(b, b == p.top), href, b.all, column, y)
	if column+1 == p.columns {
		return
	}
	parts := b.parts()
	rest, left := b.all, b.partsInAll
	rest.add(b.own, -1)
	for _, part := range parts {
		if p.height(part.all) < labelHeight && left > 1 {
			break
		}
		p.draw(part, column+1, y)
		rest.add(part.all, -1)
		y, left = y+p.height(part.all), left-1
	}
	if left == 0 {
		return
	}
	if b == p.top {
		href = "#parts"
	}
	p.add(termtext.Count(left, "smaller part"), href, rest, column+1, y)
}

func (p *icicle) add(name, href string, m mix, column int, y float64) {
	const gutter, gap = 0.3, 2
	width, height := 100/float64(p.columns), p.height(m)
	b := box{
		X: percent(float64(column) * width), Width: percent(width - gutter), Y: fmt.Sprintf("%.1f", y), Height: fmt.Sprintf("%.1f", max(height-gap, 1)),
		Name: name, Href: href, Pages: termtext.Count(m.total(), "page"), Summary: m.String(), Shares: m.shares(),
	}
	for _, needed := range []float64{labelHeight, twoLines} {
		if height >= needed {
			b.Lines++
		}
	}
	p.Boxes = append(p.Boxes, b)
}

func percent(value float64) string { return fmt.Sprintf("%.2f%%", value) }

// shares gives a kind that is there a visible width, so that one error among thousands of pages shows.
func (m mix) shares() (all []share) {
	const least = 1.5
	var widths [store.PageKinds]float64
	var sum, x float64
	for kind, n := range m {
		if n > 0 {
			widths[kind] = max(100*float64(n)/float64(m.total()), least)
			sum += widths[kind]
		}
	}
	for kind, width := range widths {
		if width > 0 {
			all = append(all, share{percent(x), percent(100 * width / sum), legend()[kind].Tone})
			x += 100 * width / sum
		}
	}
	return all
}
