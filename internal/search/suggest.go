package search

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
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

// suggest respells the words that the site does not have, if the query then finds something.
func (x *Index) suggest(ctx context.Context, m *matcher, q query.Query, r Request) (string, error) {
	var failure error
	known := func(word query.Word) bool {
		forms, err := m.forms(ctx, word, false)
		failure = cmp.Or(failure, err)
		return len(forms) > 0 || err != nil
	}
	unknownIn := func(c query.Clause) bool {
		return slices.ContainsFunc(c.Words, func(w query.Word) bool { return !w.Unspaced && !known(w) })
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
	if len(x.inGroup(found, r.Group)) == 0 {
		return "", err
	}
	return suggestion, err
}

// maxSpellings bounds the speller to some 30 MB. A site with more words loses its rarest.
const maxSpellings = 300_000

// loadSpeller reads the vocabulary when it is first needed. Queries that get there together may each read it.
func (x *Index) loadSpeller(ctx context.Context, db *database) (*query.Speller, error) {
	if speller := x.speller.Load(); speller != nil {
		return speller, nil
	}
	var entries []query.Entry
	err := db.each(ctx, "SELECT key, shown, pages FROM words WHERE shown != '' ORDER BY pages DESC, key LIMIT ?", func(rows *sql.Rows) error {
		var e query.Entry
		err := rows.Scan(&e.Fold, &e.Text, &e.Count)
		entries = append(entries, e)
		return err
	}, maxSpellings)
	if err != nil {
		return nil, err
	}
	x.speller.CompareAndSwap(nil, query.NewSpeller(entries))
	return x.speller.Load(), nil
}
