package audit

import (
	"context"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// readAhead is how many documents are decoded before the checks ask for them. Each keeps buffers the size of the
// largest page that it has held.
const readAhead = 16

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

// readPages hands every response to the checks, while another goroutine decodes the next.
func (s *site) readPages(ctx context.Context, runs []*run) error {
	var visitors []func(*document)
	for _, r := range runs {
		visitors = append(visitors, r.visitors...)
	}
	decoded, spare := make(chan *document, readAhead), make(chan *document, readAhead)
	survey := newSurvey(s)
	for range readAhead {
		spare <- &document{survey: survey}
	}
	var decoder errgroup.Group
	decoder.Go(func() error {
		defer close(decoded)
		return s.Links.EachPacked(ctx, func(p *store.Packed) error {
			d := <-spare
			err := s.decode(d, p)
			if err == nil {
				decoded <- d
			}
			return err
		})
	})
	// The parents are copied out so that following a link need not touch its row.
	parents := make([]page.ID, len(s.rows))
	for _, row := range s.rows[1:] {
		parents[row.ID] = row.Parent
	}
	for d := range decoded {
		s.noteFirstLinks(d, parents)
		survey.see(d)
		for _, visit := range visitors {
			visit(d)
		}
		spare <- d
	}
	if err := decoder.Wait(); err != nil {
		return err
	}
	return survey.finish(ctx)
}

func (s *site) decode(d *document, p *store.Packed) (err error) {
	d.Row, d.text = s.rows[p.ID], d.text[:0]
	if d.details, err = p.Details(); err != nil {
		return err
	}
	d.facts, d.content = &d.details.Facts, s.IsContent(d.Row)
	if d.links, err = p.Links(d.links[:0]); err != nil {
		return err
	}
	if d.content {
		if d.text, err = p.Text(d.text); err != nil {
			return err
		}
	}
	d.shell = s.isShell(d)
	d.ids, err = p.IDs(d.ids[:0])
	return err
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
