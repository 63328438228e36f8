package store

import (
	"context"
	"encoding/json"
	"math"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// containing marks the codes of the lists that have an item, or of the texts that contain a word in any case. It may
// leave out those that none of some rows has.
func (v *vector) containing(ctx context.Context, t Type, word string, rows []uint32, marks []bool) {
	lower := strings.ToLower(word)
	if t == Text && v.name != "" {
		v.err = v.search(ctx, []byte(lower), rows, marks)
		return
	}
	for code := 1; code <= v.size; code++ {
		var items []string
		if value := v.value(ctx, code); t == List {
			marks[code] = json.Unmarshal(value, &items) == nil && slices.Contains(items, word)
		} else {
			marks[code] = containsFolded(string(value), lower)
		}
	}
}

// search looks through all stored texts at once, or at each by itself when the rows have few of them.
func (v *vector) search(ctx context.Context, word []byte, rows []uint32, marks []bool) error {
	if len(rows) == 0 {
		return nil
	}
	few := len(rows) < v.size/3
	if few {
		for _, row := range rows {
			marks[v.codes[row]] = v.codes[row] != 0
		}
	}
	return v.file.eachBlock(ctx, v.name+"/folded", func(first int, b textBlock) {
		if first < 1 || first+b.len() > len(marks) {
			return
		}
		own := marks[first:][:b.len()]
		if !few {
			b.search(word, func(i int) { own[i] = true })
			return
		}
		for i, asked := range own {
			own[i] = asked && indexOf(b.at(i), word) >= 0
		}
	})
}

// eachBlock visits the blocks of texts with a name, from several goroutines.
func (f *File) eachBlock(ctx context.Context, name string, visit func(part int, b textBlock)) error {
	parts, err := f.partsOf(ctx, name)
	if err != nil || len(parts) == 0 {
		return err
	}
	var group errgroup.Group
	workers := float64(min(runtime.GOMAXPROCS(0), 4))
	for share := range slices.Chunk(parts, int(math.Ceil(float64(len(parts))/workers))) {
		group.Go(func() error {
			return f.eachPart(ctx, name, share[0], share[len(share)-1], func(part int, data []byte) error {
				b, err := unpackBlock(data)
				visit(part, b)
				return err
			})
		})
	}
	return group.Wait()
}

// ReadAhead brings what a search of a table reads into the system's cache, and returns its size in bytes. Of a million
// pages that is over 200 MB, which take longer to come from the disk than to be searched.
func (f *File) ReadAhead(ctx context.Context, t Table) (size int, err error) {
	if indexed, err := f.Indexed(ctx); err != nil || !indexed {
		return 0, err
	}
	names := []string{"all_urls.url/folded", "links.anchor/pairs"}
	if t.Name != "links" {
		names = nil
		for _, c := range t.Searched() {
			names = append(names, t.Name+"."+c.Name+"/folded", t.Name+"."+c.Name+"/codes")
		}
	}
	for _, name := range names {
		err := f.eachPart(ctx, name, 0, math.MaxInt32, func(_ int, data []byte) error {
			size += len(data)
			return nil
		})
		if err != nil {
			return size, err
		}
	}
	return size, nil
}
