package store

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// linkTest is a condition on links that remembers its verdicts, where many links share one.
type linkTest struct {
	column  string
	matches func(any) bool
	// key says which links share a verdict, and is nil for a condition on their texts.
	key      func(source page.ID, l bareLink) int
	verdicts []verdict
}

type verdict uint8

const (
	untried verdict = iota
	passed
	failed
)

func (x *linkIndex) tests(conditions []condition) (tests []*linkTest) {
	for _, c := range conditions {
		t := &linkTest{column: c.column.Name, matches: c.matcher()}
		switch {
		case isLinkText(t.column):
		case t.column == "source":
			t.key = func(source page.ID, _ bareLink) int { return int(source) }
		case strings.HasPrefix(t.column, "target"):
			t.key = func(_ page.ID, l bareLink) int { return int(l.target) }
		case t.column == "type":
			t.key = func(_ page.ID, l bareLink) int { return int(l.kind) }
		case t.column == "position":
			t.key = func(_ page.ID, l bareLink) int { return int(l.position) }
		case t.column == "follow":
			t.key = func(_ page.ID, l bareLink) int { return int(oneIf(l.follow)) }
		case t.column == "rendered_only":
			t.key = func(_ page.ID, l bareLink) int { return int(oneIf(l.renderedOnly)) }
		default:
			t.key = func(source page.ID, l bareLink) int { return int(oneIf(l.target == source)) }
		}
		if t.key != nil {
			t.verdicts = make([]verdict, max(len(x.ends), 1<<8))
		}
		tests = append(tests, t)
	}
	// Texts have to be read from the file, so they are tried last.
	slices.SortStableFunc(tests, func(a, b *linkTest) int { return int(oneIf(a.key == nil) - oneIf(b.key == nil)) })
	return tests
}

// linkSieve chooses the links of one query.
type linkSieve struct {
	*linkIndex
	lens        *Lens
	all, either []*linkTest
	err         error
}

func (v *linkSieve) passes(ctx context.Context, t *linkTest, s *sourceLinks, at int) bool {
	if t.key == nil {
		if v.err == nil {
			v.err = v.readTexts(ctx, s)
		}
		return v.err == nil && t.matches(v.value(t.column, s, at))
	}
	known := &t.verdicts[t.key(s.source, s.bare[at])]
	if *known == untried {
		if *known = failed; t.matches(v.value(t.column, s, at)) {
			*known = passed
		}
	}
	return *known == passed
}

// takesSource reports whether any link of a URL can pass.
func (v *linkSieve) takesSource(id page.ID) bool {
	return v.lens.Shows(id) && !slices.ContainsFunc(v.all, func(t *linkTest) bool { return t.column == "source" && !t.matches(v.ends[id].url) })
}

func (v *linkSieve) takes(ctx context.Context, s *sourceLinks, at int) bool {
	for _, t := range v.all {
		if !v.passes(ctx, t, s, at) {
			return false
		}
	}
	if v.lens.Hides(s.bare[at].target) {
		return false
	}
	for _, t := range v.either {
		if v.passes(ctx, t, s, at) {
			return true
		}
	}
	return v.either == nil
}
