package search

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

const (
	// maxCompounds is how many compounds a stem leads to, the commonest first. Each costs a query one list.
	maxCompounds = 50
	// The shortest halves of a compound, in bytes of its fold. With less, Preis would be a kind of Reis.
	minModifier, minHead = 3, 4
)

// lexicon is the words of a site in one language. It stands in for a dictionary.
type lexicon struct {
	language     words.Language
	folds        []string // the commonest first
	known, stems map[string]bool
}

// writeCompounds lists German and Dutch compounds under the stem of their last part, which says what they are:
// Laufschuhe are Schuhe.
func writeCompounds(ctx context.Context, db *database, languages []string) error {
	for _, language := range []words.Language{"de", "nl"} {
		if !slices.Contains(languages, string(language)) {
			continue
		}
		l, err := readLexicon(ctx, db, language)
		if err != nil {
			return err
		}
		compounds := map[string][]string{}
		for _, fold := range l.folds {
			for _, head := range l.heads(fold) {
				if len(compounds[head]) < maxCompounds {
					compounds[head] = append(compounds[head], fold)
				}
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		for _, head := range slices.Sorted(maps.Keys(compounds)) {
			if err := db.exec(ctx, "UPDATE stems SET compounds = ? WHERE key = ?", strings.Join(compounds[head], " "), head); err != nil {
				return err
			}
		}
	}
	return nil
}

func readLexicon(ctx context.Context, db *database, language words.Language) (*lexicon, error) {
	l := &lexicon{language: language, known: map[string]bool{}, stems: map[string]bool{}}
	const commonest = "SELECT key, stems FROM words WHERE shown != '' AND instr(stems, ?) ORDER BY pages DESC, key LIMIT ?"
	return l, db.each(ctx, commonest, func(rows *sql.Rows) error {
		var fold, stems string
		err := rows.Scan(&fold, &stems)
		l.folds, l.known[fold] = append(l.folds, fold), true
		for stem := range strings.FieldsSeq(stems) {
			l.stems[stem] = true
		}
		return err
	}, StemKey(language, ""), maxSpellings)
}

// heads returns the stems of the site's words that a word ends in: laufschuh and schuh for damenlaufschuhe.
func (l *lexicon) heads(fold string) (stems []string) {
	if strings.ContainsFunc(fold, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return nil
	}
	for at := minModifier; at <= len(fold)-minHead; at++ {
		term := l.language.Term(fold[at:])
		// A short stem is met by chance, so then the word itself must be known.
		if key := StemKey(l.language, term); l.stems[key] && (len(term) >= minHead || l.known[fold[at:]]) {
			stems = append(stems, key)
			at += minModifier - 1
		}
	}
	return stems
}
