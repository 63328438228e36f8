package scope

import (
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Traps counts the pages of each kind that has no end of its own. The same calls of Admit in the same
// order give the same verdicts. It is used by one goroutine.
type Traps struct {
	limits setup.TrapLimits
	counts tally[int]
	// seen holds the filter values, orders of directories and loose directories met so far.
	seen tally[struct{}]
	// orders holds the first path of each set of directories.
	orders tally[string]
}

// NewTraps starts counting.
func (s *Scope) NewTraps() *Traps {
	if len(s.setup.List) > 0 {
		return &Traps{}
	}
	return &Traps{limits: s.setup.Traps}
}

// Counts reports whether a URL counts toward a limit. If not, Admit admits it whatever came before.
func (t *Traps) Counts(u weburl.URL) bool {
	f := formOf(u)
	return t.limits.Copies > 0 && (f.hasSession || mayBeReordered(f.path)) ||
		t.limits.Dates > 0 && f.calendar() != "" ||
		(t.limits.Variants > 0 || t.limits.Series > 0) && (f.paged || len(f.filters) > 0)
}

// Admit counts a page, once, and refuses it if its kind is used up. With a refusal comes a label that the
// URLs of one trap share, with a * for what varies.
func (t *Traps) Admit(u weburl.URL) (v Verdict, label string) {
	f := formOf(u)
	for _, check := range [...]func(*Traps, *form) (Verdict, string){
		(*Traps).sessions, (*Traps).reordered, (*Traps).dates, (*Traps).filtered, (*Traps).pages,
	} {
		if v, label = check(t, &f); v.Reason != "" {
			return v, f.origin + label
		}
	}
	return Verdict{}, ""
}

// take uses up one of a kind's allowance, and reports whether there was one.
func (t *Traps) take(kind key, limit int) bool {
	if limit == 0 {
		return true
	}
	n, _ := t.counts.get(kind)
	if n < limit {
		t.counts.put(kind, n+1)
	}
	return n < limit
}

func (t *Traps) knows(k key) bool {
	_, found := t.seen.get(k)
	return found
}

func (t *Traps) sessions(f *form) (Verdict, string) {
	if !f.hasSession || t.take(f.whole.with("session"), t.limits.Copies) {
		return Verdict{}, ""
	}
	return trapped("copies", t.limits.Copies), f.path + "*"
}

func (t *Traps) dates(f *form) (Verdict, string) {
	calendar := f.calendar()
	if calendar == "" || t.take(f.site.with("dates").with(calendar), t.limits.Dates) {
		return Verdict{}, ""
	}
	return trapped("dates", t.limits.Dates), calendar
}

// filtered lets every value of a filter be requested once, since a parameter of unknown name may be what
// tells one product from another. Only new mixes of known values are combinations.
func (t *Traps) filtered(f *form) (Verdict, string) {
	hasNew := false
	for _, p := range f.filters {
		name := f.page.with("filter").with(p.name)
		value := name.with(p.value)
		if t.knows(value) {
			continue
		}
		if p.kind != identifier && !t.take(name, t.limits.Series) {
			return trapped("series", t.limits.Series), f.listing + "?*" + p.name + "=*"
		}
		t.seen.put(value, struct{}{})
		hasNew = true
	}
	if hasNew || len(f.filters) < 2 || t.take(f.page.with("variants"), t.limits.Variants) {
		return Verdict{}, ""
	}
	return trapped("variants", t.limits.Variants), f.listing + "?*"
}

// pages gives plain pagination an allowance of its own, which filtered listings cannot use up.
func (t *Traps) pages(f *form) (Verdict, string) {
	kind := "pages"
	if len(f.filters) > 0 {
		kind = "filtered pages"
	}
	if !f.paged || t.take(f.page.with(kind), t.limits.Series) {
		return Verdict{}, ""
	}
	return trapped("series", t.limits.Series), f.listing + "*"
}
