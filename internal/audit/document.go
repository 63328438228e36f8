package audit

import (
	"context"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// Documents go from the decoder to the checks in batches: waking a goroutine for each would cost as much as
// decoding it. A batch ends at batchDocuments or batchBytes.
const (
	batches        = 3
	batchDocuments = 64
	batchBytes     = 512 << 10
	// linkBytes is about the size of a page.Link.
	linkBytes = 56
)

// document is a response with all that was read from it. Its slices are reused, and its strings keep the
// whole page alive: clone what is to be kept.
type document struct {
	*store.Row
	details *store.Details
	facts   *page.Facts
	links   []page.Link
	// content says that its content counts. Only then is text filled in.
	content   bool
	text, ids []byte
	// shell says that its content counts, but is left to scripts.
	shell bool
	// survey is the same for all documents, and complete in atEnd.
	survey *survey
}

// batch is some documents, and the buffers that their slices point into.
type batch struct {
	documents []document
	links     []page.Link
	bytes     []byte
}

func (b *batch) full() bool {
	return len(b.documents) == batchDocuments || linkBytes*len(b.links)+len(b.bytes) >= batchBytes
}

// readPages hands every response to the checks, while another goroutine decodes the next.
func (s *site) readPages(ctx context.Context, runs []*run) error {
	var visitors []func(*document)
	for _, r := range runs {
		visitors = append(visitors, r.visitors...)
	}
	decoded, spare := make(chan *batch, batches), make(chan *batch, batches)
	for range batches {
		spare <- &batch{}
	}
	var decoder errgroup.Group
	decoder.Go(func() error { return s.decodeAll(ctx, spare, decoded) })
	// The parents are copied out so that following a link need not touch its row.
	parents := make([]page.ID, len(s.rows))
	for _, row := range s.rows[1:] {
		parents[row.ID] = row.Parent
	}
	survey := newSurvey(s)
	for b := range decoded {
		for i := range b.documents {
			d := &b.documents[i]
			d.survey = survey
			s.noteFirstLinks(d, parents)
			survey.see(d)
			for _, visit := range visitors {
				visit(d)
			}
		}
		b.documents, b.links, b.bytes = b.documents[:0], b.links[:0], b.bytes[:0]
		spare <- b
	}
	if err := decoder.Wait(); err != nil {
		return err
	}
	return survey.finish(ctx)
}

func (s *site) decodeAll(ctx context.Context, spare <-chan *batch, decoded chan<- *batch) error {
	defer close(decoded)
	b := <-spare
	err := s.Links.EachPacked(ctx, func(p *store.Packed) error {
		if b.full() {
			decoded <- b
			b = <-spare
		}
		return s.decode(b, p)
	})
	decoded <- b
	return err
}

// decode adds a response to a batch.
func (s *site) decode(b *batch, p *store.Packed) (err error) {
	d := document{Row: s.rows[p.ID]}
	if d.details, err = p.Details(); err != nil {
		return err
	}
	d.facts, d.content = &d.details.Facts, s.IsContent(d.Row)
	d.facts.Alternates = s.sitemaps.alternates.join(d.ID, d.facts.Alternates)
	firstLink, textStart := len(b.links), len(b.bytes)
	if b.links, err = p.Links(b.links); err != nil {
		return err
	}
	if d.content {
		if b.bytes, err = p.Text(b.bytes); err != nil {
			return err
		}
	}
	idsStart := len(b.bytes)
	if b.bytes, err = p.IDs(b.bytes); err != nil {
		return err
	}
	d.links, d.text, d.ids = b.links[firstLink:], b.bytes[textStart:idsStart], b.bytes[idsStart:]
	d.shell = d.content && isShell(&d, s.threshold(ShellCheck), func(id page.ID) *store.Row { return s.rows[id] })
	b.documents = append(b.documents, d)
	return nil
}

func (s *site) noteFirstLinks(d *document, parents []page.ID) {
	for i := range d.links {
		l := &d.links[i]
		if parents[l.Target] != d.ID || l.Type != s.rows[l.Target].Via {
			continue
		}
		if first := &s.firstLinks[l.Target]; first.Target == 0 || first.Anchor == "" && l.Anchor != "" {
			*first = page.Link{Target: l.Target, Type: l.Type, Position: l.Position, Marks: l.Marks, Anchor: strings.Clone(l.Anchor)}
		}
	}
}
