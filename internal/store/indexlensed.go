package store

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// lensed reports whether a column's values depend on the lens. Those are not stored, but follow from others.
func (c Column) lensed() bool {
	return c.isTextState() || strings.HasPrefix(c.sql, "lens_group(") || c == findingColumn()
}

func (c Column) isTextState() bool { return strings.HasSuffix(c.sql, "_state(n.id)") }

func (s *sheet) lensedVector(ctx context.Context, column string) (*vector, error) {
	if text, ok := strings.CutSuffix(column, "_state"); ok {
		return s.textStates(ctx, text)
	}
	byID, texts := s.reader.lens.Groups, s.reader.lens.GroupNames
	if column == "findings" {
		findings, err := s.reader.sheet(ctx, "findings")
		if err != nil {
			return nil, err
		}
		if byID, texts, err = findings.checkLists(ctx); err != nil {
			return nil, err
		}
	}
	if texts == nil {
		texts = []string{""}
	}
	codes := make([]uint32, len(s.ids))
	for row, id := range s.ids {
		if int(id) < len(byID) {
			codes[row] = byID[id]
		}
	}
	return vectorOf(codes, texts), nil
}

// checkLists returns by ID which of some lists names the checks that found something, in the order of their findings.
func (s *sheet) checkLists(ctx context.Context) (byID []uint32, lists []string, err error) {
	rows, err := s.shownRows(ctx)
	if err != nil {
		return nil, nil, err
	}
	checks, err := s.vector(ctx, "check")
	if err != nil {
		return nil, nil, err
	}
	keys, err := s.reader.file.numbers(ctx, s.Name+"/keys", len(s.ids), maxKey)
	if err != nil {
		return nil, nil, err
	}
	byID, lists = slices.Repeat([]uint32{1}, int(s.lastID)+1), []string{"", "[]"}
	byKey := make([]struct{ id, check uint32 }, 1+largest(keys))
	for _, row := range rows {
		byKey[keys[row]].id, byKey[keys[row]].check = s.ids[row], checks.codes[row]
	}
	// longer says, by list and check, which list that becomes with the check.
	longer := [][]uint32{nil, make([]uint32, checks.size+1)}
	for _, f := range byKey {
		if f.check == 0 {
			continue
		}
		list := byID[f.id]
		if longer[list][f.check] == 0 {
			item := `"` + string(checks.value(ctx, int(f.check))) + `"`
			if longer[list][f.check] = list; !strings.Contains(lists[list], item) {
				longer[list][f.check], longer = uint32(len(lists)), append(longer, make([]uint32, checks.size+1))
				lists = append(lists, strings.Replace(strings.TrimSuffix(lists[list], "]")+","+item+"]", "[,", "[", 1))
			}
		}
		byID[f.id] = longer[list][f.check]
	}
	return byID, lists, s.err()
}

// textStates is File.textStates from the index.
func (s *sheet) textStates(ctx context.Context, column string) (*vector, error) {
	const missing, unique, duplicate = 1, 2, 3
	texts, err := s.vector(ctx, column)
	if err != nil {
		return nil, err
	}
	barred, err := s.vector(ctx, barredColumn().Name)
	if err != nil {
		return nil, err
	}
	lens, flags, uses := s.reader.lens, barred.numbers(ctx), make([]uint32, texts.size+1)
	rows := slices.DeleteFunc(allRows(len(s.ids)), func(row uint32) bool {
		code := barred.codes[row]
		return code == 0 || page.Flags(flags[code])&^lens.Waived != 0 || !lens.Shows(page.ID(s.ids[row]))
	})
	for _, row := range rows {
		uses[texts.codes[row]]++
	}
	codes, firstText := make([]uint32, len(s.ids)), texts.from(ctx, "\x00")
	for _, row := range rows {
		switch code := texts.codes[row]; {
		case int(code) < firstText:
			codes[row] = missing
		case uses[code] == 1:
			codes[row] = unique
		default:
			codes[row] = duplicate
		}
	}
	return vectorOf(codes, []string{"", "missing", "unique", "duplicate"}), s.err()
}
