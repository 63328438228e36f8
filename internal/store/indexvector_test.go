package store

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The crawls of other tests are too small for a column to fill several blocks or parts.
func TestAColumnOfManyBlocksFiltersAsEachValueDoes(t *testing.T) {
	ctx, random := t.Context(), rand.New(rand.NewPCG(3, 4))
	f, err := Create(ctx, filepath.Join(t.TempDir(), "a.crawl"), Info{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	word := func(longest int) (text string) {
		for range random.IntN(longest + 1) {
			text += []string{"a", "B", "ü", "\x00", "aaaaaaaaa"}[random.IntN(5)]
		}
		return text
	}
	c, texts := newCoder(0), make([]string, numbersInPart+100)
	for i := range texts {
		texts[i] = word(12)
		c.codes = append(c.codes, c.codeOf([]byte(texts[i])))
	}
	c.sort()
	if _, err := f.db.ExecContext(ctx, createIndexParts); err != nil {
		t.Fatal(err)
	}
	if err := c.write(ctx, &partWriter{file: f}, "t.c", true); err != nil {
		t.Fatal(err)
	}
	v, err := f.vector(ctx, "t.c", len(texts))
	if err != nil || len(v.firsts) < 3 {
		t.Fatalf("the column has too few blocks, or %v", err)
	}
	sorted := slices.Sorted(slices.Values(texts))
	for i, row := range v.window(allRows(len(texts)), false, 0, len(texts)) {
		if value := string(v.value(ctx, int(v.codes[row]))); texts[row] != sorted[i] || value != sorted[i] {
			t.Fatalf("place %d has %q, stored as %q, want %q", i, texts[row], value, sorted[i])
		}
	}
	for i := range 35 {
		filter := condition{Column{Type: Text}, Text.Ops()[i%len(Text.Ops())], strings.ToUpper(word(i/7)) + word(i/7)}
		// Few rows are searched in another way than many.
		rows := slices.DeleteFunc(allRows(len(texts)), func(uint32) bool { return i%2 == 1 && random.IntN(10) > 0 })
		passes, err := v.passing(ctx, filter, rows)
		if err != nil {
			t.Fatal(err)
		}
		matches := filter.matcher()
		for _, row := range rows {
			if text := texts[row]; passes[v.codes[row]] != matches(text) {
				t.Fatalf("%q %s %q is %v", text, filter.op, filter.value, !matches(text))
			}
		}
	}
}
