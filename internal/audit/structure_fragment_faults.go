package audit

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

const (
	// scriptedSections missing from a page with scripts, with none found, suggest that a script adds them all.
	scriptedSections = 3
	// templatePages that each lack the same section of their own have the link from their template.
	templatePages = 5
)

// fragmentFault is a page that lacks sections, with one of the links to them.
type fragmentFault struct {
	example  fragmentLink
	sections int
	fragment string
	where    faultyLink
}

// finish turns the misses into a fault for each target, and reads the one link that each shows.
func (x *fragmentIndex) finish(ctx context.Context) error {
	// A page's own links come last, so that those of a template do not hide the others.
	own := func(l fragmentLink) int {
		if l.source == l.target {
			return 1
		}
		return 0
	}
	slices.SortFunc(x.misses, func(a, b fragmentLink) int {
		if a.source == b.source || a.target != b.target {
			return cmp.Or(cmp.Compare(a.target, b.target), cmp.Compare(a.index, b.index))
		}
		return cmp.Or(own(a)-own(b), byProminence(x.rows[a.source], x.rows[b.source]))
	})
	templates := x.foldTemplates()
	for rest := x.misses; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(l fragmentLink) bool { return l.target != rest[0].target })
		if end < 0 {
			end = len(rest)
		}
		x.faults, rest = append(x.faults, x.faultOf(rest[:end], templates)), rest[end:]
	}
	return x.readExamples(ctx)
}

// foldTemplates keeps a template's link only on its most prominent page. It returns the templates by hash.
func (x *fragmentIndex) foldTemplates() map[uint32]*faultyLink {
	templates := map[uint32]*faultyLink{}
	for _, l := range x.misses {
		if l.source == l.target {
			if templates[l.hash] == nil {
				templates[l.hash] = &faultyLink{}
			}
			templates[l.hash].note(x.rows[l.source], &page.Link{})
		}
	}
	maps.DeleteFunc(templates, func(_ uint32, t *faultyLink) bool { return t.pages < templatePages })
	x.misses = slices.DeleteFunc(x.misses, func(l fragmentLink) bool {
		t := templates[l.hash]
		return t != nil && l.source == l.target && t.source.ID != l.source
	})
	return templates
}

// faultOf sums up the misses of one target.
func (x *fragmentIndex) faultOf(misses []fragmentLink, templates map[uint32]*faultyLink) fragmentFault {
	f := fragmentFault{example: misses[0]}
	sections := map[uint32]bool{}
	for _, l := range misses {
		if sections[l.hash] = true; l.hash == f.example.hash {
			f.where.note(x.rows[l.source], &page.Link{})
		}
	}
	f.sections, f.where.source = len(sections), x.rows[f.example.source]
	if t := templates[f.example.hash]; t != nil && t.source.ID == f.example.target {
		f.where.pages += t.pages - 1
	}
	return f
}

func (x *fragmentIndex) readExamples(ctx context.Context) (err error) {
	slices.SortFunc(x.faults, func(a, b fragmentFault) int { return cmp.Compare(a.example.source, b.example.source) })
	var links []page.Link
	for i := range x.faults {
		f := &x.faults[i]
		if i == 0 || f.example.source != x.faults[i-1].example.source {
			if links, err = x.Links.From(ctx, f.example.source); err != nil {
				return err
			}
		}
		l := links[f.example.index]
		f.fragment = strings.Clone(sectionNamed(l.Fragment))
		f.where.link = page.Link{Position: l.Position, Anchor: strings.Clone(l.Anchor)}
	}
	return nil
}

func judgeFragments(r *run, s *survey) {
	x := s.fragments
	for _, t := range x.targets {
		if t.wanted {
			r.judge()
		}
	}
	for _, f := range x.faults {
		row, t := r.rows[f.example.target], x.targets[f.example.target]
		if t.shell || t.scripted && !t.found && f.sections >= scriptedSections {
			r.unchecked(row, "a script seems to add the page's sections")
		} else {
			r.report(row, "no id %s; %s%s", quote(f.fragment), &f.where, othersOnPage(f.sections-1, "missing section"))
		}
	}
}
