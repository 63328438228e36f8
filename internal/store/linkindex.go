package store

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// maxKeptLinks bounds the memory of a linkIndex to 64 MB for links. Those beyond are read for each query.
const maxKeptLinks = 8 << 20

// bareLink is a link without its texts.
type bareLink struct {
	target               page.ID
	kind                 page.LinkType
	position             page.Position
	follow, renderedOnly bool
}

// linkEnd is what the links table says of a URL.
type linkEnd struct {
	url, kind, answer string
	status            int64
}

func selectEnds() string {
	return "SELECT id, url, kind, " + answerOf("n", "r") + ", coalesce(status, 0) FROM urls JOIN nodes n USING (id) LEFT JOIN responses r USING (id)"
}

// linkIndex holds what the links table is filtered by, so that a query need not unpack the links it passes over.
type linkIndex struct {
	links *Links
	// ends is indexed by ID, and byURL lists the IDs in the table's order.
	ends  []linkEnd
	byURL []page.ID
	// bare is indexed by source, and nil for those whose links are not kept. whole says that none of these has any.
	bare  [][]bareLink
	whole bool
}

func (r *Reader) loadLinkIndex(ctx context.Context) (_ *linkIndex, err error) {
	x := &linkIndex{}
	if x.links, err = r.links(); err != nil {
		return nil, err
	}
	x.ends, x.bare = make([]linkEnd, x.links.lastID+1), make([][]bareLink, x.links.lastID+1)
	kept := make(chan error, 1)
	go func() { kept <- x.keepLinks(ctx, maxKeptLinks) }()
	var words vocabulary
	err = r.file.scan(ctx, selectEnds()+" ORDER BY url", func(c *cursor) error {
		id := page.ID(c.int(0))
		if id > x.links.lastID {
			return errPacking
		}
		x.ends[id], x.byURL = linkEnd{c.text(1), words.of(c.bytes(2)), words.of(c.bytes(3)), c.int(4)}, append(x.byURL, id)
		return nil
	})
	if keepErr := <-kept; err == nil {
		err = keepErr
	}
	return x, err
}

// keepLinks reads links until it has about room of them.
func (x *linkIndex) keepLinks(ctx context.Context, room int) error {
	x.whole = true
	return x.links.file.eachBlob(ctx, x.links.lastID, func(id page.ID, blob []byte) error {
		if room <= 0 {
			x.whole = false
			return nil
		}
		u := unpacker{blob: blob}
		x.bare[id] = make([]bareLink, u.count())
		for i := range x.bare[id] {
			edge, position := u.edge(x.links.lastID)
			x.bare[id][i] = bareLink{edge.Target, edge.Type, position, page.Link{Marks: edge.Marks}.Follow(), edge.Marks.Has(page.RenderedOnly)}
		}
		room -= len(x.bare[id])
		return u.err()
	})
}

// sourceLinks are the links of one URL. Their texts are read when first asked for.
type sourceLinks struct {
	source page.ID
	bare   []bareLink
	full   []page.Link
}

func (x *linkIndex) from(ctx context.Context, source page.ID) (*sourceLinks, error) {
	s := &sourceLinks{source: source, bare: x.bare[source]}
	if s.bare != nil || x.whole {
		return s, nil
	}
	err := x.readTexts(ctx, s)
	for _, l := range s.full {
		s.bare = append(s.bare, bareLink{l.Target, l.Type, l.Position, l.Follow(), l.Marks.Has(page.RenderedOnly)})
	}
	return s, err
}

func (x *linkIndex) readTexts(ctx context.Context, s *sourceLinks) (err error) {
	if s.full == nil {
		s.full, err = x.links.From(ctx, s.source)
	}
	return err
}

// value returns a column of one link. Its texts must have been read if the column is one of them.
func (x *linkIndex) value(column string, s *sourceLinks, at int) any {
	switch l := s.bare[at]; column {
	case "source":
		return x.ends[s.source].url
	case "target":
		return x.ends[l.target].url
	case "target_status":
		return orNull(x.ends[l.target].status)
	case "target_kind":
		return x.ends[l.target].kind
	case "target_answer":
		return x.ends[l.target].answer
	case "type":
		return l.kind.String()
	case "position":
		return l.position.String()
	case "follow":
		return oneIf(l.follow)
	case "rendered_only":
		return oneIf(l.renderedOnly)
	case "to_itself":
		return oneIf(l.target == s.source)
	default:
		return linkText(column, &s.full[at])
	}
}
