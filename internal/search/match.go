package search

import (
	"context"
	"database/sql"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search/query"
	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

// matcher finds and scores the documents of one request.
type matcher struct {
	db        *database
	pages     int
	languages []words.Language
}

// match returns the documents that have every included clause and no excluded one.
func (m *matcher) match(ctx context.Context, q query.Query) (hits, error) {
	var all hits
	var name []string
	var rarities int
	for i, clause := range q.Include {
		found, rarity, err := m.clause(ctx, clause, all)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			all = found
		} else {
			all = all.and(found)
		}
		if len(all) == 0 {
			return nil, nil
		}
		rarities += rarity
		for _, word := range clause.Words {
			name = append(name, word.Fold)
		}
	}
	for _, clause := range q.Exclude {
		if len(all) == 0 {
			return nil, nil
		}
		found, _, err := m.clause(ctx, clause, all)
		if err != nil {
			return nil, err
		}
		all = all.without(found)
	}
	var id int64
	if err := m.db.row(ctx, "SELECT postings FROM names WHERE key = ?", strings.Join(name, " "), &id); err != nil || id == 0 {
		return all, err
	}
	named, err := m.postings(ctx, id, NameShare*rarities)
	return all.plus(named), err
}

// clause returns the documents that have a clause, and the sum of its words' rarities. Unless among is nil, it
// may leave out the documents that are not in it.
func (m *matcher) clause(ctx context.Context, c query.Clause, among hits) (all hits, rarities int, err error) {
	spellings := make([][]string, len(c.Words))
	for i, word := range c.Words {
		forms, err := m.forms(ctx, word, c.Quoted)
		if err != nil {
			return nil, 0, err
		}
		found, rarity, err := m.score(ctx, forms)
		if err != nil {
			return nil, 0, err
		}
		if rarities += rarity; i == 0 {
			all = found
		} else {
			all = all.and(found)
		}
		spellings[i] = spellingsOf(word, forms)
	}
	if len(c.Words) > 1 {
		if all, err = m.keepPhrases(ctx, all, among, phraseQuery(spellings, c.Words[len(c.Words)-1].Prefix)); err != nil {
			return nil, 0, err
		}
	}
	if c.Joined == nil {
		return all, rarities, nil
	}
	forms, err := m.forms(ctx, *c.Joined, c.Quoted)
	if err != nil {
		return nil, 0, err
	}
	joined, _, err := m.score(ctx, forms)
	return anyOf(all, joined), rarities, err
}

// score returns the documents that have any of a word's forms. All forms are as rare as they are together, or an
// unusual one would beat the word that was typed.
func (m *matcher) score(ctx context.Context, forms []form) (all hits, rarity int, err error) {
	// Merging in batches bounds the memory that a word with thousands of forms takes.
	var lists []hits
	for _, f := range forms {
		list, err := m.postings(ctx, f.postings, f.share)
		if err != nil {
			return nil, 0, err
		}
		if lists = append(lists, list); len(lists) > MaxPrefixWords {
			lists = []hits{anyOf(lists...)}
		}
	}
	all = anyOf(lists...)
	rarity = Rarity(m.pages, len(all))
	return all.times(rarity), rarity, nil
}

// postings reads a list, with its weights times a factor.
func (m *matcher) postings(ctx context.Context, id int64, factor int) (list hits, err error) {
	err = m.db.each(ctx, "SELECT list FROM postings WHERE id = ?", func(rows *sql.Rows) error {
		var packed sql.RawBytes
		if err := rows.Scan(&packed); err != nil {
			return err
		}
		list = make(hits, 0, len(packed)/2)
		return eachPosting(packed, m.pages, func(p Posting) { list = append(list, hit{p.Document, int64(p.Weight) * int64(factor)}) })
	}, id)
	return list, err
}
