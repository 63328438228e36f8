package extract

// mode says what becomes of the content of an element.
type mode uint8

const (
	shown  mode = iota
	label       // its text names an image
	silent      // its text is not part of the page's
	inert       // a template: nothing in it counts
)

// context is what an element hands down to its content.
type context struct {
	region
	mode mode
}

// scope is an open element that changed the context or whose text is wanted. Few elements are either.
type scope struct {
	depth   int
	outer   context
	anchor  bool
	heading int // its number in Facts.Headings, from 1
	from    capture
}

// enter notes that something ends with the element just opened.
func (e *Extractor) enter(s scope) {
	s.depth, s.outer = e.tree.Depth(), e.context
	e.scopes = append(e.scopes, s)
}

func (e *Extractor) enterMode(m mode, opened bool) {
	if opened && m > e.mode {
		e.enter(scope{})
		e.mode = m
	}
}

// sync ends the scopes of elements that are no longer open.
func (e *Extractor) sync() {
	if n := len(e.scopes); n > 0 && e.scopes[n-1].depth > e.tree.Depth() {
		e.leaveScopes(e.tree.Depth())
	}
}

func (e *Extractor) leaveScopes(depth int) {
	for n := len(e.scopes); n > 0 && e.scopes[n-1].depth > depth; n-- {
		s := &e.scopes[n-1]
		if s.anchor {
			e.closeAnchor()
		}
		if s.heading != 0 {
			e.closeHeading(s)
		}
		e.context, e.scopes = s.outer, e.scopes[:n-1]
		e.text.setZone(e.zone)
	}
}
