package search

import (
	"cmp"
	"context"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// prepare reads a page, and adds its words and names to the vocabulary.
func (w *writer) prepare(ctx context.Context, number int, anchors []anchor) (prepared, error) {
	chosen := w.selection.pages[number]
	details, err := w.crawl.File.Details(ctx, chosen.id)
	if err != nil {
		return prepared{}, err
	}
	contents, err := w.crawl.File.Contents(ctx, chosen.id)
	if err != nil {
		return prepared{}, err
	}
	facts, language := &details.Facts, w.selection.usual
	if facts.Lang != "" {
		language = words.LanguageOf(facts.Lang)
	}
	p := prepared{Document: Document{Number: number, URL: string(chosen.url), Lang: string(language), Text: string(contents.Text)}}
	title, _ := facts.Title()
	p.Description, _ = facts.Description()
	headings, first := mainHeadings(facts.Headings, p.Text)
	title = cmp.Or(title, first)
	p.Title = cmp.Or(title, p.URL)

	s := &w.scale
	s.begin(language, chosen.score)
	p.title, p.description, p.text = s.add(inTitle, title, 1), s.add(inDescription, p.Description, 1), s.add(inText, p.Text, 1)
	s.add(inHeadings, headings, 1)
	for _, a := range anchors {
		s.add(inAnchors, a.text, a.links)
	}
	s.each(func(fold string, weight uint16) { w.vocabulary.addWord(fold, Posting{uint32(number), weight}) })

	called := names{}
	called.addTitle(title)
	called.addTitle(first)
	called.addAnchors(anchors)
	for name, weight := range called {
		w.vocabulary.addName(name, Posting{uint32(number), s.weight(weight)})
	}
	return p, nil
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
