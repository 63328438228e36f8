package search

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search/query"
	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// form is a word of the site that satisfies a typed word.
type form struct {
	fold, shown, stems string
	postings           int64
	share              int
}

// afterAll is above every character, so all keys that start with a prefix are below the prefix followed by it.
const afterAll = "\U0010FFFF"

// forms returns the words of the site that satisfy a typed one, by falling share. Quotes leave out those that
// only have its stem.
func (m *matcher) forms(ctx context.Context, typed query.Word, quoted bool) ([]form, error) {
	spellings, err := m.members(ctx, []string{SpellingMark + typed.Fold})
	if err != nil {
		return nil, err
	}
	found, err := m.addForms(ctx, nil, []string{typed.Fold}, ExactShare)
	if err == nil {
		found, err = m.addForms(ctx, found, append(spellings, typed.Alt), SpellingShare)
	}
	if err == nil && !quoted && !typed.Unspaced {
		found, err = m.addRelatives(ctx, found, typed)
	}
	if err == nil && typed.Prefix {
		found, err = m.addLonger(ctx, found, typed)
	}
	return found, err
}

func (m *matcher) addForms(ctx context.Context, found []form, folds []string, share int) ([]form, error) {
	for _, fold := range folds {
		if fold == "" || slices.ContainsFunc(found, func(f form) bool { return f.fold == fold }) {
			continue
		}
		f := form{fold: fold, share: share}
		if err := m.db.row(ctx, "SELECT shown, stems, postings FROM words WHERE key = ?", fold, &f.shown, &f.stems, &f.postings); err != nil {
			return nil, err
		}
		if f.postings != 0 {
			found = append(found, f)
		}
	}
	return found, nil
}

// addRelatives adds the words that share a stem with the typed word or with one of its spellings on the site,
// which may have accents that the stemmer needs and the visitor left out.
func (m *matcher) addRelatives(ctx context.Context, found []form, typed query.Word) ([]form, error) {
	var stems []string
	for _, language := range m.languages {
		for _, term := range words.Stems(typed.Text, language) {
			stems = append(stems, StemKey(language, term))
		}
	}
	for _, f := range found {
		stems = append(stems, strings.Fields(f.stems)...)
	}
	relatives, err := m.members(ctx, distinct(stems))
	if err != nil {
		return nil, err
	}
	return m.addForms(ctx, found, relatives, StemShare)
}

// highlighter returns one that also marks the words that the index alone relates to the query's, such as compounds.
func (m *matcher) highlighter(ctx context.Context, q query.Query) (*query.Highlighter, error) {
	h := query.NewHighlighter(q)
	return h, h.Relate(func(typed query.Word) (folds []string, err error) {
		typed.Prefix = false
		forms, err := m.forms(ctx, typed, false)
		for _, f := range forms {
			folds = append(folds, f.fold)
		}
		return folds, err
	})
}

// members returns the words that are listed under any of the keys.
func (m *matcher) members(ctx context.Context, keys []string) (folds []string, err error) {
	for _, key := range keys {
		var list string
		if err := m.db.row(ctx, "SELECT words || ' ' || compounds FROM stems WHERE key = ?", key, &list); err != nil {
			return nil, err
		}
		folds = append(folds, strings.Fields(list)...)
	}
	return folds, nil
}

// addLonger adds the commonest words that start like the typed one. A letter of a script without spaces is a whole
// word that the index knows only by what follows it, so for that it adds all.
func (m *matcher) addLonger(ctx context.Context, found []form, typed query.Word) ([]form, error) {
	limit, earlier := MaxPrefixWords, len(found)
	if typed.Unspaced {
		limit = -1
	}
	const longer = "SELECT key, shown, postings FROM words WHERE key > ? AND key < ? ORDER BY pages DESC, key LIMIT ?"
	err := m.db.each(ctx, longer, func(rows *sql.Rows) error {
		f := form{share: PrefixShare}
		err := rows.Scan(&f.fold, &f.shown, &f.postings)
		if !slices.ContainsFunc(found[:earlier], func(other form) bool { return other.fold == f.fold }) {
			found = append(found, f)
		}
		return err
	}, typed.Fold, typed.Fold+afterAll, limit)
	return found, err
}
