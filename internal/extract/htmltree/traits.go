package htmltree

import hs "github.com/crawlgauge/crawlgauge/internal/extract/htmlscan"

// trait is one of the groups into which the standard's tree construction puts HTML elements.
type trait uint16

const (
	special    trait = 1 << iota // an end tag without a rule of its own does not reach past it
	bounds                       // starts a new scope
	passable                     // special, yet a new list item closes an open one through it
	formatting                   // subject to the adoption agency
	closesP
	closesOwn // has a further rule for what its start tag closes
	tablePart
	childless // void, or never kept open here
	leavesForeign
	unusual // has no number, or starts another namespace
)

// traits is a constant table.
var traits = func() (table [256]trait) {
	mark := func(as trait, tags ...hs.Tag) {
		for _, tag := range tags {
			table[tag] |= as
		}
	}
	mark(special|closesP, hs.Address, hs.Article, hs.Aside, hs.Blockquote, hs.Center, hs.Dd, hs.Details, hs.Dialog,
		hs.Dir, hs.Div, hs.Dl, hs.Dt, hs.Fieldset, hs.Figcaption, hs.Figure, hs.Footer, hs.Form, hs.H1, hs.H2, hs.H3,
		hs.H4, hs.H5, hs.H6, hs.Header, hs.Hgroup, hs.Hr, hs.Li, hs.Listing, hs.Main, hs.Menu, hs.Nav, hs.Ol, hs.P,
		hs.Plaintext, hs.Pre, hs.Search, hs.Section, hs.Summary, hs.Table, hs.Ul, hs.XMP)
	mark(special, hs.Button, hs.Noscript, hs.Select)
	mark(special|bounds, hs.Applet, hs.Caption, hs.Marquee, hs.Object, hs.Table, hs.Td, hs.Template, hs.Th)
	mark(special|tablePart|closesOwn, hs.Caption, hs.Table, hs.Tbody, hs.Td, hs.Tfoot, hs.Th, hs.Thead, hs.Tr)
	mark(passable, hs.Address, hs.Div, hs.P)
	mark(formatting, hs.A, hs.B, hs.Big, hs.Code, hs.Em, hs.Font, hs.I, hs.Nobr, hs.S, hs.Small, hs.Strike,
		hs.Strong, hs.Tt, hs.U)
	mark(closesOwn, hs.A, hs.Button, hs.Dd, hs.Dt, hs.H1, hs.H2, hs.H3, hs.H4, hs.H5, hs.H6, hs.Input, hs.Li,
		hs.Option, hs.Select)
	mark(childless, hs.Area, hs.Base, hs.Basefont, hs.Bgsound, hs.Br, hs.Col, hs.Embed, hs.Frame, hs.Hr, hs.Image,
		hs.Img, hs.Input, hs.Keygen, hs.Link, hs.Meta, hs.Param, hs.Source, hs.Track, hs.Wbr)
	// The end tags of these close nothing inside them, so they need no place on the stack.
	mark(childless, hs.Body, hs.Colgroup, hs.Form, hs.Frameset, hs.Head, hs.HTML)
	mark(leavesForeign, hs.B, hs.Big, hs.Blockquote, hs.Body, hs.Br, hs.Center, hs.Code, hs.Dd, hs.Div, hs.Dl, hs.Dt,
		hs.Em, hs.Embed, hs.H1, hs.H2, hs.H3, hs.H4, hs.H5, hs.H6, hs.Head, hs.Hr, hs.I, hs.Img, hs.Li, hs.Listing,
		hs.Menu, hs.Meta, hs.Nobr, hs.Ol, hs.P, hs.Pre, hs.Ruby, hs.S, hs.Small, hs.Span, hs.Strike, hs.Strong, hs.Sub,
		hs.Sup, hs.Table, hs.Tt, hs.U, hs.Ul, hs.Var)
	mark(unusual, hs.OtherTag, hs.Math, hs.SVG)
	return table
}()

// HeadingLevel returns 1 to 6 for a heading and 0 for any other element.
func HeadingLevel(tag hs.Tag) int {
	if hs.H1 <= tag && tag <= hs.H6 {
		return int(tag-hs.H1) + 1
	}
	return 0
}
