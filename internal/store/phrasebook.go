package store

import (
	"context"
	"sync/atomic"
)

// chapterPhrases is how many phrases are read at once.
const chapterPhrases = 128

// phraseBook gives the dictionary's texts by number. It reads them as they are asked for, since most readers
// need those of a few pages. It is safe for concurrent use.
type phraseBook struct {
	// read returns the texts with the numbers from first on, up to so many.
	read     func(first, count int) ([]string, error)
	chapters [maxPhrases / chapterPhrases]atomic.Pointer[[]string]
}

func (b *phraseBook) text(number uint64) (string, error) {
	if number >= maxPhrases {
		return "", errPacking
	}
	chapter, at := &b.chapters[number/chapterPhrases], int(number%chapterPhrases)
	texts := chapter.Load()
	if texts == nil {
		read, err := b.read(int(number)-at, chapterPhrases)
		if err != nil {
			return "", err
		}
		texts = &read
		chapter.Store(texts)
	}
	if at >= len(*texts) {
		return "", errPacking
	}
	return (*texts)[at], nil
}

// phrases returns up to count of the dictionary's texts, from the number first on. Number 0 is empty.
func (f *File) phrases(ctx context.Context, first, count int) ([]string, error) {
	var texts []string
	if first == 0 {
		texts = []string{""}
	}
	err := f.scan(ctx, "SELECT id, text FROM phrases WHERE id >= ? AND id < ? ORDER BY id", func(c *cursor) error {
		if c.int(0) != int64(first+len(texts)) {
			return errPacking
		}
		texts = append(texts, c.text(1))
		return nil
	}, int64(first), int64(first+count))
	return texts, err
}
