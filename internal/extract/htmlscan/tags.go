package htmlscan

// Tag numbers an element name, whatever its case.
type Tag uint8

// The elements that affect how a page is parsed or read. Every other name is OtherTag.
const (
	OtherTag Tag = iota
	A
	Address
	AnnotationXML
	Applet
	Area
	Article
	Aside
	Audio
	B
	Base
	Basefont
	Bgsound
	Big
	Blockquote
	Body
	Br
	Button
	Caption
	Center
	Code
	Col
	Colgroup
	Datalist
	Dd
	Desc
	Details
	Dialog
	Dir
	Div
	Dl
	Dt
	Em
	Embed
	Fieldset
	Figcaption
	Figure
	Font
	Footer
	ForeignObject
	Form
	Frame
	Frameset
	H1
	H2
	H3
	H4
	H5
	H6
	Head
	Header
	Hgroup
	Hr
	HTML
	I
	Iframe
	Image
	Img
	Input
	Keygen
	Label
	Legend
	Li
	Link
	Listing
	Main
	Marquee
	Math
	Menu
	Meta
	Metadata
	Mi
	Mn
	Mo
	Ms
	Mtext
	Nav
	Nobr
	Noembed
	Noframes
	Noscript
	Object
	Ol
	Optgroup
	Option
	P
	Param
	Picture
	Plaintext
	Pre
	Ruby
	S
	Script
	Search
	Section
	Select
	Small
	Source
	Span
	Strike
	Strong
	Style
	Sub
	Summary
	Sup
	SVG
	Table
	Tbody
	Td
	Template
	Textarea
	Tfoot
	Th
	Thead
	Title
	Tr
	Track
	Tt
	U
	Ul
	Use
	Var
	Video
	Wbr
	XMP
	// NumTags is one more than the highest Tag.
	NumTags
)

var tagNames = [NumTags]string{
	A: "a", Address: "address", AnnotationXML: "annotation-xml", Applet: "applet", Area: "area",
	Article: "article", Aside: "aside", Audio: "audio", B: "b", Base: "base", Basefont: "basefont",
	Bgsound: "bgsound", Big: "big", Blockquote: "blockquote", Body: "body", Br: "br", Button: "button",
	Caption: "caption", Center: "center", Code: "code", Col: "col", Colgroup: "colgroup", Datalist: "datalist",
	Dd: "dd", Desc: "desc", Details: "details", Dialog: "dialog", Dir: "dir", Div: "div", Dl: "dl", Dt: "dt",
	Em: "em", Embed: "embed", Fieldset: "fieldset", Figcaption: "figcaption", Figure: "figure", Font: "font",
	Footer: "footer", ForeignObject: "foreignobject", Form: "form", Frame: "frame", Frameset: "frameset",
	H1: "h1", H2: "h2", H3: "h3", H4: "h4", H5: "h5", H6: "h6", Head: "head", Header: "header", Hgroup: "hgroup",
	Hr: "hr", HTML: "html", I: "i", Iframe: "iframe", Image: "image", Img: "img", Input: "input",
	Keygen: "keygen", Label: "label", Legend: "legend", Li: "li", Link: "link", Listing: "listing", Main: "main",
	Marquee: "marquee", Math: "math", Menu: "menu", Meta: "meta", Metadata: "metadata", Mi: "mi", Mn: "mn",
	Mo: "mo", Ms: "ms", Mtext: "mtext", Nav: "nav", Nobr: "nobr", Noembed: "noembed", Noframes: "noframes",
	Noscript: "noscript", Object: "object", Ol: "ol", Optgroup: "optgroup", Option: "option", P: "p",
	Param: "param", Picture: "picture", Plaintext: "plaintext", Pre: "pre", Ruby: "ruby", S: "s",
	Script: "script", Search: "search", Section: "section", Select: "select", Small: "small", Source: "source",
	Span: "span", Strike: "strike", Strong: "strong", Style: "style", Sub: "sub", Summary: "summary", Sup: "sup",
	SVG: "svg", Table: "table", Tbody: "tbody", Td: "td", Template: "template", Textarea: "textarea",
	Tfoot: "tfoot", Th: "th", Thead: "thead", Title: "title", Tr: "tr", Track: "track", Tt: "tt", U: "u",
	Ul: "ul", Use: "use", Var: "var", Video: "video", Wbr: "wbr", XMP: "xmp",
}

// String returns the name in lower case, or "" for OtherTag.
func (t Tag) String() string { return tagNames[t] }
