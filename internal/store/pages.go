package store

import (
	"context"
	"database/sql"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// Packed is all that is stored about a response beside its columns, still encoded. Decoding is most of
// the work of reading, so it is left to whoever needs it, on any goroutine.
type Packed struct {
	ID page.ID

	links            *Links
	protocol, header string
	expires          int64
	facts            []byte
	blob, ids, text  []byte
}

// EachPacked calls visit with every response, by rising ID.
func (l *Links) EachPacked(ctx context.Context, visit func(*Packed) error) error {
	const query = `SELECT id, protocol, coalesce(certificate_expires, 0), header, facts, links, ids, text
		FROM details JOIN outlinks USING (id) LEFT JOIN contents USING (id) ORDER BY id`
	return l.file.each(ctx, query, func(rows *sql.Rows) error {
		p := &Packed{links: l}
		if err := rows.Scan(whole(&p.ID), &p.protocol, &p.expires, &p.header, &p.facts, &p.blob, &p.ids, &p.text); err != nil {
			return err
		}
		if p.ID < 1 || p.ID > l.lastID {
			return errPacking
		}
		return visit(p)
	})
}

// Details decodes the headers and facts.
func (p *Packed) Details() (*Details, error) {
	d, err := decodeDetails(p.protocol, p.expires, p.header, p.facts)
	return d, p.links.file.explain(err)
}

// Links appends the response's links to dst.
func (p *Packed) Links(dst []page.Link) ([]page.Link, error) {
	links, err := unpackLinks(dst, p.blob, p.links.lastID, p.links.phrases)
	return links, p.links.file.explain(err)
}

// Text appends the main text to dst.
func (p *Packed) Text(c *Codec, dst []byte) ([]byte, error) { return p.expand(c, dst, p.text) }

// IDs appends what fragments can point to, as in page.Document, to dst.
func (p *Packed) IDs(c *Codec, dst []byte) ([]byte, error) { return p.expand(c, dst, p.ids) }

func (p *Packed) expand(c *Codec, dst, blob []byte) ([]byte, error) {
	if len(blob) == 0 {
		return dst, nil
	}
	data, err := c.expand(dst, blob)
	return data, p.links.file.explain(err)
}
