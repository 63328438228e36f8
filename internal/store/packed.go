package store

import (
	"context"

	"github.com/klauspost/compress/s2"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// Packed is all that is stored about a response beside its columns, still encoded. Decoding is most of
// the work of reading, so it is left to whoever needs it.
type Packed struct {
	ID page.ID

	links                      *Links
	expires                    int64
	protocol, header, headings []byte
	facts, blob, ids, text     []byte
}

// LastID is the highest ID that a response, a link or a listing can have.
func (l *Links) LastID() page.ID { return l.lastID }

// EachPacked calls visit with every response, in no fixed order. It is valid during the call.
func (l *Links) EachPacked(ctx context.Context, visit func(*Packed) error) error {
	const query = `SELECT id, certificate_expires, protocol, header, headings, facts, links, ids, text
		FROM details CROSS JOIN outlinks USING (id)`
	if err := l.readPhrases(ctx); err != nil {
		return err
	}
	p := &Packed{links: l}
	return l.file.scan(ctx, query, func(c *cursor) error {
		id := c.int(0)
		if id < 1 || id > int64(l.lastID) {
			return errPacking
		}
		p.ID, p.expires = page.ID(id), c.int(1)
		for i, part := range p.parts() {
			*part = c.bytes(2 + i)
		}
		return visit(p)
	})
}

// readPhrases fills the phrase book by one query, which is far quicker than one for each chapter.
func (l *Links) readPhrases(ctx context.Context) error {
	texts := []string{""}
	err := l.file.scan(ctx, "SELECT id, text FROM phrases ORDER BY id", func(c *cursor) error {
		if c.int(0) != int64(len(texts)) || len(texts) == maxPhrases {
			return errPacking
		}
		texts = append(texts, c.text(1))
		return nil
	})
	for first := 0; err == nil && first < len(texts); first += chapterPhrases {
		l.phrases.chapters[first/chapterPhrases].Store(new(texts[first:min(first+chapterPhrases, len(texts))]))
	}
	return err
}

func (p *Packed) parts() [7]*[]byte {
	return [...]*[]byte{&p.protocol, &p.header, &p.headings, &p.facts, &p.blob, &p.ids, &p.text}
}

// CopyTo appends the response's bytes to a buffer, and returns a copy that is valid as long as those are. Any
// goroutine may decode it.
func (p *Packed) CopyTo(buffer []byte) (Packed, []byte) {
	kept := *p
	for _, part := range kept.parts() {
		buffer = append(buffer, *part...)
		*part = buffer[len(buffer)-len(*part):]
	}
	return kept, buffer
}

// Expanded is the size of the text and the element ids once they are decoded. A damaged block counts as empty.
func (p *Packed) Expanded() int {
	ids, _ := s2.DecodedLen(p.ids)
	text, _ := s2.DecodedLen(p.text)
	return ids + text
}

// Details decodes the headers and facts.
func (p *Packed) Details() (*Details, error) {
	d, err := decodeDetails(string(p.protocol), p.expires, string(p.header), p.facts, string(p.headings))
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
