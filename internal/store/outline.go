package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// The kinds of pages that an Outline tells apart.
const (
	IndexablePages = iota
	ExcludedPages
	RedirectingPages
	FailingPages
	UnjudgedPages
	// PageKinds is their number, and the kind of a directory that is no page.
	PageKinds
)

// deepestDirectory is where a path is no longer split.
const deepestDirectory = 30

// Outline is the pages as a tree. Its lists are indexed by node. Node 0 is the whole, and the others are in the order
// of their keys: a page's URL, or the start of the URLs in a directory.
type Outline struct {
	Parents, Kinds []uint32
	// IDs has a node's page, or the first in its directory. lengths has how much of that URL is the key.
	IDs, lengths []uint32
	file         *File
}

func (o *Outline) lists() map[string]*[]uint32 {
	return map[string]*[]uint32{"/parents": &o.Parents, "/kinds": &o.Kinds, "/ids": &o.IDs, "/lengths": &o.lengths}
}

func outlineName(byClicks bool) string {
	if byClicks {
		return "clicks"
	}
	return "directories"
}

// Outline hangs each page below its directory, or below the page before it on its shortest click path.
func (f *File) Outline(ctx context.Context, byClicks bool) (*Outline, error) {
	if indexed, err := f.Indexed(ctx); err != nil {
		return nil, err
	} else if indexed {
		return f.readOutline(ctx, outlineName(byClicks))
	}
	directories, clicks, err := f.outlines(ctx)
	if byClicks {
		return clicks, err
	}
	return directories, err
}

func (f *File) readOutline(ctx context.Context, name string) (o *Outline, err error) {
	o = &Outline{file: f}
	for list, numbers := range o.lists() {
		if *numbers, err = f.numbers(ctx, name+list, -1, maxKey); err != nil {
			return nil, err
		}
	}
	n := len(o.Parents)
	if n == 0 || len(o.Kinds) != n || len(o.IDs) != n || len(o.lengths) != n || int(slices.Max(o.Parents)) >= n || slices.Max(o.Kinds) > PageKinds {
		return nil, f.explain(errPacking)
	}
	return o, nil
}

func (f *File) indexOutlines(ctx context.Context, w *partWriter) error {
	directories, clicks, err := f.outlines(ctx)
	if err != nil {
		return err
	}
	for _, o := range []*Outline{directories, clicks} {
		for list, numbers := range o.lists() {
			err = errors.Join(err, w.writeNumbers(ctx, outlineName(o == clicks)+list, *numbers))
		}
	}
	return err
}

func (o *Outline) add(parent, kind uint32, id page.ID, length int) uint32 {
	o.Parents, o.Kinds = append(o.Parents, parent), append(o.Kinds, kind)
	o.IDs, o.lengths = append(o.IDs, uint32(id)), append(o.lengths, uint32(length))
	return uint32(len(o.IDs) - 1)
}

func (f *File) outlines(ctx context.Context) (directories, clicks *Outline, err error) {
	lastID, err := f.lastID(ctx)
	if err != nil {
		return nil, nil, err
	}
	// The rows are read by ID and the URLs by their index, so that neither reading jumps about the file.
	pages := make([]struct {
		parent, clickNode uint32
		kind              uint8
		isPage, reached   bool
	}, lastID+1)
	query := "SELECT n.id, n.parent, n.level IS NOT NULL, coalesce(" + indexabilityColumn().sql +
		", n.state) FROM nodes n LEFT JOIN responses r USING (id) WHERE n.kind = 'page'"
	err = f.scan(ctx, query, func(c *cursor) error {
		if uint64(c.int(0)) > uint64(lastID) || uint64(c.int(1)) > uint64(lastID) {
			return errPacking
		}
		p := &pages[c.int(0)]
		p.parent, p.reached, p.kind, p.isPage = uint32(c.int(1)), c.int(2) != 0, pageKind(c.text(3)), true
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	directories, clicks = &Outline{file: f}, &Outline{file: f}
	clicks.add(0, PageKinds, 0, 0)
	open := openDirectories{Outline: directories, nodes: []uint32{directories.add(0, PageKinds, 0, 0)}}
	err = f.scan(ctx, "SELECT id, url FROM urls ORDER BY url", func(c *cursor) error {
		if id := page.ID(c.int(0)); id <= lastID && pages[id].isPage {
			p, u := &pages[id], weburl.URL(c.text(1))
			if open.file(id, u, uint32(p.kind)); p.reached {
				p.clickNode = clicks.add(p.parent, uint32(p.kind), id, len(u))
			}
		}
		return nil
	})
	for node, parent := range clicks.Parents {
		clicks.Parents[node] = pages[parent].clickNode
	}
	return directories, clicks, err
}

// pageKind takes a page's indexability, or its state if that is unknown.
func pageKind(word string) uint8 {
	switch word {
	case "indexable":
		return IndexablePages
	case "redirect":
		return RedirectingPages
	case "error", "failed":
		return FailingPages
	case "disallowed", "noindex", "canonicalized":
		return ExcludedPages
	default:
		return UnjudgedPages
	}
}

// openDirectories are those of the last URL, of URLs that come in order.
type openDirectories struct {
	*Outline
	nodes []uint32
	last  weburl.URL
}

func (d *openDirectories) file(id page.ID, u weburl.URL, kind uint32) {
	innermost := func() uint32 { return d.nodes[len(d.nodes)-1] }
	for !strings.HasPrefix(string(u), string(d.last[:d.lengths[innermost()]])) {
		d.nodes = d.nodes[:len(d.nodes)-1]
	}
	d.last = u
	end := len(u.Origin())
	for directory := range strings.SplitAfterSeq(u.Path(), "/") {
		end += len(directory)
		if end > int(d.lengths[innermost()]) && strings.HasSuffix(directory, "/") && strings.Count(string(u[:end]), "/") < deepestDirectory {
			d.nodes = append(d.nodes, d.add(innermost(), PageKinds, id, end))
		}
	}
	if int(d.lengths[innermost()]) == len(u) {
		d.Kinds[innermost()] = kind
	} else {
		d.add(innermost(), kind, id, len(u))
	}
}

// Key returns a node's key. That of the whole is empty.
func (o *Outline) Key(ctx context.Context, node uint32) (key string, err error) {
	if node != 0 {
		err = o.file.row(ctx, "SELECT url FROM urls WHERE id = ?", o.IDs[node]).Scan(&key)
	}
	return key[:min(len(key), int(o.lengths[node]))], o.file.explain(err)
}

// Find returns the node with a key, if there is one.
func (o *Outline) Find(ctx context.Context, key string) (node uint32, found bool, err error) {
	at, found := sort.Find(len(o.IDs), func(node int) int {
		own, failure := o.Key(ctx, uint32(node))
		err = cmp.Or(err, failure)
		return strings.Compare(key, own)
	})
	return uint32(at), found, err
}
