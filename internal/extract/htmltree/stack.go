// Package htmltree follows which elements are open as the HTML standard's tree construction does (section
// 13.2.6), without building a tree and in constant time per tag. It leaves out the steps that move or copy
// nodes: content misplaced in a table stays where it is written, and a formatting element that was closed by
// mistake is not opened again.
package htmltree

import (
	hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"
	"github.com/crawlgauge/crawlgauge/internal/extract/keyset"
)

// Space is a namespace.
type Space uint8

// The namespaces.
const (
	HTML Space = iota
	SVG
	MathML
)

// Stack is the stack of open elements. Call Reset before its first use.
type Stack struct {
	open []element // open[0] is the root, so that depth 0 can mean "none"
	// innermost holds, for each name, the depth of the innermost open element. With the depths kept in each
	// element it answers every question that the standard answers by walking the stack.
	innermost []int32
	unknown   keyset.Set // names that htmlscan has no number for
	lower     []byte
	xml       bool
}

type element struct {
	name    int32 // an index into innermost; 0 once the element is closed with its content still open
	sameOut int32 // the next element outwards with this name
	// The innermost element, this one included, that starts a scope, is special, stops the search for an
	// open list item, and is HTML.
	scope, special, item, html int32

	space     Space
	holdsHTML bool // an HTML element or an integration point
}

// Names are numbered: HTML tags, then foreign tags, then an HTML and a foreign number for each unknown name.
const knownNames = 2 * int(hs.NumTags)

// Reset starts on another document. In XML, "/>" closes any element and a start tag closes none.
func (t *Stack) Reset(xml bool) {
	t.open = append(t.open[:0], element{holdsHTML: true})
	t.innermost = append(t.innermost[:0], make([]int32, knownNames)...)
	t.unknown.Reset()
	t.xml = xml
}

// Depth counts the open elements.
func (t *Stack) Depth() int { return len(t.open) - 1 }

// Foreign reports whether the innermost open element is SVG or MathML.
func (t *Stack) Foreign() bool { return t.top().space != HTML }

// Inside reports whether an HTML element with this tag is open.
func (t *Stack) Inside(tag hs.Tag) bool { return t.innermost[tag] != 0 }

// Pop closes the innermost open element.
func (t *Stack) Pop() { t.closeFrom(int32(t.Depth())) }

// Push opens the element of the scanner's start tag, in the namespace that Start gave. It reports whether
// the element stays open to take content.
func (t *Stack) Push(s *hs.Scanner, space Space) bool {
	tag := s.Tag()
	is := traits[tag]
	if space != HTML {
		is = 0
	}
	if s.SelfClosing() && (space != HTML || t.xml) || is&childless != 0 ||
		is&tablePart != 0 && tag != hs.Table && !t.Inside(hs.Table) {
		return false
	}
	holdsHTML := space == HTML
	if !holdsHTML && isIntegrationPoint(s, space) {
		holdsHTML, is = true, special|bounds
	}
	outerHTML := t.top().html
	t.push(t.name(s, space != HTML), is)
	if space != HTML {
		e := t.top()
		e.space, e.holdsHTML, e.html = space, holdsHTML, outerHTML
	}
	return true
}

// Nest is Start and Push for the usual start tag, which closes nothing and opens an HTML element inside another.
// For any other it does nothing and reports false.
func (t *Stack) Nest(tag hs.Tag) bool {
	is, top := traits[tag], t.top()
	if is&(childless|tablePart|unusual) != 0 || top.space != HTML || t.xml || is&closesP != 0 && t.Inside(hs.P) {
		return false
	}
	if is&closesOwn != 0 && (tag != hs.A || t.Inside(hs.A)) && (tag != hs.Li || t.innermost[hs.Li] >= top.item) {
		return false
	}
	t.push(int32(tag), is)
	return true
}

// push opens an HTML element.
func (t *Stack) push(name int32, is trait) {
	depth := int32(len(t.open))
	t.open = append(t.open, element{})
	// Field by field: copying the parent whole stalls on the stores that have only just made it.
	parent, e := &t.open[depth-1], &t.open[depth]
	e.scope, e.special, e.item = parent.scope, parent.special, parent.item
	e.name, e.sameOut, e.html, e.holdsHTML = name, t.innermost[name], depth, true
	t.innermost[name] = depth
	if is&special != 0 {
		e.special = depth
		if is&passable == 0 {
			e.item = depth
		}
		if is&bounds != 0 {
			e.scope = depth
		}
	}
}

func (t *Stack) top() *element { return &t.open[len(t.open)-1] }

// name numbers the scanner's tag. Headings share a number, because the end tag of one closes any.
func (t *Stack) name(s *hs.Scanner, foreign bool) int32 {
	switch tag := s.Tag(); {
	case tag == hs.OtherTag:
		return t.unknownName(s.Data(), foreign)
	case foreign:
		return int32(tag) + int32(hs.NumTags)
	case HeadingLevel(tag) != 0:
		return int32(hs.H1)
	default:
		return int32(tag)
	}
}

func (t *Stack) unknownName(name []byte, foreign bool) int32 {
	t.lower = hs.AppendLower(t.lower[:0], name)
	number, added := t.unknown.Add(t.lower)
	if added {
		t.innermost = append(t.innermost, 0, 0)
	}
	if foreign {
		return int32(knownNames + 2*number + 1)
	}
	return int32(knownNames + 2*number)
}

// closeFrom closes the element at a depth and all inside it.
func (t *Stack) closeFrom(depth int32) {
	for i := len(t.open) - 1; i >= int(depth); i-- {
		t.innermost[t.open[i].name] = t.open[i].sameOut
	}
	t.open = t.open[:depth]
}

// closeWithin closes the element at a depth, if there is one and it is not outside the element at limit.
func (t *Stack) closeWithin(depth, limit int32) bool {
	if depth == 0 || depth < limit {
		return false
	}
	t.closeFrom(depth)
	return true
}
