package search

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search/query"
)

// complete finishes the query's last word in the ways that the most of its results have, so none leads nowhere.
func (m *matcher) complete(ctx context.Context, q query.Query, found hits) ([]string, error) {
	completions := []string{}
	clause := q.Include[len(q.Include)-1]
	typed := clause.Words[0]
	if len(clause.Words) > 1 || clause.Quoted || typed.Unspaced || typed.End != len(q.Text) {
		return completions, nil
	}
	forms, err := m.addLonger(ctx, nil, typed)
	if err != nil {
		return nil, err
	}
	forms = slices.DeleteFunc(forms, func(f form) bool { return f.shown == "" })
	pages := map[string]int{}
	for _, f := range forms {
		having, err := m.postings(ctx, f.postings, 0)
		if err != nil {
			return nil, err
		}
		pages[f.fold] = len(having.and(found))
	}
	slices.SortStableFunc(forms, func(a, b form) int { return cmp.Compare(pages[b.fold], pages[a.fold]) })
	for _, f := range forms[:min(len(forms), MaxCompletions)] {
		if pages[f.fold] > 0 {
			completions = append(completions, strings.TrimLeft(q.Text[:typed.Start], " ")+f.shown)
		}
	}
	return completions, nil
}

// A word on no more than StrayPages may be the site's own typing error. Its respelling is offered if that finds more
// than StrayFactor times as many pages.
const (
	StrayPages  = 2
	StrayFactor = 5
)

// suggest respells the words that the site does not have, if the query then finds something. If it has found a few
// pages as it is, it respells the stray words.
func (x *Index) suggest(ctx context.Context, m *matcher, q query.Query, r Request, total int) (string, error) {
	if total*StrayFactor >= m.pages {
		return "", nil
	}
	var failure error
	known := func(word query.Word) bool {
		forms, err := m.forms(ctx, word, false)
		enough := len(forms) > 0
		if err == nil && total > 0 && !word.Unspaced {
			var having hits
			having, _, err = m.score(ctx, forms)
			enough = len(having) > StrayPages
		}
		failure = cmp.Or(failure, err)
		return enough || err != nil
	}
	unknownIn := func(c query.Clause) bool {
		return slices.ContainsFunc(c.Words, func(w query.Word) bool { return !known(w) })
	}
	if !slices.ContainsFunc(q.Include, unknownIn) {
		return "", failure
	}
	speller, err := x.loadSpeller(ctx, m.db)
	if err != nil {
		return "", err
	}
	suggestion := speller.Suggest(q, known)
	if failure != nil || suggestion == "" {
		return "", failure
	}
	found, err := m.match(ctx, query.Parse(suggestion, r.Prefix))
	if len(x.inGroup(found, r.Group)) <= total*StrayFactor {
		return "", err
	}
	return suggestion, err
}

// maxSpellings bounds the speller to some 30 MB. A site with more words loses its rarest.
const maxSpellings = 300_000

const fillSpellings = `INSERT INTO spellings SELECT coalesce(group_concat(key || ' ' || shown || ' ' || pages, char(10)), '')
	FROM (SELECT key, shown, pages FROM words WHERE shown != '' ORDER BY pages DESC, key LIMIT ?)`

// loadSpeller reads the vocabulary when it is first needed. Queries that get there together may each read it.
func (x *Index) loadSpeller(ctx context.Context, db *database) (*query.Speller, error) {
	if speller := x.speller.Load(); speller != nil {
		return speller, nil
	}
	var list string
	if err := db.row(ctx, "SELECT list FROM spellings WHERE rowid = ?", 1, &list); err != nil {
		return nil, err
	}
	entries := make([]query.Entry, 0, strings.Count(list, "\n")+1)
	for line := range strings.Lines(list) {
		fold, rest, _ := strings.Cut(line, " ")
		shown, pages, _ := strings.Cut(rest, " ")
		count, err := strconv.Atoi(strings.TrimSpace(pages))
		if err != nil {
			return nil, err
		}
		entries = append(entries, query.Entry{Fold: fold, Text: shown, Count: count})
	}
	x.speller.CompareAndSwap(nil, query.NewSpeller(entries))
	return x.speller.Load(), nil
}
