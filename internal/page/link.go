package page

// ID numbers a URL within one crawl, from 1.
type ID uint32

// LinkType says how a page refers to a URL. The numbers are stored in crawl files: only append.
type LinkType uint8

// The link types.
const (
	LinkA          LinkType = iota // <a> and <area>
	LinkRedirect                   // the Location of a 3xx response or, marked RenderedOnly, where a script sends the browser
	LinkRefresh                    // a meta refresh or Refresh header
	LinkCanonical                  // element or header
	LinkHreflang                   // element or header
	LinkPagination                 // <link rel=next> and <link rel=prev>
	LinkFrame                      // <iframe> and <frame>
	LinkImage                      // <img>, srcset, <picture> sources, posters, icons, SVG <image> and <use>
	LinkScript                     // <script src>, modulepreload
	LinkStyle                      // <link rel=stylesheet>
	LinkMedia                      // video, audio, track, embed, object, manifest, preloaded fonts
	LinkJS                         // guessed from a handler or script
	LinkJSON                       // guessed from JSON
	LinkCSS                        // found in CSS
)

// String returns the type's name in the links table.
func (t LinkType) String() string {
	return name(t, "a", "redirect", "refresh", "canonical", "hreflang", "pagination", "frame",
		"image", "script", "style", "media", "js", "json", "css")
}

// Guessed reports whether the link was found by scanning code, so that it may not be a link at all.
func (t LinkType) Guessed() bool {
	return t == LinkJS || t == LinkJSON || t == LinkCSS
}

// Position is the part of a page in which a link stands. The numbers are stored in crawl files.
type Position uint8

// The positions. A link in a response header, a script file or a stylesheet counts as in the head.
const (
	InHead Position = iota
	InNav
	InHeader
	InMain
	InAside
	InFooter
)

// String returns the position's name in the links table.
func (p Position) String() string {
	return name(p, "head", "nav", "header", "main", "aside", "footer")
}

// Marks are yes-or-no facts about a link. The bits are stored in crawl files: only append.
type Marks uint16

// The marks.
const (
	RelNofollow  Marks = 1 << iota // rel holds nofollow, ugc or sponsored
	PageNofollow                   // the page's robots directives say nofollow
	Instant                        // a refresh after 0 seconds
	Asset                          // a guessed link that names an image, font, script or style, not a page
	ImgElement                     // the URL an <img> shows (its src or lazy-loading stand-in), once per element
	NoAlt                          // that <img> has no alt attribute; an empty one counts as present
	NoSize                         // that <img> has no room kept for it by its attributes or its style
	ImageAnchor                    // an <a> with no text of its own around an image
	Invisible                      // that <img> is hidden, or a single pixel
	Decorative                     // that <img> or <a> is kept from screen readers by aria-hidden, or that <img> by its role
	Labelled                       // that <img> has an aria-label, or it or that <a> has an aria-labelledby
	Spare                          // a size or fallback of a responsive image other than the one that a phone is taken to load
	RenderedOnly                   // before scripts ran, the page had no link of this type to this target
	RawOnly                        // scripts removed the page's last link of this type to this target
)

// Has reports whether any of the given marks is set.
func (m Marks) Has(marks Marks) bool { return m&marks != 0 }

// Link is one reference from a page to a URL.
type Link struct {
	// Target is an index into Document.Targets while a page is being read, and the URL's ID once it
	// belongs to a crawl.
	Target   ID
	Type     LinkType
	Position Position
	Marks    Marks
	// Anchor is the link's text, an image's alt text, or an alternate's language.
	Anchor string
	// Rel is the rel attribute in lower case, with single spaces.
	Rel string
	// Fragment is what followed the # in the reference, as written.
	Fragment string
}

// Follow reports whether the page lets robots follow the link.
func (l Link) Follow() bool {
	return !l.Marks.Has(RelNofollow | PageNofollow)
}

// Embeds reports whether the link loads a resource into the page instead of leading to another page.
func (l Link) Embeds() bool {
	switch l.Type {
	case LinkImage, LinkScript, LinkStyle, LinkMedia:
		return true
	default:
		return l.Marks.Has(Asset)
	}
}

func name[T ~uint8](value T, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return "unknown"
}
