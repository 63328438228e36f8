package htmltree

import hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"

// Start closes what the scanner's start tag implies is over, and returns the namespace of its element.
func (t *Stack) Start(s *hs.Scanner) Space {
	tag := s.Tag()
	if top := t.top(); !top.holdsHTML {
		if !leaves(s) {
			return top.space
		}
		t.leaveForeign()
	}
	switch is := traits[tag]; {
	case tag == hs.SVG:
		return SVG
	case tag == hs.Math:
		return MathML
	case is&(closesOwn|closesP) != 0 && !t.xml:
		if is&closesP != 0 {
			t.closeP()
		}
		if is&closesOwn != 0 {
			t.closeBefore(tag)
		}
	}
	return HTML
}

func (t *Stack) closeBefore(tag hs.Tag) {
	top, at := t.top(), t.innermost
	switch tag {
	case hs.A:
		t.closeFormatting(at[hs.A])
	case hs.Li:
		t.closeWithin(at[hs.Li], top.item)
	case hs.Dd, hs.Dt:
		t.closeWithin(max(at[hs.Dd], at[hs.Dt]), top.item)
	case hs.Button:
		t.closeWithin(at[hs.Button], top.scope)
	case hs.Input, hs.Select:
		t.closeWithin(at[hs.Select], top.scope)
	case hs.Option:
		t.closeWithin(at[hs.Option], int32(t.Depth()))
	case hs.H1, hs.H2, hs.H3, hs.H4, hs.H5, hs.H6:
		t.closeWithin(at[hs.H1], int32(t.Depth()))
	case hs.Table: // one that is in no cell follows the open table instead of nesting
		t.closeWithin(at[hs.Table], top.scope)
	default:
		t.closeBeforeTablePart(tag)
	}
}

func (t *Stack) closeBeforeTablePart(tag hs.Tag) {
	at := t.innermost
	parent := at[hs.Table]
	if parent <= at[hs.Template] {
		return
	}
	switch tag {
	case hs.Td, hs.Th:
		parent = max(parent, at[hs.Thead], at[hs.Tbody], at[hs.Tfoot], at[hs.Tr])
	case hs.Tr:
		parent = max(parent, at[hs.Thead], at[hs.Tbody], at[hs.Tfoot])
	}
	t.closeFrom(parent + 1)
}

// Unnest is End for the usual end tag, that of the innermost element. For any other it does nothing and
// reports false.
func (t *Stack) Unnest(tag hs.Tag) bool {
	last := len(t.open) - 1
	top := &t.open[last]
	if top.name != int32(tag) || tag == hs.OtherTag {
		return false
	}
	t.innermost[tag], t.open = top.sameOut, t.open[:last]
	return true
}

// End closes what the scanner's end tag closes, and reports whether it had an element to close.
func (t *Stack) End(s *hs.Scanner) bool {
	tag := s.Tag()
	if t.Unnest(tag) {
		return true
	}
	if t.Foreign() {
		if tag == hs.P || tag == hs.Br {
			t.leaveForeign()
		} else if name := t.name(s, true); t.closeWithin(t.innermost[name], t.top().html) {
			return true
		}
	}
	name := t.name(s, false)
	top, at := t.top(), t.innermost
	switch is, depth := traits[tag], at[name]; {
	case tag == hs.Template:
		return t.closeWithin(depth, 0)
	case tag == hs.P:
		return t.closeP()
	case tag == hs.Li:
		return t.closeWithin(depth, max(top.scope, at[hs.Ul], at[hs.Ol]))
	case is&tablePart != 0:
		return t.closeWithin(depth, max(at[hs.Table], at[hs.Template]))
	case is&formatting != 0:
		return t.closeFormatting(depth)
	case is&special != 0:
		return t.closeWithin(depth, top.scope)
	default:
		return t.closeWithin(depth, top.special)
	}
}

func (t *Stack) closeP() bool {
	return t.closeWithin(t.innermost[hs.P], max(t.top().scope, t.innermost[hs.Button]))
}

// closeFormatting stands in for the adoption agency, after which a block or a link inside the element goes on.
func (t *Stack) closeFormatting(depth int32) bool {
	top := t.top()
	if depth <= top.scope {
		return false
	}
	if depth < max(top.special, t.innermost[hs.A]) {
		e := &t.open[depth]
		t.innermost[e.name], e.name, e.sameOut = e.sameOut, 0, 0
	} else {
		t.closeFrom(depth)
	}
	return true
}

func (t *Stack) leaveForeign() {
	for !t.top().holdsHTML {
		t.Pop()
	}
}

// leaves reports whether a start tag in SVG or MathML shows that their end tag was forgotten.
func leaves(s *hs.Scanner) bool {
	return traits[s.Tag()]&leavesForeign != 0 ||
		s.Tag() == hs.Font && (s.Has(hs.AttrColor) || s.Has(hs.AttrFace) || s.Has(hs.AttrSize))
}

// isIntegrationPoint reports whether a foreign element holds HTML.
func isIntegrationPoint(s *hs.Scanner, space Space) bool {
	switch s.Tag() {
	case hs.ForeignObject, hs.Desc, hs.Title:
		return space == SVG
	case hs.Mi, hs.Mn, hs.Mo, hs.Ms, hs.Mtext:
		return space == MathML
	case hs.AnnotationXML:
		encoding := s.Attr(hs.AttrEncoding)
		return space == MathML && (hs.EqualFold(encoding, "text/html") || hs.EqualFold(encoding, "application/xhtml+xml"))
	default:
		return false
	}
}
