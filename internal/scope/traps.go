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
	// alone holds the last segment of each path. Every page adds one, so they are kept from crowding out seen.
	alone tally[struct{}]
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
		t.limits.Dates > 0 && f.calendar().label != "" ||
		t.limits.Variants > 0 && mayBeJoined(f.listing) ||
		(t.limits.Variants > 0 || t.limits.Series > 0) && (f.paged || len(f.filters) > 0)
}

// Admit counts a page, once, and refuses it if its kind is used up. With a refusal comes a label that the
// URLs of one trap share, with a * for what varies.
func (t *Traps) Admit(u weburl.URL) (v Verdict, label string) {
	f := formOf(u)
	for _, check := range [...]func(*Traps, *form) (Verdict, string){
		(*Traps).sessions, (*Traps).reordered, (*Traps).dates, (*Traps).joined, (*Traps).filtered, (*Traps).pages,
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

// filtered lets every value of a filter be requested once, since a parameter of unknown name may be what
// tells one product from another. Only new mixes of known values are combinations.
func (t *Traps) filtered(f *form) (Verdict, string) {
	hasNew, mix := false, f.page.with("mix")
	for _, p := range f.filters {
		name := f.page.with("filter").with(p.name)
		value := name.with(p.value)
		if mix = mix.with(p.name).with(p.value); t.knows(value) {
			continue
		}
		if p.kind != identifier && !t.takeValue(f, name, p) {
			return trapped("series", t.limits.Series), f.values(p.name)
		}
		t.seen.put(value, struct{}{})
		hasNew = true
	}
	if len(f.filters) < 2 {
		return Verdict{}, ""
	}
	byYear := f.byYear()
	switch {
	case hasNew:
	case byYear && t.knows(mix):
		// The years of one combination are a row of pages, not new combinations.
		if !t.take(f.page.with("years"), t.limits.Series) {
			return trapped("series", t.limits.Series), f.variants()
		}
	case !t.take(f.page.with("variants"), t.limits.Variants):
		return trapped("variants", t.limits.Variants), f.variants()
	}
	if byYear {
		t.seen.put(mix, struct{}{})
	}
	return Verdict{}, ""
}

// takeValue counts a filter's new value. Random values may be ids or noise, so beyond a few for each page
// they share one allowance for the whole site, and noise on every link does not multiply it by the pages.
func (t *Traps) takeValue(f *form, name key, p param) bool {
	if !t.take(name, t.limits.Series) {
		return false
	}
	return !looksRandom(p.value) || t.take(name.with("random").with(p.name), t.limits.Copies) ||
		t.take(f.site.with("random").with(p.name), t.limits.Series)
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
