package store

import (
	"context"
	"database/sql"
	"strings"

	"github.com/zeebo/xxh3"
)

const (
	// maxPhrases keeps the dictionary quick to load. The texts worth having, those of menus and footers,
	// are met first.
	maxPhrases = 1 << 16
	// maxPhraseBytes keeps it small: longer texts seldom repeat.
	maxPhraseBytes = 128
)

// dictionary numbers the link texts that repeat, so that a menu's anchors are stored once per crawl.
type dictionary struct {
	numbers map[string]int
	// texts is indexed by number; those from saved on are not in the file yet.
	texts []string
	saved int
	// sighted holds hashes of texts met once. A collision only makes one wait for another sighting.
	sighted []uint64
}

func newDictionary(texts []string) *dictionary {
	d := &dictionary{numbers: make(map[string]int, len(texts)), texts: texts, saved: len(texts), sighted: make([]uint64, maxPhrases)}
	for number, text := range texts {
		d.numbers[text] = number
	}
	return d
}

// intern returns a text's number, or 0 when it is to be written out.
func (d *dictionary) intern(text string) int {
	if len(text) > maxPhraseBytes {
		return 0
	}
	if number, ok := d.numbers[text]; ok || len(d.texts) >= maxPhrases {
		return number
	}
	hash := xxh3.HashString(text)
	if slot := &d.sighted[hash%maxPhrases]; *slot != hash {
		*slot = hash
		return 0
	}
	// The text may be a slice of a whole page's strings, which must not be kept alive.
	text = strings.Clone(text)
	d.numbers[text] = len(d.texts)
	d.texts = append(d.texts, text)
	return len(d.texts) - 1
}

func (d *dictionary) save(ctx context.Context, tx *sql.Tx) error {
	return insertAll(ctx, tx, "INSERT INTO phrases VALUES (?, ?)", func(yield func([]any) bool) {
		for d.saved < len(d.texts) && yield([]any{d.saved, d.texts[d.saved]}) {
			d.saved++
		}
	})
}

// phrases returns the dictionary's texts by number. The first is empty.
func (f *File) phrases(ctx context.Context) ([]string, error) {
	texts := []string{""}
	err := f.each(ctx, "SELECT text FROM phrases ORDER BY id", func(rows *sql.Rows) error {
		texts = append(texts, "")
		return rows.Scan(&texts[len(texts)-1])
	})
	return texts, err
}
