package analyze

import (
	"context"
	"encoding/binary"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

const (
	lensModel = "lens"
	// Compared begins the names of the models that depend on the crawl that one is compared with.
	Compared = "compared: "
)

// storedLens is what takes a pass over all URLs to know of a lens. Without a filter or groups all of it is empty.
type storedLens struct {
	// Hidden has a bit for each ID, and Groups a varint.
	Hidden, Groups []byte
	GroupNames     []string
}

func (c *Crawl) packLens() storedLens {
	l := storedLens{Hidden: make([]byte, (len(c.Lens.Hidden)+7)/8), GroupNames: c.Lens.GroupNames}
	for id, hidden := range c.Lens.Hidden {
		if hidden {
			l.Hidden[id/8] |= 1 << (id % 8)
		}
	}
	for _, group := range c.Lens.Groups {
		l.Groups = binary.AppendUvarint(l.Groups, uint64(group))
	}
	return l
}

// unpack fills a lens for IDs below a number, and reports whether it fits.
func (l storedLens) unpack(lens *store.Lens, ids int) bool {
	if len(l.Hidden) > 0 {
		if len(l.Hidden)*8 < ids {
			return false
		}
		lens.Hidden = make([]bool, ids)
		for id := range lens.Hidden {
			lens.Hidden[id] = l.Hidden[id/8]&(1<<(id%8)) != 0
		}
	}
	if len(l.Groups) > 0 {
		lens.Groups, lens.GroupNames = make([]uint32, ids), l.GroupNames
		for id := range lens.Groups {
			group, size := binary.Uvarint(l.Groups)
			if size <= 0 || group >= uint64(len(l.GroupNames)) {
				return false
			}
			lens.Groups[id], l.Groups = uint32(group), l.Groups[size:]
		}
	}
	return true
}

// KeepLens is the Maker of the lens itself. A crawl that has it has all models that were made with it.
func KeepLens(_ context.Context, c *Crawl, keep func(string, any)) error {
	keep(lensModel, c.packLens())
	return nil
}

// LensOf returns the lens of an earlier crawl, as a model for this one to store. OpenBeside finds it there.
func (c *Crawl) LensOf(older *Crawl) (store.Model, error) {
	return c.NewModel(Compared+lensModel+older.ModelKey(), older.packLens())
}

// restoreLens reports whether the crawl has its lens stored, or the one beside it has. That may be nil.
func (c *Crawl) restoreLens(ctx context.Context, beside *Crawl) (bool, error) {
	stored, found, err := Stored[storedLens](ctx, c, lensModel)
	if !found && err == nil && beside != nil {
		stored, found, err = Stored[storedLens](ctx, beside, Compared+lensModel+c.ModelKey())
	}
	return found && stored.unpack(c.Lens, c.URLs+1), err
}
