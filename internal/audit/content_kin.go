package audit

import (
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/scope"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// kinship finds the pages that are meant to be alike: those of one paginated series, and hreflang alternates.
type kinship struct {
	*site
	families pageSets
	// paged marks, by ID, the later pages of a series.
	paged []bool
	// alternates holds, sorted, those that each page read so far names.
	alternates idLists
	named      []page.ID
}

func newKinship(s *site) *kinship {
	n := len(s.rows)
	return &kinship{site: s, families: make(pageSets, n), paged: make([]bool, n)}
}

// see joins alternates only if they name each other: a template that names the home page everywhere does not
// make all pages one.
func (k *kinship) see(d *document) {
	named := k.named[:0]
	name := func(target page.ID) {
		named = append(named, target)
		if k.alternates.has(target, d.ID) {
			k.families.join(d.ID, target)
		}
	}
	for _, a := range d.facts.Alternates {
		if a.Place == inSitemap && k.find(a.URL) != nil {
			name(k.find(a.URL).ID)
		}
	}
	for i := range d.links {
		switch l := &d.links[i]; {
		case l.Type == page.LinkHreflang:
			name(l.Target)
		case l.Type == page.LinkPagination, l.Rel == "next", l.Rel == "prev":
			if other := k.rows[l.Target]; differByNumber(d.URL, other.URL) {
				k.families.join(d.ID, other.ID)
				k.paged[slices.MaxFunc([]*urlRow{d.urlRow, other}, byProminence).ID] = true
			}
		}
	}
	slices.Sort(named)
	k.named = named
	k.alternates.set(k.site, d.ID, named)
}

// differByNumber tells the pages of a series from the chapters and blog posts that rel=next also connects.
func differByNumber(u, v weburl.URL) bool {
	const maxMarker = len("/index.php?page_number=100")
	a, b := string(u), string(v)
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if a == "" || b == "" {
		return len(a+b) <= maxMarker && strings.ContainsAny(a+b, "0123456789")
	}
	return strings.Trim(a+b, "0123456789") == ""
}

// joinNumbered joins the pages whose URLs differ only in a page number, since few sites still use rel=next.
func (k *kinship) joinNumbered(rows []*urlRow) {
	series := map[uint64]page.ID{}
	for _, row := range rows {
		if n := natureOfURL(row.URL); n.Paged {
			series[n.Series], k.paged[row.ID] = row.ID, true
		}
	}
	if len(series) == 0 {
		return
	}
	for _, row := range rows {
		if other, found := series[scope.NatureOf(row.URL).Series]; found {
			k.families.join(row.ID, other)
		}
	}
}

// natureOfURL is the zero value for a plain URL.
func natureOfURL(u weburl.URL) scope.Nature {
	if !scope.MayVary(u) {
		return scope.Nature{}
	}
	return scope.NatureOf(u)
}
