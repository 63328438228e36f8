package page

// Edge is a link without its texts: what it takes to walk a site.
type Edge struct {
	Target ID
	Type   LinkType
	Marks  Marks
}

// Link returns a link with the edge's target, type and marks.
func (e Edge) Link() Link {
	return Link{Target: e.Target, Type: e.Type, Marks: e.Marks}
}

// Edge returns the link without its texts.
func (l Link) Edge() Edge {
	return Edge{Target: l.Target, Type: l.Type, Marks: l.Marks}
}

// Use says what a URL is requested for; a higher use gives all that a lower one does. The numbers are
// stored in crawl files.
type Use uint8

// The uses.
const (
	Unused  Use = iota
	AsCheck     // only its status and headers: resources and external URLs
	AsCode      // a script or stylesheet, downloaded for --scan
	AsPage      // read in full; only these count toward --max-pages
)
