package report

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// Parameter counts the pages whose URL has a parameter, as the parameters table does.
type Parameter struct {
	Name           string     `json:"name"`
	URLs           int        `json:"urls"`
	DistinctValues int        `json:"distinct_values"`
	Paths          int        `json:"paths"`
	Fetched        int        `json:"fetched"`
	Indexable      int        `json:"indexable"`
	Canonicalized  int        `json:"canonicalized"`
	Example        weburl.URL `json:"example"`
}

type parameterUse struct {
	Parameter
	// values and paths hold hashes, with repeats.
	values, paths []uint64
	// last is the URL counted last, which may have the parameter more than once.
	last page.ID
}

type parameterCounter map[string]*parameterUse

func (c parameterCounter) add(r *store.Row) {
	if r.Kind != page.KindPage {
		return
	}
	for name, value := range r.URL.Params() {
		p := c[name]
		if p == nil {
			p = &parameterUse{Parameter: Parameter{Name: name, Example: r.URL}}
			c[name] = p
		}
		if p.values = append(p.values, xxh3.HashString(value)); p.last == r.ID {
			continue
		}
		p.last, p.Example, p.paths = r.ID, min(p.Example, r.URL), append(p.paths, xxh3.HashString(r.URL.Path()))
		p.URLs++
		p.Fetched += oneIf(r.State == page.Fetched)
		p.Indexable += oneIf(r.Indexable)
		p.Canonicalized += oneIf(r.Canonical != "" && r.Canonical != r.URL)
	}
}

func (c parameterCounter) result(listed int) excerpt.List[Parameter] {
	most := newExcerpter(listed, func(a, b Parameter) int { return cmp.Or(cmp.Compare(b.URLs, a.URLs), cmp.Compare(a.Name, b.Name)) })
	for _, p := range c {
		p.DistinctValues, p.Paths = distinct(p.values), distinct(p.paths)
		most.add(p.Parameter)
	}
	return most.result()
}

func distinct(hashes []uint64) int {
	slices.Sort(hashes)
	return len(slices.Compact(hashes))
}

func oneIf(counts bool) int {
	if counts {
		return 1
	}
	return 0
}
