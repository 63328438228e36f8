package store

import (
	"context"
	"database/sql"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// Packed is all that is stored about a response beside its columns, still encoded. Decoding is most of
// the work of reading, so it is left to whoever needs it.
type Packed struct {
	ID page.ID

	links                      *Links
	protocol, header, headings string
	expires                    int64
	facts, blob, ids, text     sql.RawBytes
}

// EachPacked calls visit with every response, in no fixed order. It is valid during the call.
func (l *Links) EachPacked(ctx context.Context, visit func(*Packed) error) error {
	const query = `SELECT id, protocol, coalesce(certificate_expires, 0), header, facts, headings, links, ids, text
		FROM details CROSS JOIN outlinks USING (id)`
	return l.file.each(ctx, query, func(rows *sql.Rows) error {
		p := &Packed{links: l}
		if err := rows.Scan(whole(&p.ID), &p.protocol, &p.expires, &p.header, &p.facts, &p.headings, &p.blob, &p.ids, &p.text); err != nil {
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
	d, err := decodeDetails(p.protocol, p.expires, p.header, p.facts, p.headings)
	return d, p.links.file.explain(err)
}

// Links appends the response's links to dst.
func (p *Packed) Links(dst []page.Link) ([]page.Link, error) {
	links, err := unpackLinks(dst, p.blob, p.links.lastID, p.links.phrases)
	return links, p.links.file.explain(err)
}

// Text appends the main text to dst.
func (p *Packed) Text(dst []byte) ([]byte, error) {
	text, err := expand(dst, p.text)
	return text, p.links.file.explain(err)
}

// IDs appends what fragments can point to, as in page.Document, to dst.
func (p *Packed) IDs(dst []byte) ([]byte, error) {
	ids, err := expand(dst, p.ids)
	return ids, p.links.file.explain(err)
}
