package audit

import (
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// Documents go from the reader by a decoder to the checks in batches: waking a goroutine for each would cost as
// much as decoding it. A batch ends at batchDocuments, or at batchBytes before decoding.
const (
	batchDocuments = 64
	batchBytes     = 128 << 10
	// batchExpanded ends one too: a text that repeats itself is tiny until it is decoded.
	batchExpanded = 1 << 20
	// mostDecoders are as many as one reader and the checks can keep busy.
	mostDecoders = 3
)

// document is a response with all that was read from it. Its slices are reused, and its strings keep the
// whole page alive: clone what is to be kept.
type document struct {
	*urlRow
	details            *store.Details
	facts              *page.Facts
	Title, Description string
	links              []page.Link
	// watched holds those of links whose target some check gathers referrals to.
	watched []*page.Link
	// text decodes the main text, which few pages need. What looks at all of them belongs in mainTexts.
	text func() []byte
	// ids holds the hashes of what a fragment can point to, sorted.
	ids []uint32
	// shell says that its content counts, but is left to scripts.
	shell bool
}

// batch is some responses, their documents and the buffers that those point into.
type batch struct {
	packed    []store.Packed
	raw       []byte
	documents []document
	links     []page.Link
	ids       []byte
	hashes    []uint32
	// decoded tells when the documents are ready.
	decoded chan error
}

// readPages hands every response to the checks, in the file's order, while other goroutines read and decode the next.
func (s *site) readPages(ctx context.Context, runs []*run) error {
	decoders := min(runtime.GOMAXPROCS(0), mostDecoders)
	batches := 2*decoders + 2
	spare, undecoded, inOrder := make(chan *batch, batches), make(chan *batch, batches), make(chan *batch, batches)
	for range batches {
		spare <- &batch{decoded: make(chan error, 1)}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(inOrder)
		defer close(undecoded)
		return s.readBatches(ctx, spare, func(b *batch) { undecoded <- b; inOrder <- b })
	})
	for range decoders {
		group.Go(func() error {
			for b := range undecoded {
				b.decoded <- s.decodeBatch(b)
			}
			return nil
		})
	}
	visitors := []func(*document){s.newLinkNoter(), s.survey.see}
	for _, r := range runs {
		visitors = append(visitors, r.visitors...)
	}
	group.Go(func() error {
		for b := range inOrder {
			if err := <-b.decoded; err != nil {
				return err
			}
			for i := range b.documents {
				for _, visit := range visitors {
					visit(&b.documents[i])
				}
			}
			if s.scratch.err != nil {
				return s.scratch.err
			}
			spare <- b
		}
		return nil
	})
	return group.Wait()
}

func (s *site) readBatches(ctx context.Context, spare <-chan *batch, send func(*batch)) error {
	b, expanded := <-spare, 0
	err := s.Links.EachPacked(ctx, func(p *store.Packed) error {
		if len(b.packed) == batchDocuments || len(b.raw) >= batchBytes || expanded >= batchExpanded {
			send(b)
			select {
			case b = <-spare:
				b.packed, b.raw, expanded = b.packed[:0], b.raw[:0], 0
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		kept, raw := p.CopyTo(b.raw)
		b.packed, b.raw = append(b.packed, kept), raw
		expanded += p.Expanded()
		return nil
	})
	if err == nil {
		send(b)
	}
	return err
}

func (s *site) decodeBatch(b *batch) error {
	b.documents, b.links, b.hashes = b.documents[:0], b.links[:0], b.hashes[:0]
	for i := range b.packed {
		b.documents = append(b.documents, document{urlRow: s.rows[b.packed[i].ID]})
		if err := s.decode(b, &b.packed[i], &b.documents[i]); err != nil {
			return err
		}
	}
	return nil
}

func (s *site) decode(b *batch, p *store.Packed, d *document) (err error) {
	if d.details, err = p.Details(); err != nil {
		return err
	}
	d.facts = &d.details.Facts
	d.Title, _ = d.facts.Title()
	d.Description, _ = d.facts.Description()
	firstLink, firstHash := len(b.links), len(b.hashes)
	if b.links, err = p.Links(b.links); err != nil {
		return err
	}
	if b.ids, err = p.IDs(b.ids[:0]); err != nil {
		return err
	}
	b.hashes = appendIDHashes(b.hashes, b.ids)
	d.links, d.ids = b.links[firstLink:], b.hashes[firstHash:]
	d.text = sync.OnceValue(func() []byte {
		text, _ := p.Text(nil) // A damaged one fails the reading of the main texts.
		return text
	})
	d.shell = d.content && isShell(d, s.threshold(ShellCheck), func(id page.ID) *urlRow { return s.rows[id] })
	return nil
}

// newLinkNoter returns the first visitor of each document. It completes the document, and keeps the links by which
// the crawl came to a URL.
func (s *site) newLinkNoter() func(*document) {
	// The parents are copied out so that following a link need not touch its row.
	parents := make([]page.ID, len(s.rows))
	for _, row := range s.rows[1:] {
		parents[row.ID] = row.Parent
	}
	var watched []*page.Link
	return func(d *document) {
		d.facts.Alternates = s.sitemaps.alternates.join(d.ID, d.facts.Alternates)
		watched = watched[:0]
		for i := range d.links {
			l := &d.links[i]
			if s.watched[l.Target] {
				watched = append(watched, l)
			}
			if parents[l.Target] != d.ID || l.Type != s.rows[l.Target].Via {
				continue
			}
			if l.Anchor != "" {
				s.firstLinks[l.Target], parents[l.Target] = s.keepLink(l), 0 // No later one is better.
			} else if s.firstLinks[l.Target] == 0 {
				s.firstLinks[l.Target] = s.keepLink(l)
			}
		}
		d.watched = watched
	}
}
