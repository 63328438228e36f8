package audit

import (
	"cmp"
	"context"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

const (
	// scriptedSections missing from a page with scripts, with none found, suggest that a script adds them all.
	scriptedSections = 3
	// templatePages that each lack the same section of their own have the link from their template.
	templatePages = 5
)

// fragmentFault is a page that lacks sections, with one of the links to them and the pages that have that link.
type fragmentFault struct {
	example         fragmentLink
	sections, pages int32
}

func (x *fragmentIndex) finish(ctx context.Context) error {
	for _, waiting := range x.waiting {
		if err := x.reportFaults(ctx, x.faultsOf(x.misses(waiting))); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// faultsOf turns misses into a fault for each target.
func (x *fragmentIndex) faultsOf(misses []fragmentLink) (faults []fragmentFault) {
	// A page's own links come last, so that those of a template do not hide the others.
	own := func(l fragmentLink) int {
		if l.source == l.target {
			return 1
		}
		return 0
	}
	slices.SortFunc(misses, func(a, b fragmentLink) int {
		if a.source == b.source || a.target != b.target {
			return cmp.Or(cmp.Compare(a.target, b.target), cmp.Compare(a.index, b.index))
		}
		return cmp.Or(own(a)-own(b), byProminence(x.rows[a.source], x.rows[b.source]))
	})
	for len(misses) > 0 {
		end := slices.IndexFunc(misses, func(l fragmentLink) bool { return l.target != misses[0].target })
		if end < 0 {
			end = len(misses)
		}
		faults, misses = append(faults, x.faultOf(misses[:end])), misses[end:]
	}
	return faults
}

// faultOf sums up the misses of one target.
func (x *fragmentIndex) faultOf(misses []fragmentLink) fragmentFault {
	example, sections := misses[0], map[uint32]bool{}
	var same referral
	for _, l := range misses {
		if sections[l.hash] = true; l.hash == example.hash {
			same = x.noteFault(same, x.rows[l.source], nil)
		}
	}
	if t := x.templates[example.hash]; t.sources >= templatePages && t.source == example.target {
		same.sources += t.sources - 1
	}
	return fragmentFault{example, int32(len(sections)), same.sources}
}

// reportFaults reads the one link that each shows.
func (x *fragmentIndex) reportFaults(ctx context.Context, faults []fragmentFault) (err error) {
	slices.SortFunc(faults, func(a, b fragmentFault) int { return cmp.Compare(a.example.source, b.example.source) })
	var source page.ID
	var links []page.Link
	for _, f := range faults {
		row, t := x.rows[f.example.target], x.targets[f.example.target]
		if t.shell || t.scripted && !t.found && f.sections >= scriptedSections {
			x.unchecked(row, "a script seems to add the page's sections")
			continue
		}
		if source != f.example.source {
			source = f.example.source
			if links, err = x.Links.From(ctx, source); err != nil {
				return err
			}
		}
		if int(f.example.index) >= len(links) {
			return x.damaged()
		}
		l := links[f.example.index]
		x.report(row, "no id %s; %s on %s%s%s", quote(sectionNamed(l.Fragment)), standing(l), x.rows[source].URL,
			andSoManyPages(int(f.pages)-1), othersOnPage(int(f.sections)-1, "missing section"))
	}
	return nil
}
