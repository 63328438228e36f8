package static

import (
	"cmp"
	"context"
	"fmt"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

const (
	// pieceWords is how many words of a page are stored together, so that a snippet never costs a long page's text.
	pieceWords = 1024
	// pieceMargin is how many bytes a piece shares with each neighbour, for the words around a match at its edge.
	pieceMargin = 400
)

// piece is a stretch of a page's text, with all else that a result shows.
type piece struct {
	URL string `json:"url"`
	// FromFolder says that URL is a path from the export's folder.
	FromFolder  bool   `json:"from_folder,omitempty"`
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
	Text        string `json:"text"`
	// Width is that of the snippet, where the page asks for a shorter one.
	Width int `json:"width,omitempty"`
	// Before and After say that the page has more text there.
	Before bool `json:"before,omitempty"`
	After  bool `json:"after,omitempty"`
}

// reader goes through the pages once, to store their texts and to note where their words stand.
type reader struct {
	*exporter
	texts    *table
	analyzer words.Analyzer
	// seen holds the folds met so far on a page of several pieces.
	seen map[string]bool
	key  []byte
}

func (e *exporter) writeTexts(ctx context.Context) (branch, error) {
	r := &reader{exporter: e, texts: e.folder.table(textPartSize), seen: map[string]bool{}}
	err := e.index.EachDocument(ctx, func(d search.Document) error {
		if err := r.store(d, r.read(d)); err != nil {
			return err
		}
		if e.options.Progress != nil {
			e.options.Progress(d.Number+1, e.index.Info().Pages)
		}
		return ctx.Err()
	})
	if err != nil {
		return branch{}, err
	}
	return r.texts.finish()
}

// read notes each pair of neighbouring words, and returns the offsets in the text at which the pieces start.
func (r *reader) read(d search.Document) []int {
	starts, position := []int{0}, 0
	for field, text := range []string{d.Title, d.Description, d.Text} {
		before := ""
		for word, form := range r.analyzer.Words(text, "") {
			if before != "" {
				r.key = append(append(append(r.key[:0], before...), ' '), form.Fold...)
				r.pairs.add(r.key, place{d.Number, position - 1})
			}
			for field == 2 && position >= len(starts)*pieceWords {
				starts = append(starts, word.Start)
			}
			before = form.Fold
			position++
		}
	}
	return starts
}

func (r *reader) store(d search.Document, starts []int) error {
	clear(r.seen)
	url, fromFolder := r.address(d.URL)
	if d.SnippetWidth == 0 {
		return r.texts.add(pieceKey(d.Number, 0), piece{URL: url, FromFolder: fromFolder, Title: d.Title})
	}
	top, width := len(d.Text)-len(d.Body()), 0
	if d.SnippetWidth < search.SnippetWidth {
		width = d.SnippetWidth
	}
	for number, start := range starts {
		end := len(d.Text)
		if number+1 < len(starts) {
			end = starts[number+1]
		}
		if len(starts) > 1 {
			r.noteFirsts(d.Text[start:end], place{d.Number, number})
		}
		start, end = max(top, runeStart(d.Text, start-pieceMargin)), max(top, runeStart(d.Text, end+pieceMargin))
		p := piece{url, fromFolder, d.Title, d.Description, d.Text[start:end], width, start > top, end < len(d.Text)}
		if err := r.texts.add(pieceKey(d.Number, number), p); err != nil {
			return err
		}
	}
	return nil
}

func pieceKey(document, number int) string { return fmt.Sprintf("%09d%06d", document, number) }

// noteFirsts notes the words that a page's earlier pieces lack. A word without a note is looked for in the first.
func (r *reader) noteFirsts(text string, at place) {
	note := func(form *words.Form) {
		if !r.seen[form.Fold] {
			if r.seen[form.Fold] = true; at.position > 0 {
				r.firsts.add([]byte(form.Fold), at)
			}
		}
	}
	for _, form := range r.analyzer.Words(text, "") {
		note(form)
		for _, part := range form.Parts {
			note(part)
		}
	}
	for word := range words.Joined(text) {
		note(r.analyzer.Form(word.Text, ""))
	}
}

func runeStart(text string, at int) int {
	at = min(max(at, 0), len(text))
	for at > 0 && at < len(text) && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

// writePairs stores where each pair of words stands, which is all that a phrase needs. A pair is far rarer than its
// words, so this loads less than their positions would.
func (e *exporter) writePairs(ctx context.Context) (branch, error) {
	if err := e.pairs.rewind(); err != nil {
		return branch{}, err
	}
	t := e.folder.table(pairPartSize)
	for key := e.pairs.peek(); key != ""; key = e.pairs.peek() {
		places, err := e.pairs.take(key)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return branch{}, err
		}
		// Two numbers for each place: the step to its document, and the step from the last position in that one.
		steps, last := make([]int, 0, 2*len(places)), place{}
		for _, p := range places {
			if p.document != last.document {
				last.position = 0
			}
			steps, last = append(steps, p.document-last.document, p.position-last.position), p
		}
		if err := t.add(key, steps); err != nil {
			return branch{}, err
		}
	}
	return t.finish()
}
