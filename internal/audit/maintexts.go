package audit

import (
	"cmp"
	"context"

	"github.com/crawlgauge/crawlgauge/internal/minhash"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// mainTexts is what the checks need from every page's main text. It depends on no analysis, so it is read while that
// runs. Nothing in it may be used before wait has returned.
type mainTexts struct {
	scratch *scratch
	// signatures holds an ID and its signature in each note, and fillers an ID and its quoted fillerLine.
	signatures, fillers *spool
	// signedAt is indexed by ID, up to the last with a text.
	signedAt []spot

	done chan struct{}
	err  error
}

func (t *mainTexts) read(ctx context.Context, file *store.File, urls int) {
	defer close(t.done)
	t.signatures, t.fillers = t.scratch.spool(), t.scratch.spool()
	t.err = file.EachText(ctx, page.ID(urls), func(id page.ID, text []byte) error {
		d := t.signatures.start().number(uint32(id))
		for _, word := range minhash.Sign(text) {
			d = d.wide(word)
		}
		// It grows as needed, since damage can make urls huge.
		t.signedAt = append(t.signedAt, make([]spot, max(int(id)+1-len(t.signedAt), 0))...)
		t.signedAt[id] = t.signatures.add(d)
		if line := fillerLine(text); line != nil {
			t.fillers.add(t.fillers.start().number(uint32(id)).text(quote(string(line))))
		}
		return t.scratch.err
	})
}

func (t *mainTexts) wait() error {
	<-t.done
	return cmp.Or(t.err, t.scratch.err)
}

// withMainTexts is atEnd for what needs the main texts.
func (r *run) withMainTexts(finish func(*mainTexts)) {
	r.readAtEnd(func(context.Context) error {
		if err := r.mainTexts.wait(); err != nil {
			return err
		}
		finish(r.mainTexts)
		return r.mainTexts.wait() // Its spools may have failed since.
	})
}
