package search

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"
)

// write fills the tables of words, names, stems and postings.
func (v *vocabulary) write(ctx context.Context, db *database) error {
	wordRows, nameRows := &inserter{db: db, table: "words"}, &inserter{db: db, table: "names"}
	stemRows, postingRows := &inserter{db: db, table: "stems"}, &inserter{db: db, table: "postings"}
	v.forget()
	var id int64
	var shown, stems string
	err := v.words.drain(ctx, func(key string, data []byte) error {
		fold, isPostings := strings.CutSuffix(key, postingsKey)
		if !isPostings {
			shown, stems = readForms(string(data))
			return nil
		}
		id++
		return errors.Join(postingRows.add(ctx, id, packPostings(data)), wordRows.add(ctx, fold, shown, len(data)/looseBytes, stems, id))
	})
	if err == nil {
		err = v.names.drain(ctx, func(name string, data []byte) error {
			id++
			return errors.Join(postingRows.add(ctx, id, packPostings(data)), nameRows.add(ctx, name, id))
		})
	}
	if err == nil {
		err = v.stems.drain(ctx, func(stem string, data []byte) error {
			return stemRows.add(ctx, stem, strings.Join(distinct(strings.Fields(string(data))), " "), "")
		})
	}
	if err != nil {
		return err
	}
	return errors.Join(wordRows.flush(ctx), nameRows.flush(ctx), stemRows.flush(ctx), postingRows.flush(ctx))
}

// readForms returns a word's stems and the spelling to show: the one with the fewest capitals, since a word may
// have more at the start of a sentence or in a heading.
func readForms(lines string) (shown, stems string) {
	var all []string
	for line := range strings.Lines(lines) {
		stem, spelling, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if all = append(all, stem); spelling != "" && (shown == "" || capitals(spelling) < capitals(shown)) {
			shown = spelling
		}
	}
	return shown, strings.Join(distinct(all), " ")
}

func capitals(word string) (count int) {
	for _, r := range word {
		if unicode.IsUpper(r) {
			count++
		}
	}
	return count
}

// distinct sorts a list and drops its repeats.
func distinct(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}
