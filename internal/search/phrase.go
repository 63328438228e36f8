package search

import (
	"context"
	"database/sql"
	"slices"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search/query"
)

const (
	// maxPhraseSpellings bounds the ways of spelling one phrase that are searched for.
	maxPhraseSpellings = 8
	// phraseWindow is how many document numbers one statement covers, between checks of the context.
	phraseWindow = 1 << 15
)

// spellingsOf returns the folds that can stand for a word in a phrase. There is at least one.
func spellingsOf(typed query.Word, forms []form) (folds []string) {
	for _, f := range forms {
		if f.share >= SpellingShare {
			folds = append(folds, f.fold)
		}
	}
	if len(folds) == 0 || typed.Prefix && folds[0] != typed.Fold {
		folds = slices.Insert(folds, 0, typed.Fold)
	}
	return folds
}

// phraseQuery writes a phrase for FTS5. A fold holds no quote, so nothing that was typed can become syntax.
func phraseQuery(spellings [][]string, prefix bool) string {
	phrases := []string{""}
	for _, folds := range spellings {
		var longer []string
		for _, fold := range folds {
			for _, start := range phrases {
				longer = append(longer, start+" "+fold)
			}
		}
		phrases = longer[:min(len(longer), maxPhraseSpellings)]
	}
	end := `"`
	if prefix {
		end += "*"
	}
	return `"` + strings.Join(phrases, end+` OR "`) + end
}

// keepPhrases returns the candidates that an FTS5 query finds. Unless among is nil, they must be in that too.
func (m *matcher) keepPhrases(ctx context.Context, candidates, among hits, phrase string) (hits, error) {
	if among != nil {
		candidates = candidates.and(slices.Clone(among).times(0))
	}
	var found hits
	for rest := candidates; len(rest) > 0; {
		window := rest.between(0, int(rest[0].document)+phraseWindow)
		var list string
		// One row of text crosses the driver much faster than a row for each number.
		const matching = "SELECT coalesce(group_concat(rowid), '') FROM positions WHERE positions MATCH ? AND rowid BETWEEN ? AND ?"
		err := m.db.each(ctx, matching, func(rows *sql.Rows) error { return rows.Scan(&list) }, phrase, window[0].document, window[len(window)-1].document)
		if err != nil {
			return nil, err
		}
		for number := range strings.SplitSeq(list, ",") {
			if document, err := strconv.ParseUint(number, 10, 32); err == nil {
				found = append(found, hit{document: uint32(document)})
			}
		}
		rest = rest[len(window):]
	}
	return candidates.and(found), nil
}
