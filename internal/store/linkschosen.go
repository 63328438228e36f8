package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// Between returns the links from one URL to another. Unlike From, it reads the texts of no other link.
func (l *Links) Between(ctx context.Context, from, to page.ID) ([]page.Link, error) {
	var blob []byte
	err := l.file.row(ctx, "SELECT links FROM outlinks WHERE id = ?", from).Scan(&blob)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, l.file.explain(err)
	}
	var chosen chosenLinks
	err = chosen.unpack(l, blob, func(target page.ID) bool { return target == to })
	return chosen.links, l.file.explain(err)
}

// EachTo is Each for the links to some targets.
func (l *Links) EachTo(ctx context.Context, wanted func(target page.ID) bool, visit func(page.ID, []page.Link)) error {
	var chosen chosenLinks
	return l.file.eachBlob(ctx, l.lastID, func(id page.ID, blob []byte) error {
		err := chosen.unpack(l, blob, wanted)
		if err == nil {
			visit(id, chosen.links)
		}
		return err
	})
}

// chosenLinks are some links of a page, with their places among all.
type chosenLinks struct {
	links  []page.Link
	places []int
}

func (c *chosenLinks) unpack(l *Links, blob []byte, wanted func(page.ID) bool) error {
	const textsOfALink = 3
	c.links, c.places = c.links[:0], c.places[:0]
	u := unpacker{blob: blob}
	for place := range u.count() {
		if edge, position := u.edge(l.lastID); !u.broken && wanted(edge.Target) {
			link := page.Link{}
			link.Target, link.Type, link.Marks, link.Position = edge.Target, edge.Type, edge.Marks, position
			c.links, c.places = append(c.links, link), append(c.places, place)
		}
	}
	if len(c.links) == 0 {
		return u.err()
	}
	u.blob, u.at = blob[u.at:], 0
	whole, next := string(u.blob), 0
	for i, place := range c.places {
		for range textsOfALink * (place - next) {
			u.skipText()
		}
		link := &c.links[i]
		link.Anchor, link.Rel, link.Fragment = u.text(whole, l.phrases), u.text(whole, l.phrases), u.text(whole, l.phrases)
		next = place + 1
	}
	return u.err()
}

func (u *unpacker) skipText() {
	switch code := u.number(); {
	case code%2 == 0:
	case code/2 <= uint64(len(u.blob)-u.at):
		u.at += int(code / 2)
	default:
		u.broken = true
	}
}
