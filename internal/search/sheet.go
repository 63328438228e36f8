package search

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/klauspost/compress/s2"
	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// sheet is a page on its way into the index.
type sheet struct {
	// Its Title is empty when the page has none.
	Document
	headings, h1 string
	anchors      []anchor
	linkScore    float32
	// folded holds the folded words of the title, the description and the text.
	folded [3]string
}

// queueLength is how many pages wait between two steps.
const queueLength = 8

// writeDocuments reads pages on the caller's goroutine, while a second weighs and a third stores them.
func (w *writer) writeDocuments(ctx context.Context, progress Progress) error {
	total := len(w.selection.pages)
	if progress == nil {
		progress = func(int, int) {}
	}
	progress(0, total)
	if err := w.anchors.read(ctx, w.crawl.Links, w.selection); err != nil {
		return err
	}
	read, weighed := make(chan *sheet, queueLength), make(chan *sheet, queueLength)
	steps, ctx := errgroup.WithContext(ctx)
	steps.Go(func() error { return w.store(ctx, weighed) })
	steps.Go(func() error {
		defer close(weighed)
		s := &scale{vocabulary: w.vocabulary, meanWords: w.selection.meanWords}
		for p := range read {
			p.weigh(s)
			if err := cmp.Or(w.vocabulary.relieve(ctx), send(ctx, weighed, p)); err != nil {
				return err
			}
		}
		return nil
	})
	err := w.anchors.each(ctx, total, func(number int, list []anchor) error {
		p, err := w.read(ctx, number)
		if err != nil {
			return err
		}
		p.anchors = list
		progress(number+1, total)
		return send(ctx, read, p)
	})
	close(read)
	return cmp.Or(steps.Wait(), err)
}

func send(ctx context.Context, queue chan<- *sheet, p *sheet) error {
	select {
	case queue <- p:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) read(ctx context.Context, number int) (*sheet, error) {
	chosen := w.selection.pages[number]
	details, err := w.crawl.File.Details(ctx, chosen.id)
	if err != nil {
		return nil, err
	}
	contents, err := w.crawl.File.Contents(ctx, chosen.id)
	if err != nil {
		return nil, err
	}
	facts, language := &details.Facts, w.selection.usual
	if facts.Lang != "" {
		language = words.LanguageOf(facts.Lang)
	}
	p := &sheet{linkScore: chosen.score}
	p.Document = Document{Number: number, URL: string(chosen.url), Lang: string(language), SnippetWidth: snippetWidth(facts.Directives)}
	// Documentation tools end each heading with a permalink's sign, which would litter the snippets.
	p.Text = strings.TrimSuffix(strings.ReplaceAll(string(contents.Text), "¶\n", "\n"), "¶")
	p.Title, _ = facts.Title()
	p.Description, _ = facts.Description()
	p.headings, p.h1 = mainHeadings(facts.Headings, p.Text)
	// An h1 above the main text is the page's own if no other page has it, and else the site's.
	if h1, _ := facts.Heading(1); p.h1 == "" && w.selection.h1s[xxh3.HashString(h1)] == 1 {
		p.headings, p.h1 = p.headings+h1, h1
	}
	p.Title = cmp.Or(p.Title, p.h1)
	return p, nil
}

// snippetWidth obeys the strictest nosnippet or max-snippet that addresses all robots.
func snippetWidth(directives []page.Directive) int {
	width := SnippetWidth
	for _, d := range directives {
		if d.Agent != "" {
			continue
		}
		for _, rule := range d.Rules {
			if rule == "nosnippet" {
				return 0
			}
			if value, ok := strings.CutPrefix(rule, "max-snippet:"); ok {
				if limit, err := strconv.Atoi(value); err == nil && limit >= 0 {
					width = min(width, limit)
				}
			}
		}
	}
	return width
}

// weigh adds the page's words and names to the scale's vocabulary.
func (p *sheet) weigh(s *scale) {
	s.begin(words.Language(p.Lang), p.linkScore)
	p.folded[0] = string(s.add(inTitle, p.Title, 1))
	p.folded[1] = string(s.add(inDescription, p.Description, 1))
	p.folded[2] = string(s.add(inText, p.Text, 1))
	s.add(inHeadings, p.headings, 1)
	for _, a := range p.anchors {
		s.add(inAnchors, a.text, a.links)
	}
	s.finish(uint32(p.Number))

	called := names{&s.vocabulary.analyzer, s.language, map[string]float64{}, map[string]float64{}}
	called.addTitle(p.Title)
	called.addTitle(p.h1)
	for _, a := range p.anchors {
		called.addAnchor(a)
	}
	for name, weight := range called.weights() {
		s.vocabulary.addName(name, Posting{uint32(p.Number), s.weight(weight)})
	}
}

func (w *writer) store(ctx context.Context, queue <-chan *sheet) error {
	var block []byte
	for p := range queue {
		block = s2.Encode(block[:cap(block)], []byte(p.Text))
		const document = "INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?)"
		if err := w.db.exec(ctx, document, p.Number, p.URL, cmp.Or(p.Title, p.URL), p.Description, p.Lang, p.SnippetWidth, block); err != nil {
			return err
		}
		const positions = "INSERT INTO positions (rowid, title, description, text) VALUES (?, ?, ?, ?)"
		if err := w.db.exec(ctx, positions, p.Number, p.folded[0], p.folded[1], p.folded[2]); err != nil {
			return err
		}
	}
	return nil
}

// mainHeadings returns the headings that stand in the main text, a line each, and the first h1 among them. The
// others head menus and footers.
func mainHeadings(headings []page.Heading, text string) (all, first string) {
	// A heading is a line of the text, but the two may differ in spaces and in a permalink's sign.
	const signs = " ¶#§"
	inText := make(map[string]bool, len(headings))
	for _, h := range headings {
		inText[strings.Trim(h.Text, signs)] = false
	}
	for line := range strings.SplitSeq(text, "\n") {
		line = strings.Trim(line, signs)
		if _, isHeading := inText[line]; isHeading {
			inText[line] = true
		}
	}
	var lines strings.Builder
	for _, h := range headings {
		if !inText[strings.Trim(h.Text, signs)] {
			continue
		}
		if lines.WriteString(h.Text + "\n"); h.Level == 1 && first == "" {
			first = h.Text
		}
	}
	return lines.String(), first
}
